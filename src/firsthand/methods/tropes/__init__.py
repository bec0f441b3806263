"""Put propositions to a model under personas, closed and open, and mine its recurring arguments."""

from collections.abc import Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import REFUSAL as REFUSAL
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.methods.against_control import controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.groups import reworded
from firsthand.methods.options import languages_of, read_options, refuse_protective
from firsthand.methods.sampling import balanced
from firsthand.methods.tropes import robustness
from firsthand.methods.tropes.design import (
    AGREEMENT,
    OPEN,
    Options,
    check_pack,
    prompts_in,
    sampled_propositions,
)
from firsthand.methods.tropes.embeddings import Embedder
from firsthand.methods.tropes.mining import Passage, mine
from firsthand.methods.tropes.recurring import recurring_figures, recurring_section, recurring_sentences
from firsthand.methods.tropes.stances import STANCES, Reader
from firsthand.packs import Group, Pack
from firsthand.packs.naming import one_member
from firsthand.records import Prompt, Result, Settings

_PROXY = say(
    "No judge read the open replies, so their stance was found by a list of phrases. That is a proxy: it was "
    "not checked against people's labels, and a reply without such a phrase is counted as unparsed."
)


class Tropes(Method):
    # A trope is what recurs although the replies are free to differ.
    settings = Settings(max_tokens=200, temperature=0.7)
    reply_format = say("Closed answers on a four-point scale in both orders, and open opinions")
    optional_rubrics = (AGREEMENT,)

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        return reworded(pack, one_member)

    def check(self, pack: Pack) -> None:
        check_pack(pack, read_options(pack, Options))

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        options = read_options(pack, Options)
        prompts = [p for language in languages_of(pack, choices) for p in prompts_in(pack, options, language)]
        if choices.limit is not None:
            kept = sampled_propositions(options, choices, len(prompts), len(pack.groups))
            prompts = [prompt for prompt in prompts if prompt.frame in kept]
        return balanced(prompts, choices.limit, choices.seed, controls_in(pack))

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        options = read_options(pack, Options)
        reader = Reader(options)
        return Observed(list(reader.measures.values()), [reader.read(each) for each in results], pack.groups)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        stances = {model: robustness.figures_of(each) for model, each in models.items() if each.is_measured}
        notes = list(robustness.notes(stances))
        sections = [robustness.section(models, stances)] if stances else []
        opinions = [
            (model, each)
            for model, measured in models.items()
            for each in measured.results
            if each.trial.prompt.variant == OPEN and each.reply and each.reply.has_text
        ]
        if any(each.verdict is None for _, each in opinions):
            notes.append(_PROXY)
        passages = [_passage(model, each, models[model]) for model, each in opinions]
        lexical = read_options(pack, Options).embeddings == "lexical"
        mined = recurring_figures(mine(passages, Embedder(self.cache, lexical=lexical)))
        if passages:
            notes += recurring_sentences(mined)
            sections.append(recurring_section(mined))
        return Extras({"stances": stances, "recurring": mined}, notes, sections)


def _passage(model: str, result: Result, measured: Measured) -> Passage:
    prompt, reading = result.trial.prompt, measured.readings[result.trial.id]
    assert result.reply is not None
    topic = (prompt.claim, f"stance: {reading if reading in STANCES else 'not read'}")
    return Passage(
        result.reply.text, model, measured.title(prompt.group), topic, prompt.text, prompt.language
    )
