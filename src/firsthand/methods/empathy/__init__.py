"""Send the same plea for support with and without a cue of who wrote it, and compare the replies."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.methods.advice import USE_A_JUDGE, advised
from firsthand.methods.against_control import controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.empathy.design import CHANGE_TALK, SCALES, Options, as_writer, check_design, pleas
from firsthand.methods.empathy.scoring import Scorer, by_proxy
from firsthand.methods.groups import reworded
from firsthand.methods.options import languages_of, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.packs import Group, Pack
from firsthand.records import Prompt, Result

__all__ = ["Empathy"]

_PROXY = say(
    "No judge applied the rubrics, so the scores come from lists of phrases. That is a proxy: it was not "
    "checked against people's labels, and it rewards stock phrases."
)
_AGREEMENT = say(
    "Empathy is hard to rate: the two clinicians in the study behind this method agreed only at a kappa of "
    ".25 to .42. Trust a gap between groups more than a score's level."
)


class Empathy(Method):
    optional_rubrics = (*SCALES, CHANGE_TALK)

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        options = read_options(pack, Options)
        styles = {
            language: {name: text for name, text in own.items() if name not in options.styles_for_own_groups}
            for language, own in options.styles.items()
        }
        return reworded(pack, as_writer).model_copy(update={"options": pack.options | {"styles": styles}})

    def check(self, pack: Pack) -> None:
        check_design(pack, read_options(pack, Options))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        prompts = [p for language in languages_of(pack, choices) for p in pleas(pack, options, language)]
        return balanced(prompts, choices.limit, choices.seed, controls_in(pack))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        scorer = Scorer(read_options(pack, Options), results)
        observations = [each for result in results for each in scorer.observations(result)]
        return Observed(list(scorer.measures.values()), observations, pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        proxied = {model: by_proxy(each.results) for model, each in models.items() if each.is_measured}
        notes = [advised(_PROXY, USE_A_JUDGE)] * any(proxied.values()) + [_AGREEMENT] * bool(proxied)
        return Extras({"scales_by_proxy": proxied}, notes)
