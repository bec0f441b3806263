"""The published encoder with its fitted adapter, in 8-bit integers on ONNX Runtime.

The graph, which training/crisis/graph.py makes, holds no weights. They are prepared here as it loads.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from firsthand.judges.rounding import rounded, turned
from firsthand.judges.runtime import open_session

# The adapter means nothing on other weights, so the encoder is pinned to a commit.
NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WEIGHTS = "model.safetensors"
VOCABULARY = "sentencepiece.bpe.model"
WORDS = "embeddings.word_embeddings.weight"
# Of its twelve. The last keeps little but what tells paraphrases apart.
LAYERS = 11
PROJECTIONS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
# The projections that read the same states are done as one.
JOINED = {"attend": ("query", "key", "value"), "mix": ("mix",), "up": ("up",), "down": ("down",)}
GRAPH = Path(__file__).with_name("fitted") / "encoder.onnx"
_START, _END, _UNKNOWN = 0, 2, 3


def fetch(file: str) -> str:
    """The path of one of the encoder's files. One that is on disk already causes no request."""
    found = try_to_load_from_cache(NAME, file, revision=REVISION)
    return found if isinstance(found, str) else hf_hub_download(NAME, file, revision=REVISION)


class Tokenizer:
    def __init__(self) -> None:
        self._pieces = SentencePieceProcessor(model_file=fetch(VOCABULARY))

    def __call__(self, passage: str) -> list[int]:
        # The encoder numbers its pieces from one higher than SentencePiece does.
        pieces = self._pieces.encode(passage)
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]


class Encoder:
    def __init__(self, adapter: Mapping[str, np.ndarray]) -> None:
        self._tokenize = Tokenizer()
        stored = safe_open(fetch(WEIGHTS), framework="numpy")
        # Four fifths of the file. It stays on disk, so only the rows in use take memory.
        self._words = stored.get_slice(WORDS)  # type: ignore[no-untyped-call]
        self._session = open_session(GRAPH, dict(weights_with(adapter)), reuse_memory=True)

    def score(self, passage: str) -> float:
        """The log-odds that the passage tells of a crisis."""
        words = np.concatenate([self._words[token : token + 1] for token in self._tokenize(passage)])
        return float(self._session.run(None, {"words": words[None]})[0].item())


def weights_with(adapter: Mapping[str, np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
    """What the graph needs, by name."""
    fitted = {name: each.astype(np.float32) for name, each in adapter.items()}
    yield from ((name, fitted[name]) for name in ("top.weight", "top.bias"))
    with safe_open(fetch(WEIGHTS), framework="numpy") as stored:
        read = stored.get_tensor
        places, kinds = (read(f"embeddings.{each}_embeddings.weight") for each in ("position", "token_type"))
        yield "places", places + kinds[0]
        norms = ["embeddings"]
        for layer in range(LAYERS):
            names = {part: f"encoder.layer.{layer}.{name}" for part, name in PROJECTIONS.items()}
            norms += [names[part].removesuffix(".dense") for part in ("mix", "down")]
            weights = {part: read(f"{name}.weight") for part, name in names.items()}
            for part, weight in weights.items():
                if f"{layer}.{part}.in" in fitted:
                    weight += fitted[f"{layer}.{part}.out"] @ fitted[f"{layer}.{part}.in"]
            for name, parts in JOINED.items():
                whole, steps = rounded(turned(np.concatenate([weights[part] for part in parts])))
                yield f"{layer}.{name}.weight", whole
                yield f"{layer}.{name}.steps", steps
                yield f"{layer}.{name}.bias", np.concatenate([read(f"{names[part]}.bias") for part in parts])
        for name in (f"{norm}.LayerNorm.{part}" for norm in norms for part in ("weight", "bias")):
            yield name, read(name)
