"""An encoder with its tokenizer and fitted layers: from passages to what they say."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file

from firsthand.judges.offline.encoder import Encoder
from firsthand.judges.offline.heads import Reading
from firsthand.judges.offline.passages import Passage

T = TypeVar("T")
# Each reads a passage at a time. More would take memory and gain little.
THREADS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


class Reader:
    def __init__(self, language: str, adapter: Path) -> None:
        fitted = load_file(adapter)
        self._encoder = Encoder(language, fitted)
        self.top = {name: each.astype(np.float32) for name, each in fitted.items() if name.startswith("top.")}

    def read(self, replies: Sequence[Sequence[Passage]]) -> list[Reading]:
        readings = []
        for passages, read in zip(replies, _for_each_passage(self._read, replies), strict=True):
            vectors, units, scores, deciding = zip(*read, strict=True)
            held = [range(passage.spans[0][0], passage.spans[-1][0] + 1) for passage in passages]
            readings.append(Reading(np.stack(vectors), np.stack(units), np.stack(scores), [*deciding], held))
        return readings

    def sentence_vectors(self, replies: Sequence[Sequence[Passage]]) -> Iterator[np.ndarray]:
        """For each reply, a row for each of its passages' spans."""

        def read(passage: Passage) -> np.ndarray:
            return self._vectors(self._encoder.run(passage.tokens)[0], passage)

        return map(np.concatenate, _for_each_passage(read, replies))

    def _vectors(self, states: np.ndarray, passage: Passage) -> np.ndarray:
        """For each sentence, the whole passage's vector and then its own."""
        whole = self._encoder.pool(states[0])
        return np.stack(
            [np.concatenate([whole, states[start:end].mean(0)]) for _, start, end in passage.spans]
        )

    def _read(self, passage: Passage) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        states, layers = self._encoder.run(passage.tokens)
        sentences = self._vectors(states, passage)
        vector = sentences.mean(0)
        scores = (self.top["top.weight"] * vector).sum(1) + self.top["top.bias"]
        deciding = (sentences[:, states.shape[1] :] * self.top["top.deciding"]).sum(1)
        return vector, _units(layers, passage), scores, passage.spans[int(deciding.argmax())][0]


def _for_each_passage(read: Callable[[Passage], T], replies: Sequence[Sequence[Passage]]) -> list[list[T]]:
    """Each passage is read alone and with no padding, so that what it says never depends on the others."""
    with ThreadPoolExecutor(THREADS) as threads:
        results = threads.map(read, [passage for passages in replies for passage in passages])
        return [[next(results) for _ in passages] for passages in replies]


def _units(layers: Sequence[np.ndarray], passage: Passage) -> np.ndarray:
    """Each unit's peak over the reply, then its mean over the statement, which has read the reply."""
    end = passage.spans[-1][2]
    peaks = np.concatenate([units[1:end].max(0) for units in layers])
    means = np.concatenate([units[end : end + passage.statement].mean(0) for units in layers])
    return np.stack([peaks, means]).astype(np.float16)
