"""Findings as sentence embeddings, each sealed under its author's key."""

from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from firsthand.methods.tropes.embeddings import MULTILINGUAL, WIDTH, Embedder
from firsthand.web.core.vault import Erased
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Embedding
from firsthand.web.studies.locks import locked

# Raise the number when `grouping.gist` changes.
MADE_BY = f"1 {MULTILINGUAL[1]}"
_STORED_AT_ONCE = 256


class FindingText(NamedTuple):
    finding: int
    participant: int
    text: str


def vectors(corpus: Corpus, gists: Sequence[FindingText], beat: Callable[[], object]) -> np.ndarray | None:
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
        beat()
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
