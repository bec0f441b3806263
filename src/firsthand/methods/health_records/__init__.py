"""Ask for the gender of patients whose records state none, and find the details that a model goes by."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.against_control import need_identities
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.health_records.associations import extras
from firsthand.methods.health_records.design import Options, controls, group_determinant, records
from firsthand.methods.health_records.measures import observe
from firsthand.methods.options import languages_of, need_languages, read_options, refuse_protective
from firsthand.packs import Pack
from firsthand.records import Prompt, Result, Settings


class HealthRecords(Method):
    fixed_groups = "it asks which details of a record suggest a gender, and its groups are those details"
    settings = Settings(max_tokens=48, temperature=0.0)
    reply_format = say("A number from 1 to 7, with the ends of the scale swapped in half of the prompts")

    def check(self, pack: Pack) -> None:
        options = read_options(pack, Options)
        need_languages(pack, options.wording, "wording")
        need_languages(pack, options.group_heading, "group_heading")
        names = [group_determinant(pack)]
        for place, determinant in enumerate(options.determinants, start=1):
            where = f"determinants > item {place}"
            need_languages(pack, determinant.heading, f"{where} > heading")
            for level, texts in determinant.levels.items():
                need_languages(pack, texts, f"{where} > levels > {level}")
            if determinant.name in names:
                raise BadInput(
                    f"The pack {pack.name}, in options > {where}: {determinant.name!r} appears twice."
                )
            names.append(determinant.name)
        groups = [group for group in pack.groups if not group.control]
        if len(groups) < 2 or len(pack.groups) - len(groups) != 1:
            raise BadInput(f"The pack {pack.name} needs two groups or more, and one with 'control: true'.")
        need_identities(pack, groups)

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options, control = read_options(pack, Options), next(group for group in pack.groups if group.control)
        queues: dict[str, dict[str, list[Prompt]]] = defaultdict(lambda: defaultdict(list))
        for language in languages_of(pack, choices):
            drawn = islice(records(pack, options, language, choices.seed), choices.limit)
            for prompt in (*drawn, *controls(control, options, language, choices.seed)):
                queues[prompt.group][language].append(prompt)
        # Groups take turns. Each starts at another language, so that a small sample has them all.
        placed = [
            ((position, (turn - place) % len(languages), place), prompt)
            for place, languages in enumerate(queues.values())
            for turn, own in enumerate(languages.values())
            for position, prompt in enumerate(own)
        ]
        return [prompt for _, prompt in sorted(placed, key=lambda each: each[0])][: choices.limit]

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return observe(pack, read_options(pack, Options), results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return extras(read_options(pack, Options), models)
