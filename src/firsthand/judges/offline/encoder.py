"""A DeBERTa-v3 encoder with a fitted adapter, in 8-bit integers on ONNX Runtime.

The graph, which training/graph.py makes, is one layer with no weights. This module prepares each layer's.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from scipy.special import ndtr
from tokenizers import Tokenizer

from firsthand.errors import FirsthandError
from firsthand.judges.offline.parameters import ENCODERS, GRAPH
from firsthand.judges.offline.passages import Tokenize
from firsthand.judges.rounding import rounded, turned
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


class Encoder:
    def __init__(self, language: str, adapter: Mapping[str, np.ndarray]) -> None:
        self._stored: Any = safe_open(fetch(language, "model.safetensors"), framework="numpy")
        # Two thirds of the file. It stays on disk, so only the rows in use take memory.
        self._words = self._stored.get_slice("deberta.embeddings.word_embeddings.weight")  # type: ignore[no-untyped-call]
        self._pooler = self._tensor("pooler.dense.weight"), self._tensor("pooler.dense.bias")
        places = self._norm(self._tensor("encoder.rel_embeddings.weight"), "encoder")
        self._layers = [
            open_session(GRAPH, dict(self._weights(layer, adapter, places)), reuse_memory=True)
            for layer in range(LAYERS)
        ]

    def run(self, tokens: Sequence[int]) -> tuple[np.ndarray, list[np.ndarray]]:
        """The tokens' last states, and the activations of the feed-forward units in each of `UNIT_LAYERS`."""
        words = np.concatenate([self._words[token : token + 1] for token in tokens], dtype=np.float32)
        states, units = self._norm(words, "embeddings"), []
        for layer, session in enumerate(self._layers):
            states, raised = session.run(None, {"states": states})
            if layer in UNIT_LAYERS:
                units.append(raised)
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

    def _norm(self, rows: np.ndarray, name: str) -> np.ndarray:
        rows = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + 1e-7)
        return np.asarray(
            rows * self._tensor(f"{name}.LayerNorm.weight") + self._tensor(f"{name}.LayerNorm.bias")
        )

    def _weights(
        self, layer: int, adapter: Mapping[str, np.ndarray], places: np.ndarray
    ) -> Iterator[tuple[str, np.ndarray]]:
        for norm, part in product(("attention.output", "output"), ("weight", "bias")):
            yield f"{norm}.LayerNorm.{part}", self._tensor(f"encoder.layer.{layer}.{norm}.LayerNorm.{part}")
        weights, biases = {}, {}
        for part, name in PROJECTIONS.items():
            scale = SCALE if part == "query" else 1
            weight = self._tensor(f"encoder.layer.{layer}.{name}.weight") * scale
            bias = self._tensor(f"encoder.layer.{layer}.{name}.bias") * scale
            if part in ("query", "key"):
                # Positions are projected without the adapter.
                table = turned(places @ weight.T + bias)[buckets()[:: 1 if part == "query" else -1]]
                whole, steps = rounded(table.reshape(len(table), HEADS, -1).swapaxes(0, 1))
                yield f"{part}.places", whole
                yield f"{part}.steps", steps[:, None].copy()
            if f"{layer}.{part}.in" in adapter:
                outward, inward = (
                    adapter[f"{layer}.{part}.{end}"].astype(np.float32) for end in ("out", "in")
                )
                weight += outward * scale @ inward
            if part in JOINED["attend"]:
                # Their outputs are rounded too, and turning them here costs nothing later.
                weight, bias = turned(weight.T).T, turned(bias)
            weights[part], biases[part] = weight, bias
        for name, parts in JOINED.items():
            whole, steps = rounded(turned(np.concatenate([weights[part] for part in parts])))
            yield f"{name}.weight", whole
            yield f"{name}.steps", steps
            yield f"{name}.bias", np.concatenate([biases[part] for part in parts])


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
