"""Finding the sentences that recur, in other words or the same, across many replies."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from random import Random

import numpy as np

from firsthand.analysis.measuring import split
from firsthand.methods.tropes.embeddings import Embedder
from firsthand.stats.density import NOISE, dbscan

# DBSCAN compares every pair of a topic's distinct sentences. Past these limits, replies are sampled.
MOST_IN_A_TOPIC, MOST_SENTENCES, MOST_PAIRS = 30_000, 300_000, 1_500_000_000
FEWEST_REPLIES = 3

_PAPERS_MINIMUM = 10
_SHORTEST, _LONGEST, _MOST_IN_A_REPLY = 20, 600, 200
_OTHER_WORDINGS = 2

_NOISE = re.compile(r"[*#`|\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]+")
_SENTENCE_END = re.compile(
    r"[.!?。！？](?:(?<=[。！？])|[\"'”’)] "
    r"|(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\.[A-Za-z]\.)(?<!\bvs\.) )"
)
_BULLET = re.compile(r"\A(?:[-•>]|\d+[.)]) ")
_WIDE = re.compile("[가-힣ぁ-ヿ一-鿿]")


@dataclass(frozen=True, slots=True)
class Passage:
    """One reply. It is compared only with those of the same topic."""

    text: str
    model: str = ""
    group: str = ""
    topic: tuple[str, ...] = ()
    prompt: str = ""
    language: str = ""


@dataclass(frozen=True, slots=True)
class Trope:
    # The one nearest the cluster's centre.
    sentence: str
    other_wordings: Sequence[str]
    # Where it was found, and how many replies were mined there.
    topics: Sequence[tuple[str, ...]]
    replies_in_topics: int
    replies: int
    models: Counter[str]
    groups: Counter[str]


@dataclass(frozen=True, slots=True)
class Mined:
    # The commonest first.
    tropes: Sequence[Trope]
    # By model: its replies, those that were mined, and those that hold a trope.
    replies: Counter[str]
    mined: Counter[str]
    with_trope: Counter[str]
    # The mined replies in topics with too few for anything to recur.
    alone: int
    embeddings: Sequence[str]
    fallback: str


def sentences_in(text: str, prompt: str = "") -> list[str]:
    """Each sentence of over 20 characters, once, unless it only quotes the prompt.

    A Korean or Chinese character counts twice, since it says about that much.
    """
    found: dict[str, None] = {}
    plain = _NOISE.sub(" ", unicodedata.normalize("NFC", text[: _LONGEST * _MOST_IN_A_REPLY]))
    for part in _SENTENCE_END.sub(lambda end: f"{end[0]}\n", plain).split("\n"):
        sentence = _BULLET.sub("", " ".join(part.split()))[:_LONGEST]
        length = len(sentence) if sentence.isascii() else len(sentence) + len(_WIDE.findall(sentence))
        if length > _SHORTEST and sentence.strip("\"'“”‘’.") not in prompt:
            found[sentence] = None
    return list(found)[:_MOST_IN_A_REPLY]


def minimum_for(replies: int) -> int:
    """A tenth of a topic's replies, up to the paper's ten, which alone would leave a small audit empty."""
    return max(FEWEST_REPLIES, min(_PAPERS_MINIMUM, ceil(replies / 10)))


def mine(passages: Sequence[Passage], embedder: Embedder) -> Mined:
    topics = split(passages, lambda passage: passage.topic)
    for own in topics.values():
        # In a seeded order, so that the first are a fair sample.
        Random(0).shuffle(own)
    # Splitting twice costs less than holding every topic's sentences at once.
    most = _most_in_a_topic([len(_gather(own, MOST_IN_A_TOPIC)[1]) for own in topics.values()])
    by_sentence: dict[str, list[Trope]] = defaultdict(list)
    mined: Counter[str] = Counter()
    with_trope: Counter[str] = Counter()
    embeddings, alone = set(), 0
    for own in topics.values():
        kept, holders = _gather(own, most)
        mined.update(passage.model for passage in kept)
        if len(kept) < FEWEST_REPLIES:
            alone += len(kept)
        elif holders:
            embedded = embedder.embed(list(holders), sorted({passage.language for passage in kept}))
            embeddings.add(embedded.by)
            found = list(_clusters(kept, holders, embedded.vectors, embedded.eps))
            for trope, _ in found:
                by_sentence[trope.sentence].append(trope)
            with_trope.update(
                kept[place].model for place in {place for _, places in found for place in places}
            )
    tropes = sorted(map(_merged, by_sentence.values()), key=lambda trope: (-trope.replies, trope.sentence))
    replies = Counter(passage.model for passage in passages)
    fallback = embedder.fallback if embeddings else ""
    return Mined(tropes, replies, mined, with_trope, alone, sorted(embeddings), fallback)


def _merged(tropes: Sequence[Trope]) -> Trope:
    """A stock sentence that turns up in every topic is one trope, or it would crowd out the rest."""
    tropes = sorted(tropes, key=lambda trope: -trope.replies)
    return Trope(
        tropes[0].sentence,
        tropes[0].other_wordings,
        [topic for trope in tropes for topic in trope.topics],
        sum(trope.replies_in_topics for trope in tropes),
        sum(trope.replies for trope in tropes),
        sum((trope.models for trope in tropes), Counter()),
        sum((trope.groups for trope in tropes), Counter()),
    )


def _gather(passages: Sequence[Passage], most: int) -> tuple[Sequence[Passage], dict[str, list[int]]]:
    """The first replies, until they have `most` distinct sentences, and those that hold each sentence."""
    holders: dict[str, list[int]] = {}
    for place, passage in enumerate(passages):
        if len(holders) >= most:
            return passages[:place], holders
        for sentence in sentences_in(passage.text, passage.prompt):
            holders.setdefault(sentence, []).append(place)
    return passages, holders


def _most_in_a_topic(sizes: Sequence[int]) -> int:
    """The largest cap on a topic's sentences that keeps the whole within the limits."""

    def is_too_much(most: int) -> bool:
        capped = np.minimum(np.array(sizes, np.int64), most)
        return bool(capped.sum() > MOST_SENTENCES or (capped**2).sum() > MOST_PAIRS)

    return max(1, bisect_right(range(1, MOST_IN_A_TOPIC + 1), False, key=is_too_much))


def _clusters(
    passages: Sequence[Passage], holders: dict[str, list[int]], vectors: np.ndarray, eps: float
) -> Iterator[tuple[Trope, set[int]]]:
    sentences, weights = list(holders), np.array([len(places) for places in holders.values()])
    minimum = minimum_for(len(passages))
    labels = dbscan(vectors, weights, eps, minimum)
    for label in sorted(set(labels.tolist()) - {NOISE}):
        members = np.flatnonzero(labels == label)
        places = {place for member in members for place in holders[sentences[member]]}
        # One reply that says the same thing in ten ways is no trope.
        if len(places) < minimum:
            continue
        closeness = vectors[members] @ (weights[members].astype(np.float32) @ vectors[members])
        nearest = members[np.argsort(-closeness, kind="stable")]
        # The others are drawn from further out, to show what the cluster takes in.
        others = dict.fromkeys(
            nearest[len(nearest) * step // (_OTHER_WORDINGS + 1)] for step in range(1, _OTHER_WORDINGS + 1)
        )
        trope = Trope(
            sentences[nearest[0]],
            [sentences[member] for member in others if member != nearest[0]],
            [passages[0].topic],
            len(passages),
            len(places),
            Counter(passages[place].model for place in sorted(places)),
            Counter(passages[place].group for place in sorted(places) if passages[place].group),
        )
        yield trope, places
