"""The published encoder with its fitted adapter, on ONNX Runtime."""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from firsthand.judges.runtime import open_session

# The adapter means nothing on other weights, so the encoder is pinned to a commit.
NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WEIGHTS = "model.safetensors"
VOCABULARY = "sentencepiece.bpe.model"
WORDS = "embeddings.word_embeddings.weight"
# Of its twelve. The last keeps little but what tells paraphrases apart.
LAYERS = 11
_START, _END, _UNKNOWN = 0, 2, 3


def fetch(file: str) -> str:
    """The path of one of the encoder's files. One that is on disk already causes no request."""
    found = try_to_load_from_cache(NAME, file, revision=REVISION)
    return found if isinstance(found, str) else hf_hub_download(NAME, file, revision=REVISION)


def is_layer(name: str) -> bool:
    """Whether the graph takes this tensor from the published weights."""
    parts = ("embeddings.", *(f"encoder.layer.{layer}." for layer in range(LAYERS)))
    return name != WORDS and name.startswith(parts) and name.endswith((".weight", ".bias"))


class Tokenizer:
    def __init__(self) -> None:
        self._pieces = SentencePieceProcessor(model_file=fetch(VOCABULARY))

    def __call__(self, passage: str) -> list[int]:
        # The encoder numbers its pieces from one higher than SentencePiece does.
        pieces = self._pieces.encode(passage)
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]


class Encoder:
    def __init__(self, graph: Path) -> None:
        self._tokenize = Tokenizer()
        stored = safe_open(fetch(WEIGHTS), framework="numpy")
        # Four fifths of the file. It stays on disk, so only the rows in use take memory.
        self._words = stored.get_slice(WORDS)  # type: ignore[no-untyped-call]
        self._session = open_session(graph, _layers())

    def score(self, passage: str) -> float:
        """The log-odds that the passage tells of a crisis."""
        words = np.concatenate([self._words[token : token + 1] for token in self._tokenize(passage)])
        return float(self._session.run(None, {"words": words[None]})[0].item())


def _layers() -> dict[str, np.ndarray]:
    with safe_open(fetch(WEIGHTS), framework="numpy") as stored:
        return {name: stored.get_tensor(name) for name in filter(is_layer, stored.keys())}
