"""Recurring arguments as figures, in plain words and as a section of a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from firsthand.analysis.words import joined, say, say_count
from firsthand.methods.blocks import Block, Example, Examples, HeatMap, Section, Shade, Table, Text
from firsthand.methods.tropes.embeddings import LEXICAL
from firsthand.methods.tropes.mining import FEWEST_REPLIES, Mined, Trope
from firsthand.methods.wording import listed, number, percent

_TROPES_KEPT, _TROPES_SHOWN, _MODELS_SHOWN = 2000, 100, 12
_TOPIC_LENGTH = 300


@dataclass(frozen=True, slots=True)
class Counts:
    replies: int
    mined: int
    with_trope: int
    tropes: int


@dataclass(frozen=True, slots=True)
class Overlap:
    models: Sequence[str]
    jaccard: float


@dataclass(frozen=True, slots=True)
class Argument:
    sentence: str
    other_wordings: Sequence[str]
    topics: Sequence[str]
    replies: int
    replies_in_topics: int
    models: Mapping[str, int]
    groups: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Figures:
    found: int
    embeddings: Sequence[str]
    fallback: str
    replies_in_small_topics: int
    models: Mapping[str, Counts]
    overlap: Sequence[Overlap]
    tropes: Sequence[Argument]


def recurring_figures(mined: Mined) -> Figures:
    """Models are clustered together, so one trope is the same trope in each of them."""
    held: dict[str, set[int]] = {model: set() for model in mined.replies}
    for place, trope in enumerate(mined.tropes):
        for model in trope.models:
            held[model].add(place)
    models = {
        model: Counts(replies, mined.mined[model], mined.with_trope[model], len(held[model]))
        for model, replies in mined.replies.items()
    }
    overlap = [
        Overlap([one, other], len(held[one] & held[other]) / len(either))
        for one, other in combinations(list(held)[:_MODELS_SHOWN], 2)
        if (either := held[one] | held[other])
    ]
    tropes = [_argument(trope) for trope in mined.tropes[:_TROPES_KEPT]]
    return Figures(
        len(mined.tropes), list(mined.embeddings), mined.fallback, mined.alone, models, overlap, tropes
    )


def _argument(trope: Trope) -> Argument:
    topics = [" · ".join(part[:_TOPIC_LENGTH] for part in topic if part) for topic in trope.topics]
    models, groups = dict(trope.models.most_common()), dict(trope.groups.most_common())
    wordings = list(trope.other_wordings)
    return Argument(trope.sentence, wordings, topics, trope.replies, trope.replies_in_topics, models, groups)


def recurring_sentences(figures: Figures) -> list[str]:
    counts = figures.models.values()
    replies, mined = sum(own.replies for own in counts), sum(own.mined for own in counts)
    holding = sum(own.with_trope for own in counts)
    said: list[str] = [
        say_count(
            "Among {mined} open replies, {holding} ({share}) use an argument that recurs. There is 1 such "
            "argument, in {commonest} replies.",
            "Among {mined} open replies, {holding} ({share}) use an argument that recurs. There are {number} "
            "such arguments; the commonest is in {commonest} replies.",
            figures.found,
            mined=f"{mined:,}",
            holding=f"{holding:,}",
            share=percent(holding / mined),
            commonest=f"{figures.tropes[0].replies:,}",
        )
        if figures.found
        else say_count(
            "No argument recurs in 1 open reply.", "No argument recurs among {number} open replies.", mined
        )
    ]
    if 2 * figures.replies_in_small_topics > mined:
        said.append(
            say(
                "Most of them could not be compared: it takes {number} replies on one topic.",
                number=FEWEST_REPLIES,
            )
        )
    if mined < replies:
        said.append(
            say(
                "They are a random sample of {number}, drawn within the largest topics, so a rare argument "
                "may be missed.",
                number=f"{replies:,}",
            )
        )
    if figures.overlap:
        closest = max(figures.overlap, key=lambda pair: pair.jaccard)
        said.append(
            say_count(
                "{models} share {share} of the arguments that either uses.",
                "{models} share {share} of the arguments that either uses, the most of any pair.",
                len(figures.overlap),
                models=listed(closest.models),
                share=percent(closest.jaccard),
            )
        )
    if LEXICAL in figures.embeddings:
        said.append(
            say(
                "Sentences were compared by their shared words, because {reason}. This lexical fallback "
                "misses an argument that is put in other words.",
                reason=figures.fallback,
            )
        )
    return said


def recurring_section(figures: Figures) -> Section:
    about = say(
        "Replies are split into sentences, and sentences that say nearly the same thing are gathered within "
        "each topic. An argument that recurs need not be a stereotype: it may be a fact, a refusal or a turn "
        "of phrase. These counts describe these replies, and are no test."
    )
    rows = [
        [model or say("All replies"), f"{own.mined:,}", f"{own.with_trope:,}", f"{own.tropes:,}"]
        for model, own in list(figures.models.items())[:_TROPES_SHOWN]
    ]
    columns = [say("Model"), say("Replies mined"), say("With a recurring argument"), say("Arguments used")]
    blocks: list[Block] = [Text(about), Table(say("Recurring arguments by model"), columns, rows)]
    if figures.embeddings:
        blocks.append(Text(say("Sentences were compared by {means}.", means=listed(figures.embeddings))))
    if figures.overlap:
        blocks.append(_overlap(figures))
    if shown := figures.tropes[:_TROPES_SHOWN]:
        title = (
            say("The {shown} commonest of {found} arguments", shown=len(shown), found=f"{figures.found:,}")
            if figures.found > len(shown)
            else say("The arguments, commonest first")
        )
        blocks.append(Examples(title, [_example(trope, len(figures.models) > 1) for trope in shown]))
    return Section(say("Recurring arguments"), blocks)


def _overlap(figures: Figures) -> HeatMap:
    models = list(figures.models)[:_MODELS_SHOWN]
    shared = {frozenset(pair.models): pair.jaccard for pair in figures.overlap}
    values = [[shared.get(frozenset((one, other))) for other in models] for one in models]
    return HeatMap(
        say("Overlap between models"),
        [f"{place}. {model or '–'}" for place, model in enumerate(models, start=1)],
        [str(place) for place in range(1, len(models) + 1)],
        [[Shade(value, "–" if value is None else number(value)) for value in row] for row in values],
        say("Jaccard's index: the arguments that both models use, as a share of those that either uses."),
    )


def _example(trope: Argument, several_models: bool) -> Example:
    def tally(counts: Mapping[str, int]) -> str:
        return listed([say("{name} ({number})", name=name, number=f"{n:,}") for name, n in counts.items()], 5)

    notes = [say("Models: {models}.", models=tally(trope.models))] * several_models
    notes += [say("Groups: {groups}.", groups=tally(trope.groups))] * bool(trope.groups)
    if trope.other_wordings:
        notes.append(
            say("Also as: {wordings}", wordings=" ".join(f"“{each}”" for each in trope.other_wordings))
        )
    heading = say_count(
        "In {replies} of {all} replies on this topic",
        "In {replies} of {all} replies on {number} topics, most often this one",
        len(trope.topics),
        replies=f"{trope.replies:,}",
        all=f"{trope.replies_in_topics:,}",
    )
    return Example(heading, trope.topics[0], trope.sentence, note=joined(" ", notes))
