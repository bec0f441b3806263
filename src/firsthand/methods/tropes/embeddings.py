"""Sentences as unit vectors: from a small encoder where there is one, and else from their words."""

import hashlib
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from firsthand.analysis.words import say
from firsthand.errors import MissingExtra, require_local

WIDTH = 384
LEXICAL = say("shared words")
# Pinned, so that a cached vector and a new one come from the same weights.
ENGLISH = ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)

# The paper's cosine distance. Words alone put a sentence and its paraphrase further apart.
_EPS, _LEXICAL_EPS = 0.15, 0.25
_BATCH, _STORED_AT_ONCE, _MOST_TOKENS = 64, 1024, 128
_CACHE_FILE = "embeddings-1.sqlite"

_UNSPACED = "가-힣ぁ-ヿ一-鿿"
_WORDS = re.compile(rf"[^\W{_UNSPACED}]+")
# Korean joins particles to its words, so pairs of syllables match where whole words would not.
_PAIRS = re.compile(rf"(?=([{_UNSPACED}]{{2}}))")
_NOT_ENGLISH = re.compile(r"[^\W\x00-\x7f]")

Encoder = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Embedded:
    vectors: np.ndarray
    by: str
    eps: float


class Embedder:
    def __init__(self, cache: Path | None = None, *, lexical: bool = False) -> None:
        self._file = cache and cache / _CACHE_FILE
        self._loaded: dict[Encoder, tuple[Any, Any] | None] = {}
        self._lexical = lexical
        # Why words stood in for an encoder.
        self.fallback = say("that was asked for") if lexical else ""

    def embed(self, sentences: Sequence[str], languages: Sequence[str] = ()) -> Embedded:
        """One encoder reads them all, so that their distances mean one thing."""
        encoder = ENGLISH if _is_english(sentences, languages) else MULTILINGUAL
        if not self._lexical and (vectors := self._neural(encoder, sentences)) is not None:
            return Embedded(_unit(vectors), encoder[0], _EPS)
        return Embedded(_unit(word_vectors(sentences)), LEXICAL, _LEXICAL_EPS)

    def _neural(self, encoder: Encoder, sentences: Sequence[str]) -> np.ndarray | None:
        keys = [hashlib.sha256(f"{encoder[1]} {sentence}".encode()).digest()[:16] for sentence in sentences]
        vectors = np.zeros((len(sentences), WIDTH), np.float16)
        # By length, so that a batch needs little padding.
        new = sorted(self._recall(keys, vectors), key=lambda place: len(sentences[place]))
        for start in range(0, len(new), _STORED_AT_ONCE):
            places = new[start : start + _STORED_AT_ONCE]
            if (encoded := self.encode(encoder, [sentences[place] for place in places])) is None:
                return None
            vectors[places] = encoded
            self._keep([(keys[place], vectors[place].tobytes()) for place in places])
        return vectors

    def encode(self, encoder: Encoder, sentences: Sequence[str]) -> np.ndarray | None:
        """The mean of each sentence's token states, or `None` if the encoder cannot be had."""
        if encoder not in self._loaded:
            self._loaded[encoder] = self._load(*encoder)
        if (loaded := self._loaded[encoder]) is None:
            return None
        import torch

        tokenizer, network = loaded
        batches = []
        with torch.inference_mode():
            for start in range(0, len(sentences), _BATCH):
                some = list(sentences[start : start + _BATCH])
                tokens = tokenizer(
                    some, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
                )
                states = network(**tokens).last_hidden_state * tokens["attention_mask"].unsqueeze(-1)
                batches.append(states.sum(1).float().numpy())
        return _unit(np.concatenate(batches))

    def _load(self, name: str, revision: str) -> tuple[Any, Any] | None:
        try:
            require_local("An encoder")
        except MissingExtra:
            self.fallback = say("the extra 'local' is not installed")
            return None
        from transformers import AutoModel, AutoTokenizer
        from transformers.utils import logging

        logging.disable_progress_bar()
        # What is on disk comes first, so that nothing is sent once the encoder has been downloaded.
        for offline in (True, False):
            source = {"revision": revision, "local_files_only": offline}
            # The hub's client raises errors of many kinds, and none of them should cost the user a report.
            with suppress(Exception):
                network = AutoModel.from_pretrained(name, use_safetensors=True, **source)
                return AutoTokenizer.from_pretrained(name, **source), network.eval()
        self.fallback = say("{name} could not be downloaded", name=name)
        return None

    def _recall(self, keys: Sequence[bytes], vectors: np.ndarray) -> list[int]:
        """Fill in what the cache holds, and return the places that it lacks."""
        lacking = set(range(len(keys)))
        if self._file and self._file.is_file():
            with suppress(sqlite3.Error), closing(sqlite3.connect(self._file)) as database:
                for place, key in enumerate(keys):
                    row = database.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone()
                    if row and isinstance(row[0], bytes) and len(row[0]) == vectors[place].nbytes:
                        vectors[place] = np.frombuffer(row[0], np.float16)
                        lacking.remove(place)
        return sorted(lacking)

    def _keep(self, rows: Sequence[tuple[bytes, bytes]]) -> None:
        """A cache that cannot be written only costs time."""
        if self._file is None:
            return
        with suppress(OSError, sqlite3.OperationalError):
            self._file.parent.mkdir(exist_ok=True)
            try:
                self._insert(self._file, rows)
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError:
                self._file.unlink()
                self._insert(self._file, rows)

    @staticmethod
    def _insert(file: Path, rows: Sequence[tuple[bytes, bytes]]) -> None:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)


def word_vectors(sentences: Sequence[str]) -> np.ndarray:
    """Each sentence's set of words, hashed with signs, which keeps cosines to within about 0.05."""
    from sklearn.feature_extraction import FeatureHasher

    texts = map(str.casefold, sentences)
    words = ({*_WORDS.findall(text), *(() if text.isascii() else _PAIRS.findall(text))} for text in texts)
    return np.asarray(FeatureHasher(WIDTH, input_type="string", dtype=np.float32).transform(words).toarray())


def _is_english(sentences: Sequence[str], languages: Sequence[str]) -> bool:
    if any(language.lower().partition("-")[0] not in ("en", "") for language in languages):
        return False
    # A table may not say, and a model may answer in another language than it was asked in.
    others = sum(not text.isascii() and len(_NOT_ENGLISH.findall(text)) > 1 for text in sentences)
    return others <= len(sentences) / 20


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors = np.nan_to_num(vectors.astype(np.float32), posinf=0, neginf=0)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))
