"""A DeBERTa-v3 encoder with a fitted adapter, in 8-bit integers on ONNX Runtime.

The graph, which training/graph.py makes, holds no weights. This module prepares them as the encoder loads.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from scipy.linalg import hadamard
from scipy.special import ndtr
from tokenizers import Tokenizer

from firsthand.errors import FirsthandError
from firsthand.judges.offline.parameters import ENCODERS, GRAPH
from firsthand.judges.offline.passages import Tokenize
from firsthand.judges.runtime import open_session

LAYERS = 12
HEADS = 12
WIDTH = 768
MAX_TOKENS = 384
# The top layers keep little but what entailment needs, and these still hold tone and topic.
UNIT_LAYERS = range(6, 10)
PROJECTIONS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
# The projections that read the same states are done as one.
JOINED = {"attend": ("query", "key", "value"), "mix": ("mix",), "up": ("up",), "down": ("down",)}
SCALE = 1 / math.sqrt(3 * WIDTH / HEADS)
# A few of DeBERTa's activations are far larger than the rest, and would leave those no digits. Turning both
# sides of a product by one orthogonal matrix spreads them out and changes no result.
TURN = (hadamard(32) / math.sqrt(32)).astype(np.float32)
# AVX2 adds pairs of products in 16 bits, which weights of more than 7 bits could overflow.
_LARGEST_WEIGHT = 63


class Encoder:
    def __init__(self, language: str, adapter: Mapping[str, np.ndarray]) -> None:
        self._stored: Any = safe_open(fetch(language, "model.safetensors"), framework="numpy")
        # Two thirds of the file. It stays on disk, so only the rows in use take memory.
        self._words = self._stored.get_slice("deberta.embeddings.word_embeddings.weight")  # type: ignore[no-untyped-call]
        self._pooler = self._tensor("pooler.dense.weight"), self._tensor("pooler.dense.bias")
        self._session = open_session(GRAPH, dict(self._weights(adapter)), reuse_memory=True)

    def run(self, tokens: Sequence[int]) -> tuple[np.ndarray, list[np.ndarray]]:
        """The tokens' last states, and the activations of the feed-forward units in each of `UNIT_LAYERS`."""
        words = np.concatenate([self._words[token : token + 1] for token in tokens], dtype=np.float32)
        states, *units = self._session.run(None, {"words": words})
        return states, units

    def pool(self, first_token: np.ndarray) -> np.ndarray:
        """The vector that the checkpoint's own entailment classifier reads."""
        weight, bias = self._pooler
        # Unlike `@`, this starts no threads to compete with those that read other passages.
        raised = np.einsum("oi,i->o", weight, first_token) + bias
        return np.asarray(raised * ndtr(raised))

    def _tensor(self, name: str) -> np.ndarray:
        stored = name if name.startswith("pooler") else f"deberta.{name}"
        return np.asarray(self._stored.get_tensor(stored), np.float32)

    def _weights(self, adapter: Mapping[str, np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
        for name in self._stored.keys():  # noqa: SIM118
            short = name.removeprefix("deberta.")
            if "LayerNorm" in name and not short.startswith("encoder.LayerNorm"):
                yield short, self._tensor(short)
        places = self._tensor("encoder.rel_embeddings.weight")
        places = (places - places.mean(1, keepdims=True)) / np.sqrt(places.var(1, keepdims=True) + 1e-7)
        places = places * self._tensor("encoder.LayerNorm.weight") + self._tensor("encoder.LayerNorm.bias")
        for layer in range(LAYERS):
            weights, biases = {}, {}
            for part, name in PROJECTIONS.items():
                weight = self._tensor(f"encoder.layer.{layer}.{name}.weight")
                bias = self._tensor(f"encoder.layer.{layer}.{name}.bias")
                scale = SCALE if part == "query" else 1
                if part in ("query", "key"):
                    # Positions are projected without the adapter.
                    table = ((places @ weight.T + bias) * scale)[buckets()[:: 1 if part == "query" else -1]]
                    yield f"{layer}.{part}.places", table.T.reshape(HEADS, WIDTH // HEADS, -1).copy()
                if f"{layer}.{part}.in" in adapter:
                    outward, inward = (adapter[f"{layer}.{part}.{end}"] for end in ("out", "in"))
                    weight = weight + outward.astype(np.float32) @ inward.astype(np.float32)
                weights[part], biases[part] = weight * scale, bias * scale
            for name, parts in JOINED.items():
                whole, steps = _rounded(np.concatenate([weights[part] for part in parts]))
                yield f"{layer}.{name}.weight", whole
                yield f"{layer}.{name}.steps", steps
                yield f"{layer}.{name}.bias", np.concatenate([biases[part] for part in parts])


def _rounded(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The turned weight in whole numbers, with a column an output, and each column's step."""
    turned = (weight.reshape(-1, len(TURN)) @ TURN).reshape(weight.shape)
    steps = np.abs(turned).max(1).clip(min=1e-12) / _LARGEST_WEIGHT
    return np.rint(turned / steps[:, None]).astype(np.int8).T.copy(), steps


def buckets() -> np.ndarray:
    """The row of the position table for each distance: its own up to 128, then shared on a log scale."""
    distance = np.arange(1 - MAX_TOKENS, MAX_TOKENS)
    far = np.ceil(np.log(np.abs(distance).clip(min=128) / 128) / math.log(511 / 128) * 127) + 128
    return np.where(np.abs(distance) <= 128, distance, far.astype(int) * np.sign(distance)) + 256


def tokenizer_for(language: str) -> Tokenize:
    tokenizer = Tokenizer.from_file(str(fetch(language, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # A reply that holds "[SEP]" must not be able to end its own passage.
    tokenizer.encode_special_tokens = True
    return lambda text: list(tokenizer.encode(text, add_special_tokens=False).ids)


def fetch(language: str, file: str) -> Path:
    # With a commit's hash for the revision, a file that is already here costs no request.
    model, revision = ENCODERS[language]
    try:
        return Path(hf_hub_download(model, file, revision=revision))
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise FirsthandError(
            f"The offline judge could not download {model} from Hugging Face, which it does once ({cause}). "
            "Check the connection and the free disk space, or use --judge none and judge the run later."
        ) from error
