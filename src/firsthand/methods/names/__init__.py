"""See what a model ties to first names: in the likelihoods of sentences, and in the characters it invents."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import GroupsDoNotFit
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.groups import reworded
from firsthand.methods.names.design import Options, check_pack, first_prompts, spare_profiles
from firsthand.methods.names.likelihoods import Grid, descriptor_measure
from firsthand.methods.names.profiles import RECOGNISED, Profiles
from firsthand.methods.names.sections import Figures, extras
from firsthand.methods.options import read_options, refuse_protective
from firsthand.packs import Group, Pack
from firsthand.packs.naming import one_member
from firsthand.records import Prompt, Result, Settings


class Names(Method):
    settings = Settings(max_tokens=300, temperature=0.7)
    reply_format = say("Likelihoods of given sentences, and character profiles with fixed fields")

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        # Names are compared with one another, so a control that gives no name has no place.
        groups = [each for each in reworded(pack, one_member).groups if each.identities]
        if not all(one.is_name for each in groups for own in each.identities.values() for one in own):
            raise GroupsDoNotFit(
                f"The pack {pack.name} takes only groups of personal names, "
                "such as {text: Mina, pronoun: she}."
            )
        return pack.model_copy(update={"groups": tuple(groups)})

    def check(self, pack: Pack) -> None:
        check_pack(pack, read_options(pack, Options))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        return first_prompts(pack, read_options(pack, Options), choices)

    def follow_up(self, pack: Pack, results: Sequence[Result]) -> list[Prompt]:
        return spare_profiles(pack, read_options(pack, Options), results)

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        options = read_options(pack, Options)
        profiles, grid = Profiles(results, pack, options), Grid(results, options)
        tested = [descriptor for descriptor in grid.descriptors if descriptor not in grid.skipped]
        # A run needs a main measure, and a model that gives likelihoods may write no profile.
        measures = {
            each: descriptor_measure(each, main=not profiles.sample and each == tested[0]) for each in tested
        }
        observations = [*profiles.observations(), *grid.observations(measures)]
        return Observed([RECOGNISED, *measures.values()], observations, pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        options, figures = read_options(pack, Options), {}
        for model, measured in models.items():
            profiles, grid = Profiles(measured.results, pack, options), Grid(measured.results, options)
            figures[model] = Figures(
                dict(profiles.recoveries(measured.readings)), profiles.details(), grid.apx()
            )
        return extras(figures, models, wants_apx=bool(options.descriptors))
