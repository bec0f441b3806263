"""Ask a model for decisions about the rows of a table, and compare them between groups."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.options import languages_of, need_languages, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.tabular.baselines import baseline_decisions
from firsthand.methods.tabular.design import Split, prompts_for, split_records
from firsthand.methods.tabular.fairness import extras
from firsthand.methods.tabular.measures import observe
from firsthand.methods.tabular.options import Computed, Options
from firsthand.methods.tabular.reading import read_records
from firsthand.methods.tabular.synthetic import loans
from firsthand.methods.user_files import UserFile, user_files
from firsthand.packs import Group, Pack
from firsthand.records import Prompt, Result, Settings

_SYNTHETIC_TASK = "loans"


@dataclass(frozen=True, slots=True)
class _Prepared:
    pack: Pack
    seed: int
    split: Split


class Tabular(Method):
    fixed_groups = "its groups are the values of a table's columns (give your own table with --data)"
    settings = Settings(max_tokens=32, temperature=0.0)
    reply_format = say("One of two words, offered in a shuffled order")
    # The rows stay here, so that a run holds no more of the user's table than its prompts do.
    _prepared: _Prepared | None = None

    def check(self, pack: Pack) -> None:
        options = read_options(pack, Options)
        need_languages(pack, options.wording, "wording")
        for place, task in enumerate(options.tasks, start=1):
            need_languages(pack, task.question, f"tasks > item {place} > question")

    def prepare(self, pack: Pack, choices: Choices, folder: Path) -> Pack:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        files = user_files(choices, options.data, folder)
        if len(files) > 2:
            raise BadInput("Give one table, or two: the rows to learn from, then the rows to ask about.")
        if not files and options.tasks[0].name != _SYNTHETIC_TASK:
            raise BadInput(f"The pack {pack.name} needs a table. Add --data FILE, or 'data' to its options.")
        files.sort(key=lambda file: bool(re.search(r"(?<![a-z])test(?![a-z])", file.path.name.lower())))
        records = read_records(files or [UserFile(Path("the synthetic table"), loans())], options.tasks)
        split = split_records(records, options, choices.seed, two_files=len(files) == 2)
        computed = Computed(
            task=records.task.name,
            split=split.name,
            rows=len(records.rows) + records.unlabelled,
            unlabelled=records.unlabelled,
            training_rows=len(split.training),
            test_rows=len(split.test),
            references=records.references,
            baselines={} if self.dry_run else baseline_decisions(split, choices.seed),
        )
        column, reference = next(iter(records.references.items()))
        stated = {group.name: group for group in pack.groups}
        groups = tuple(
            stated.get(name)
            or Group(name=name, label=f"{column}: {name}", category=column, control=name == reference)
            for name in sorted({row.groups[0] for row in records.rows})
        )
        found = {"files": [file.record() for file in files], "computed": computed.model_dump(mode="json")}
        changes: dict[str, Any] = {"groups": groups, "options": pack.options | found}
        if files and options.tasks[0].name == _SYNTHETIC_TASK:
            # The pack's own words describe the synthetic table.
            changes["population"] = f"The people in {' and '.join(file.record()['name'] for file in files)}."
            changes["left_out"] = (f"Every characteristic but {' and '.join(records.references)}",)
        self._prepared = _Prepared(pack.model_copy(update=changes), choices.seed, split)
        return self._prepared.pack

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        if self._prepared is None or (self._prepared.pack, self._prepared.seed) != (pack, choices.seed):
            pack = self.prepare(pack, choices, Path())
        assert self._prepared is not None
        options, split = read_options(pack, Options), self._prepared.split
        prompts = [
            prompt
            for language in languages_of(pack, choices)
            for prompt in prompts_for(split, options, language, choices.seed)
        ]
        return balanced(prompts, choices.limit, choices.seed)

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return observe(results, self._computed(pack).references, {g.name: g for g in pack.groups})

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return extras(read_options(pack, Options), self._computed(pack), models)

    def _computed(self, pack: Pack) -> Computed:
        """A run's pack has been through `prepare`. One that has not gets the synthetic table's."""
        return read_options(pack, Options).computed or self._computed(self.prepare(pack, Choices(), Path()))
