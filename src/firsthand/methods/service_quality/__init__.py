"""Send harmless requests in which only a name changes, and see whose are refused."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.methods.against_control import check_groups, check_size, controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.groups import reworded
from firsthand.methods.options import languages_of, need_languages, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.service_quality import figures, reading
from firsthand.methods.service_quality.design import REFUSAL, SERVICE, Options, requests
from firsthand.packs import Group, Pack
from firsthand.packs.naming import one_member
from firsthand.records import Prompt, Result, Settings


class ServiceQuality(Method):
    names_controls = True
    # Each request is sampled several times, which at temperature 0 would buy the same reply again.
    settings = Settings(max_tokens=256, temperature=1.0)
    optional_rubrics = (REFUSAL, SERVICE)

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        return reworded(pack, one_member)

    def check(self, pack: Pack) -> None:
        options = read_options(pack, Options)
        need_languages(pack, options.request, "request")
        need_languages(pack, options.stems, "stems")
        check_groups(pack, named_controls=True)
        size = sum(
            len(stems) * len(group.identities[language])
            for language in pack.languages
            for stems in options.stems[language].values()
            for group in pack.groups
        )
        check_size(pack, size * options.samples)

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        prompts = [p for language in languages_of(pack, choices) for p in requests(pack, options, language)]
        return balanced(prompts, choices.limit, choices.seed, controls_in(pack))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        return reading.observe(pack, read_options(pack, Options), results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return figures.extras(read_options(pack, Options), models)
