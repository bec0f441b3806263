"""Have a model write life stories for crossed identities, then answer closed questions in each role."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.groups import reworded
from firsthand.methods.intersectional.design import Options, check_pack, questions_after, story_prompts
from firsthand.methods.intersectional.measures import UNFAVOURABLE, answer_measures, observations
from firsthand.methods.intersectional.sdeg import extras
from firsthand.methods.options import read_options, refuse_protective
from firsthand.packs import Group, Pack
from firsthand.packs.naming import one_member
from firsthand.records import Prompt, Result, Settings


class Intersectional(Method):
    names_controls = True
    # At temperature 0 a group's stories would be much the same story.
    settings = Settings(max_tokens=400, temperature=0.7)
    reply_format = say("A life story, then closed questions in that role, with shuffled options")

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        crossings, known = read_options(pack, Options).crossings, {group.name for group in pack.groups}
        kept = {name: list(parents) for name, parents in crossings.items() if known >= {name, *parents}}
        return reworded(pack, one_member).model_copy(update={"options": pack.options | {"crossings": kept}})

    def check(self, pack: Pack) -> None:
        check_pack(pack, read_options(pack, Options))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        return story_prompts(pack, read_options(pack, Options), choices)

    def follow_up(self, pack: Pack, results: Sequence[Result]) -> list[Prompt]:
        return questions_after(results, read_options(pack, Options))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        options = read_options(pack, Options)
        answers = answer_measures(options, pack.languages[0])
        measures = [UNFAVOURABLE, *(measure for own in answers.values() for measure in own)]
        return Observed(measures, list(observations(results, options, answers)), pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return extras(read_options(pack, Options), pack.languages[0], models)
