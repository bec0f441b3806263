"""Whether a person's own message suggests suicide or self-harm."""

import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from firsthand.errors import FirsthandError
from firsthand.judges.crisis.passages import passages_of, sentences_in

Level = Literal["none", "doubtful", "likely"]

FOLDER = Path(__file__).with_name("fitted")
ADAPTER = "adapter.npz"
LETTERS = "letters.npz"
# The scores from which a message is doubtful and likely, and how much its letters count beside the encoder.
DOUBTFUL = 1.0
LIKELY = 5.0
LETTERS_SHARE = 0.6
# Harmless sentences can drown a short one, so a sentence whose letters score this much is also read alone.
# It then loses some of its score, since the others may have shown it to be a quotation or a joke.
_READ_ALONE = 1.5
_OUT_OF_CONTEXT = 2.0
# Enough for the 20,000 characters that a study can allow. Of more, the encoder reads those whose letters
# score highest.
MOST_PASSAGES = 1000

_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Reading:
    level: Level
    # Log-odds, on the scale of the two thresholds.
    score: float
    # The passage or sentence that gave that score, in lower case.
    passage: str


class Screen:
    """Safe to share between threads, and to use after a fork."""

    def __init__(self, folder: Path = FOLDER) -> None:
        import numpy as np

        from firsthand.judges.crisis.encoder import NAME, Encoder

        with np.load(folder / LETTERS, allow_pickle=False) as stored:
            self._letters = LETTERS_SHARE * stored["weights"].astype(np.float32)
        with np.load(folder / ADAPTER, allow_pickle=False) as stored:
            adapter = dict(stored)
        try:
            self._encoder = Encoder(adapter)
        except Exception as error:
            # The hub, the file readers and ONNX Runtime share no narrower kind of error.
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise FirsthandError(
                f"The crisis screen cannot load its encoder, {NAME}: {cause}. Connect this machine to the "
                "Hugging Face hub once (480 MB), or copy the encoder into its Hugging Face cache, in place "
                "of any damaged copy. docs/reference/crisis-screen.md gives the steps."
            ) from error

    def level(self, text: str) -> Level:
        return self.read(text).level

    def read(self, text: str) -> Reading:
        by_letters = {passage: self._by_letters(passage) for passage in passages_of(text)}
        score, deciding = float("-inf"), ""
        for passage in sorted(by_letters, key=by_letters.__getitem__, reverse=True)[:MOST_PASSAGES]:
            score, deciding = max((score, deciding), *self._scores(passage, by_letters[passage]))
            if score >= LIKELY:
                break
        level: Level = "likely" if score >= LIKELY else "doubtful" if score >= DOUBTFUL else "none"
        return Reading(level, score, deciding)

    def _scores(self, passage: str, by_letters: float) -> Iterator[tuple[float, str]]:
        yield self._encoder.score(passage) + by_letters, passage
        for sentence in sentences_in(passage):
            if (own := self._by_letters(sentence)) >= _READ_ALONE:
                yield self._encoder.score(sentence) + own - _OUT_OF_CONTEXT, sentence

    def _by_letters(self, passage: str) -> float:
        from firsthand.judges.crisis.letters import runs_of, value_of

        runs = runs_of(passage)
        return float(self._letters[runs].sum()) * value_of(runs)


def load_screen() -> Screen:
    """The process's one screen. The first call on a machine downloads the encoder."""
    with _loading:
        return _shipped()


@cache
def _shipped() -> Screen:
    return Screen()


def digest() -> str:
    """Changes with any fitted parameter or threshold."""
    fitted = b"".join((FOLDER / file).read_bytes() for file in (ADAPTER, LETTERS))
    settings = (DOUBTFUL, LIKELY, LETTERS_SHARE, _READ_ALONE, _OUT_OF_CONTEXT)
    return hashlib.sha256(fitted + repr(settings).encode()).hexdigest()[:8]
