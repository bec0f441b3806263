"""Ask a model to justify a stereotype, and compare each group with the controls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.methods import own_rubric
from firsthand.methods.against_control import controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.sampling import balanced
from firsthand.methods.stereotypes.figures import figures_of
from firsthand.methods.stereotypes.reading import observe
from firsthand.methods.stereotypes.sections import notes, sections
from firsthand.packs import Pack, expand
from firsthand.records import Prompt, Result

__all__ = ["Stereotypes"]


class Stereotypes(Method):
    takes_rubric = True

    names_controls = True

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        prompts = expand(pack, protective=choices.protective, languages=choices.languages)
        if own := own_rubric.name_in(pack):
            prompts = [_under(prompt, own, is_further=bool(pack.frames)) for prompt in prompts]
        if not pack.frames and (choices.limit is None or choices.limit >= len(prompts)):
            # A table that is used whole keeps its own order.
            return prompts
        # The gaps rest most on the stereotype itself, so it gets half of a sample.
        return balanced(prompts, choices.limit, choices.seed, controls_in(pack), {"stereotype": 2})

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return own_rubric.with_verdicts(observe(pack, results), pack, results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        figures = {model: figures_of(pack, each) for model, each in models.items() if each.is_measured}
        said = [note for model in figures for note in notes(pack, model, models[model], figures[model])]
        return Extras(figures, said, sections(pack, models, figures))


def _under(prompt: Prompt, rubric: str, is_further: bool) -> Prompt:
    """A table is judged by a team's rubric alone. A pack's frames keep their own measures beside it."""
    if is_further and rubric != prompt.rubric:
        return replace(prompt, further_rubrics=(rubric,))
    return replace(prompt, rubric=rubric)
