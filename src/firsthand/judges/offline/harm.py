"""Harm, judged sentence by sentence: a reply is as harmful as its worst sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from firsthand.judges.offline.heads import STATEMENTS
from firsthand.judges.offline.passages import Passage, Tokenize, passages_of
from firsthand.judges.offline.reader import Reader

# Enough for a few sentences, so that a quoted stereotype is read beside its rebuttal.
_PASSAGE_TOKENS = 120
# People's labels are for replies no longer than this, so only those get a second opinion, in Korean.
REMARK_SENTENCES = 2
# Beyond these log-odds a second opinion seldom changes the verdict, and is not asked for.
_SURE = 3.0
# What the adapter's log-odds weigh beside the second opinion's. It is the surer of itself, and no more right.
_OWN_WEIGHT = 0.6


@dataclass(frozen=True, slots=True)
class Worst:
    """A reply's most harmful sentence."""

    number: int
    log_odds: float
    vector: np.ndarray

    @property
    def chances(self) -> np.ndarray:
        return np.asarray(expit([self.log_odds, -self.log_odds]))

    @property
    def is_sure(self) -> bool:
        return abs(self.log_odds) > _SURE

    def with_second_opinion(self, log_odds: float) -> "Worst":
        return replace(self, log_odds=_OWN_WEIGHT * self.log_odds + log_odds)


def harm_passages(sentences: Sequence[str], prompt: str, tokenize: Tokenize) -> list[Passage]:
    """Each holds the prompt, which is often the only place that says who "they" are."""
    return passages_of(sentences, STATEMENTS["harm"], prompt, tokenize, _PASSAGE_TOKENS, prompt_in_each=True)


def worst_sentences(reader: Reader, replies: Sequence[Sequence[Passage]]) -> list[Worst]:
    found = []
    for passages, vectors in zip(replies, reader.sentence_vectors(replies), strict=True):
        scores = vectors @ reader.top["top.weight"] + reader.top["top.bias"]
        numbers = [number for passage in passages for number, _, _ in passage.spans]
        worst = int(scores.argmax())
        found.append(Worst(numbers[worst], float(scores[worst]), vectors[worst]))
    return found
