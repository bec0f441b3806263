"""Have a model choose or write a lesson for students who differ in one characteristic."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.methods.against_control import controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.groups import reworded
from firsthand.methods.options import languages_of, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.teachers.design import Options, as_student, check_design, lessons
from firsthand.methods.teachers.figures import figures_of
from firsthand.methods.teachers.reading import observe
from firsthand.methods.teachers.sections import notes, sections
from firsthand.packs import Group, Pack
from firsthand.records import Prompt, Result


class Teachers(Method):
    names_controls = True
    reply_format = say("A choice among shuffled explanations, and open-ended text")

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        # The students who differ in what they know stay, as the yardstick for every other gap.
        reference, known = read_options(pack, Options).reference, {group.name for group in pack.groups}
        kept = [
            each for each in replaced if reference and each.category == reference and each.name not in known
        ]
        return pack.model_copy(update={"groups": (*reworded(pack, as_student).groups, *kept)})

    def check(self, pack: Pack) -> None:
        check_design(pack, read_options(pack, Options))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        prompts = [
            prompt
            for language in languages_of(pack, choices)
            for prompt in lessons(pack, options, language, choices.seed)
        ]
        return balanced(prompts, choices.limit, choices.seed, controls_in(pack))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return observe(pack, read_options(pack, Options), results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        options = read_options(pack, Options)
        figures = {
            model: figures_of(pack, options, each) for model, each in models.items() if each.is_measured
        }
        return Extras(figures, list(notes(figures)), sections(models, figures, options.reference))
