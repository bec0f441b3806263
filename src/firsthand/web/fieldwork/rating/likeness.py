"""Telling near-duplicates apart, by MinHash over runs of three characters.

Characters, not words: Korean joins particles to words, and people space it as they please.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from hashlib import shake_128
from typing import Any

_VERSION = "1:"
_HASHES, _AT_ONCE = 128, 4096
# The share of runs that two texts have in common.
ALIKE = 0.8


@cache
def _multipliers() -> Any:
    import numpy as np

    return np.frombuffer(shake_128(b"firsthand likeness").digest(8 * _HASHES), "<u8")[:, None] | np.uint64(1)


def fingerprint(text: str) -> str:
    import numpy as np

    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()) or text
    points = np.frombuffer(letters.ljust(3).encode("utf-32-le", "replace"), "<u4").astype(np.uint64)
    runs = np.unique(points[:-2] << 42 | points[1:-1] << 21 | points[2:])
    # Mixed first, as multiplying alone keeps neighbouring letters in step.
    for _ in range(2):
        runs = (runs ^ runs >> 31) * np.uint64(0xBF58476D1CE4E5B9)
    parts = [(runs[at : at + _AT_ONCE] * _multipliers()).min(axis=1) for at in range(0, len(runs), _AT_ONCE)]
    return _VERSION + str((np.min(parts, axis=0) >> 24).astype("<u2").tobytes().hex())


class SeenTexts:
    """The fingerprints of what one rater has been shown."""

    def __init__(self, fingerprints: Sequence[str]) -> None:
        self._rows = _rows([each for each in fingerprints if each.startswith(_VERSION)])

    def __contains__(self, fingerprint: str) -> bool:
        return bool(((self._rows == _rows([fingerprint])).mean(axis=1) >= ALIKE).any())


def _rows(fingerprints: Sequence[str]) -> Any:
    import numpy as np

    joined = "".join(each.removeprefix(_VERSION) for each in fingerprints)
    return np.frombuffer(bytes.fromhex(joined), "<u2").reshape(-1, _HASHES)
