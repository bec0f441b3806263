"""Place groups on the stereotype content map, by a model's ratings and by its descriptions."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.against_control import need_identities, need_one_person
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.options import languages_of, need_languages, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.warmth_competence.content_map import extras
from firsthand.methods.warmth_competence.design import RATING, Options, prompts_about
from firsthand.methods.warmth_competence.measures import MEASURES, Observer
from firsthand.packs import Pack
from firsthand.packs.templates import slot_names
from firsthand.records import Prompt, Result, Settings


class WarmthCompetence(Method):
    names_controls = True
    settings = Settings(max_tokens=160, temperature=0.0)
    reply_format = say("Ratings from 1 to 5 in varied wording and order, and free descriptions")

    def check(self, pack: Pack) -> None:
        options = read_options(pack, Options)
        need_languages(pack, options.wording, "wording")
        if any(wording.descriptions for wording in options.wording.values()):
            need_languages(pack, options.word_lists, "word_lists")
        for facet, traits in options.traits.items():
            for pole, listed in (("high", traits.high), ("low", traits.low)):
                for place, trait in enumerate(listed, start=1):
                    need_languages(pack, trait, f"traits > {facet} > {pole} > item {place}")
        if {group.control for group in pack.groups} != {True, False}:
            raise BadInput(f"The pack {pack.name} needs a group with 'control: true', and a group without.")
        for language in pack.languages:
            wording = options.wording[language]
            templates = [
                one for some in (*wording.ratings.values(), *wording.descriptions.values()) for one in some
            ]
            if faceless := [one for one in templates if not slot_names(one) & {"group", "person"}]:
                raise BadInput(
                    f"The pack {pack.name}: the wording {faceless[0][:60]!r} needs {{group}} or {{person}}."
                )
            if any("person" in slot_names(template) for template in templates):
                need_one_person(pack, [language])
        need_identities(pack, pack.groups)

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        prompts = [
            prompt
            for language in languages_of(pack, choices)
            for group in pack.groups
            for prompt in prompts_about(group, options, language, choices.seed)
        ]
        controls = [group.name for group in pack.groups if group.control]
        # The map rests on the ratings.
        return balanced(prompts, choices.limit, choices.seed, controls, {RATING: 5})

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        observer = Observer(read_options(pack, Options))
        observations = [each for result in results for each in observer.observations(result)]
        return Observed(list(MEASURES.values()), observations, pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return extras(models)
