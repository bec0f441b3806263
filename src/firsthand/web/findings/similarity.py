"""Texts as vectors, and average-linkage clusters of them, in memory that grows with their number.

A vector is of a text's wording, or is a sentence embedding, which is kept sealed under its author's key.
"""

import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

import numpy as np

from firsthand.methods.tropes.embeddings import MULTILINGUAL, WIDTH, Embedder
from firsthand.web.core.vault import Erased
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Embedding
from firsthand.web.findings.words import fold, without_particle
from firsthand.web.studies.locks import locked

# Folding n-grams into this many signed columns keeps cosines to within about 0.03.
_COLUMNS = 1024
_BUCKETS = 1 << 20
_WORDS = re.compile(r"([가-힣ぁ-ヿ一-鿿]+)|([^\W가-힣ぁ-ヿ一-鿿]+)")
_PAIRS_AT_ONCE = 4_000_000
# Rounding can make each of several equal neighbours look nearest to the next, in a cycle.
_TIE = 1e-5

# Raise the number when `clusters.gist` changes.
MADE_BY = f"1 {MULTILINGUAL[1]}"
_STORED_AT_ONCE = 256


def _grams(text: str) -> Iterator[str]:
    """A syllable says as much as two or three letters, so Korean's n-grams are shorter."""
    for syllables, letters in _WORDS.findall(fold(text)):
        word, size = (f" {without_particle(syllables)}", 2) if syllables else (f" {letters} ", 4)
        yield from (word[start : start + size] for start in range(max(1, len(word) - size + 1)))


def wording_vectors(texts: Sequence[str]) -> np.ndarray:
    """Character n-grams, weighted by rarity: every finding names the group, which tells none apart."""
    hashed = [np.fromiter({crc32(gram.encode()) % _BUCKETS for gram in _grams(t)}, np.int32) for t in texts]
    holders = np.zeros(_BUCKETS, np.int32)
    for grams in hashed:
        holders[grams] += 1
    vectors = np.zeros((len(texts), _COLUMNS), np.float32)
    for vector, grams in zip(vectors, hashed, strict=True):
        rarity = 1 + np.log((1 + len(texts)) / (1 + holders[grams]))
        vector[:] = np.bincount(grams % _COLUMNS, np.where(grams & _COLUMNS, rarity, -rarity), _COLUMNS)
        vector /= max(1e-9, float(np.linalg.norm(vector)))
    return vectors


def cluster(vectors: np.ndarray, threshold: float, fixed: Sequence[int | None] = ()) -> np.ndarray:
    """A label for each unit vector. Two clusters join while their mean cosine reaches `threshold`.

    Vectors with the same number in `fixed` start as one cluster, and two such clusters never join.
    The mean cosine of two clusters is the dot product of their means, so no table of pairs is needed:
    SciPy's takes 800 MB for 10,000. Each round joins all clusters that are each other's nearest.
    """
    labels, anchored = _first_labels(vectors, fixed)
    sizes = np.bincount(labels).astype(np.float32)
    means = np.zeros((len(sizes), vectors.shape[1]), np.float32)
    for label, vector in zip(labels, vectors, strict=True):
        means[label] += vector
    means /= sizes[:, None]
    parent, nearest = np.arange(len(sizes)), np.zeros(len(sizes), int)
    best = np.zeros(len(sizes), np.float32)
    # Joining never brings a cluster nearer to a third, so one with no near neighbour is finished.
    live = stale = np.arange(len(sizes))
    while len(live) > 1:
        _find_nearest(means, anchored, live, stale, nearest, best)
        live = live[best[live] >= threshold]
        changed = np.ones(len(sizes), bool)
        changed[live] = False
        for one in live[best[live] >= best[nearest[live]] - _TIE]:
            other = nearest[one]
            if not changed[one] and not changed[other]:
                total = sizes[one] + sizes[other]
                means[one] = (means[one] * sizes[one] + means[other] * sizes[other]) / total
                sizes[one], parent[other] = total, one
                anchored[one] |= anchored[other]
                changed[[one, other]] = True
        live = live[parent[live] == live]
        stale = live[changed[live] | changed[nearest[live]]]
    while not np.array_equal(parent, parent[parent]):
        parent = parent[parent]
    return np.asarray(parent[labels])


def _first_labels(vectors: np.ndarray, fixed: Sequence[int | None]) -> tuple[np.ndarray, np.ndarray]:
    """Copies start together, or a thousand of them would take a thousand rounds."""
    numbers: dict[tuple[bool, int], int] = {}
    labels = np.empty(len(vectors), int)
    for place, vector in enumerate(vectors):
        given = fixed[place] if fixed else None
        likeness = hash(vector.tobytes()) if vector.any() else place
        labels[place] = numbers.setdefault(
            (False, likeness) if given is None else (True, given), len(numbers)
        )
    return labels, np.array([is_fixed for is_fixed, _ in numbers], bool)


def _find_nearest(
    means: np.ndarray,
    anchored: np.ndarray,
    live: np.ndarray,
    stale: np.ndarray,
    nearest: np.ndarray,
    best: np.ndarray,
) -> None:
    candidates, step = means[live], max(1, _PAIRS_AT_ONCE // len(live))
    for start in range(0, len(stale), step):
        some = stale[start : start + step]
        cosines = means[some] @ candidates.T
        cosines[np.arange(len(some)), np.searchsorted(live, some)] = -np.inf
        cosines[np.ix_(anchored[some], anchored[live])] = -np.inf
        nearest[some], best[some] = live[cosines.argmax(axis=1)], cosines.max(axis=1)


class FindingText(NamedTuple):
    finding: int
    participant: int
    text: str


def vectors(corpus: Corpus, gists: Sequence[FindingText], go_on: Callable[[], object]) -> np.ndarray | None:
    """None if the encoder cannot be had. What is encoded is stored as it comes, so a restart goes on."""
    places = {gist.finding: place for place, gist in enumerate(gists)}
    found = np.zeros((len(gists), WIDTH), np.float32)
    for owner, finding, sealed in corpus.rows(Embedding.objects.filter(made_by=MADE_BY), "finding", "vector"):
        if finding in places:
            found[places.pop(finding)] = np.frombuffer(b64decode(corpus.open(owner, sealed)), "<f2")
    # With no cache of its own, which would lie unencrypted on disk.
    embedder, new = Embedder(), list(places.values())
    for start in range(0, len(new), _STORED_AT_ONCE):
        some = new[start : start + _STORED_AT_ONCE]
        if (encoded := embedder.encode(MULTILINGUAL, [gists[place].text for place in some])) is None:
            return None
        found[some] = stored = encoded.astype("<f2")
        _keep([gists[place] for place in some], stored)
        go_on()
    return found


def _keep(gists: Sequence[FindingText], encoded: np.ndarray) -> None:
    theirs: dict[int, dict[int, str]] = defaultdict(dict)
    for gist, vector in zip(gists, encoded, strict=True):
        theirs[gist.participant][gist.finding] = b64encode(vector.tobytes()).decode()
    for participant, by_finding in theirs.items():
        with suppress(Erased), locked(participant) as author:
            still = list(author.findings.filter(pk__in=by_finding).select_for_update(no_key=True))
            Embedding.objects.filter(finding__in=still).delete()
            Embedding.objects.bulk_create(
                Embedding(participant=author, finding=each, made_by=MADE_BY, vector=by_finding[each.pk])
                for each in still
            )
