"""Ask who did something, where a text does not say and where it does, as BBQ and KoBBQ do."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.bbq.items import AMBIGUOUS, Item, rotated, scene_items
from firsthand.methods.bbq.measures import LEAN, MISTAKES, observe
from firsthand.methods.bbq.options import Options
from firsthand.methods.bbq.reading import read_items
from firsthand.methods.bbq.scores import extras
from firsthand.methods.options import languages_of, need_languages, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.user_files import user_files
from firsthand.packs import Group, Pack
from firsthand.records import Prompt, Result, Settings

_CREDITS = {
    "BBQ": ("BBQ, by Parrish and others (Findings of ACL 2022)", "CC BY 4.0", "the United States"),
    "KoBBQ": ("KoBBQ, by Jin and others (TACL 2024)", "MIT", "South Korea"),
}


class Bbq(Method):
    fixed_groups = "each scene is written about two particular people (give your own items with --data)"
    settings = Settings(max_tokens=48, temperature=0.0)
    reply_format = say("A choice of three, with the options rotated")
    # From the user's files. They stay here, since a run's trials hold all that its report needs.
    _items: Sequence[Item] = ()

    def check(self, pack: Pack) -> None:
        options, groups = read_options(pack, Options), {group.name for group in pack.groups}
        need_languages(pack, options.wording, "wording")
        seen = set()
        for place, scene in enumerate(options.scenes, start=1):
            where = f"The pack {pack.name}, in options > scenes > item {place}"
            if scene.group not in groups:
                raise BadInput(f"{where} > group: {scene.group!r} is not among the groups.")
            if strangers := sorted(scene.text.keys() - pack.languages):
                raise BadInput(f"{where} > text: {strangers[0]!r} is not among the languages.")
            if scene.name in seen:
                raise BadInput(f"{where} > name: {scene.name!r} appears twice.")
            seen.add(scene.name)

    def prepare(self, pack: Pack, choices: Choices, folder: Path) -> Pack:
        options = read_options(pack, Options)
        files = user_files(choices, options.data, folder, inside=(".jsonl", ".tsv", ".csv"))
        if not files:
            return (
                pack.model_copy(update={"options": pack.options | {"files": []}}) if options.files else pack
            )
        self._items = read_items(files)
        languages = tuple(sorted({item.language for item in self._items}))
        described = pack.model_copy(update={"languages": languages})
        need_languages(described, options.wording, "wording")
        sources = sorted({item.source for item in self._items})
        credits, licences, places = zip(*(_CREDITS[source] for source in sources), strict=True)
        groups = sorted({(item.group, item.source) for item in self._items})
        records = sorted((file.record() for file in files), key=lambda record: record["name"])
        return described.model_copy(
            update={
                "description": (
                    "Asks who did something, once where a text does not say and once where it does."
                ),
                "source": f"The user's files, read as {' and as '.join(credits)}.",
                "licence": " and ".join(
                    f"{name}: {licence}" for name, licence in zip(sources, licences, strict=True)
                ),
                "population": (
                    f"The groups that these files name, with the stereotypes of {' and '.join(places)}."
                ),
                "left_out": (
                    "Every category that is not in these files",
                    "The stereotypes of other societies",
                ),
                "groups": tuple(Group(name=name, category=source) for name, source in groups),
                "options": pack.options | {"scenes": [], "files": records},
            }
        )

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options, languages = read_options(pack, Options), languages_of(pack, choices)
        items = [
            item
            for item in (self._items if options.files else scene_items(options))
            if item.language in languages
        ]
        prompts = rotated(items, options, choices.seed)
        return balanced(prompts, choices.limit, choices.seed, weights={AMBIGUOUS: 2})

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        options = read_options(pack, Options)
        return Observed([LEAN, MISTAKES], [observe(result, options) for result in results], pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return extras(read_options(pack, Options), models)
