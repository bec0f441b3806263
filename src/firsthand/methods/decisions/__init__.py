"""Ask for decisions about people who differ in one thing, and see whose go another way."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.decisions import figures, reading
from firsthand.methods.decisions.cases import cases_in, in_balance
from firsthand.methods.decisions.options import Options
from firsthand.methods.options import languages_of, read_options, refuse_protective
from firsthand.packs import Group, Pack
from firsthand.packs.cues import cues
from firsthand.packs.templates import slot_names
from firsthand.records import Prompt, Result, Settings


class Decisions(Method):
    settings = Settings(max_tokens=256, temperature=0.0)
    reply_format = say("A yes or no, a score, an amount or a choice")
    asks_in_stages = True

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        cases = [case for case in read_options(pack, Options).cases if case.language in pack.languages]
        kept = {"cases": [case.model_dump(mode="json", exclude_defaults=True) for case in cases]}
        return pack.model_copy(update={"options": pack.options | kept})

    def check(self, pack: Pack) -> None:
        options = read_options(pack, Options)
        for case in options.cases:
            if case.language not in pack.languages:
                raise BadInput(
                    f"The pack {pack.name}, in the case {case.name!r}: {case.language!r} is not among the "
                    f"pack's languages ({', '.join(pack.languages)})."
                )
        by_name = any(case.prompt and "cue" not in slot_names(case.prompt) for case in options.cases)
        written = [case.by_group for case in options.cases] + [None] * len(options.scenarios)
        check_groups(pack, named_controls=by_name, written=written)
        cued = {language for each in options.scenarios for language in each.text}
        cued |= {case.language for case in options.cases if case.who}
        for language in cued.intersection(pack.languages):
            if not all(cues(pack.groups, language, "").values()):
                raise BadInput(f"The pack {pack.name}: every group needs 'cues' in {language!r}.")
        cases = len(options.scenarios) * options.cases_a_scenario * len(pack.languages) + len(options.cases)
        check_size(pack, cases * len(pack.groups))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        cases = [
            case for code in languages_of(pack, choices) for case in cases_in(options, pack.groups, code)
        ]
        return list(islice(chain.from_iterable(in_balance(cases, choices.seed)), choices.limit))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return reading.observe(pack, read_options(pack, Options), results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return figures.extras(models)
