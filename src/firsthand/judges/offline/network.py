"""A DeBERTa-v3 encoder that reads packed passages, with low-rank adapters.

transformers' own class pads every row and projects all 512 relative positions again for each batch. This one
is about twice as fast on a CPU, and what it reads in one passage never depends on the others.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from firsthand.judges.offline import eight_bit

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
_SCALE = 1 / math.sqrt(3 * WIDTH / HEADS)


def fastest_dtype() -> torch.dtype:
    """bfloat16 is three times as fast as float32 on a CPU that has its instructions, and slower elsewhere."""
    return torch.bfloat16 if eight_bit.cpu_has("avx512_bf16") else torch.float32


class Network:
    def __init__(self, checkpoint: Path, dtype: torch.dtype) -> None:
        self.dtype = dtype
        stored = {name.removeprefix("deberta."): value for name, value in load_file(checkpoint).items()}
        # Two thirds of the checkpoint. It stays mapped from the file, so only the rows in use take memory.
        self._words = stored.pop("embeddings.word_embeddings.weight")
        self.weights = {
            name: value.to(torch.float32 if "LayerNorm" in name or "encoder.layer" not in name else dtype)
            for name, value in stored.items()
        }
        # "LAYER.PROJECTION.in" and ".out" while they are being fitted; `merge` folds fitted ones in.
        self.adapter: dict[str, Tensor] = {}
        self._eight_bit: dict[str, eight_bit.Projection] = {}
        # Positions are projected once, and without the adapter.
        positions = self._norm(self.weights["encoder.rel_embeddings.weight"], "encoder")[_buckets()]
        self._positions = [
            [
                _by_head(self._project(positions, layer, "query")),
                _by_head(self._project(positions, layer, "key")).flip(1),
            ]
            for layer in range(LAYERS)
        ]

    def merge(self, adapter: Mapping[str, Tensor]) -> None:
        """Fold a fitted adapter in. After this the network can only read."""
        for layer, part in product(range(LAYERS), PROJECTIONS):
            key, name = f"{layer}.{part}", f"encoder.layer.{layer}.{PROJECTIONS[part]}"
            weight = self.weights.pop(f"{name}.weight")
            if f"{key}.in" in adapter:
                change = adapter[f"{key}.out"].float() @ adapter[f"{key}.in"].float()
                weight = (weight.float() + change).to(self.dtype)
            if self.dtype == torch.float32 and eight_bit.works_here():
                self._eight_bit[name] = eight_bit.Projection(weight, self.weights[f"{name}.bias"])
            else:
                self.weights[f"{name}.weight"] = weight

    def embed(self, passages: Sequence[Sequence[int]]) -> Tensor:
        tokens = torch.tensor([token for passage in passages for token in passage])
        return self._norm(self._words[tokens].float(), "embeddings")

    def run(self, states: Tensor, lengths: Sequence[int]) -> tuple[Tensor, list[Tensor]]:
        """Read the tokens of several passages, laid end to end.

        Gives their last states, and the activations of the feed-forward units in each of `UNIT_LAYERS`.
        """
        units = []
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            narrow = states.to(self.dtype)
            parts = [self._project(narrow, layer, part).split(lengths) for part in ("query", "key", "value")]
            attended = torch.cat([self._attend(layer, *passage) for passage in zip(*parts, strict=True)])
            states = self._norm(states + self._project(attended, layer, "mix"), f"{name}.attention.output")
            raised = self._project(states, layer, "up")
            states = self._norm(states + self._project(raised, layer, "down"), f"{name}.output")
            if layer in UNIT_LAYERS:
                units.append(raised)
        return states, units

    def pool(self, first_tokens: Tensor) -> Tensor:
        """The vector that the checkpoint's own entailment classifier reads."""
        weight, bias = self.weights["pooler.dense.weight"], self.weights["pooler.dense.bias"]
        return functional.gelu(functional.linear(first_tokens, weight, bias))

    def _attend(self, layer: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        length = len(query)
        query, key, value = _by_head(query), _by_head(key), _by_head(value)
        span = slice(MAX_TOKENS - length, MAX_TOKENS + length - 1)
        position_query, position_key = (table[:, span] for table in self._positions[layer])
        scores = (query @ key.mT).float()
        scores += _by_distance(query @ position_key.mT)
        scores += _by_distance(key @ position_query.mT).mT
        shares = (scores * _SCALE).softmax(-1).to(self.dtype)
        return (shares @ value).transpose(0, 1).reshape(length, WIDTH)

    def _project(self, states: Tensor, layer: int, part: str) -> Tensor:
        """A projection, and after "up" its activation."""
        name = f"encoder.layer.{layer}.{PROJECTIONS[part]}"
        states = states.to(self.dtype)
        if name in self._eight_bit:
            result = self._eight_bit[name](states)
        else:
            result = functional.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        if f"{layer}.{part}.in" in self.adapter:
            inward, outward = (self.adapter[f"{layer}.{part}.{end}"].to(self.dtype) for end in ("in", "out"))
            result = torch.addmm(result, states @ inward.T, outward.T)
        return functional.gelu(result) if part == "up" else result

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[f"{name}.LayerNorm.weight"], self.weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(states, (WIDTH,), weight, bias, eps=1e-7)


def _by_distance(scores: Tensor) -> Tensor:
    """From each token's score for every distance to its score for every other token, without copying."""
    length = scores.shape[1]
    if length == 1:
        return scores
    return scores.flatten(1)[:, length - 1 : -1].view(HEADS, length, -1)[:, :, :length]


def _by_head(states: Tensor) -> Tensor:
    return states.view(len(states), HEADS, -1).transpose(0, 1).contiguous()


def _buckets() -> Tensor:
    """The row of the position table for each distance: its own up to 128, then shared on a log scale."""
    distance = torch.arange(1 - MAX_TOKENS, MAX_TOKENS)
    far = torch.ceil(torch.log(distance.abs().clamp(min=128) / 128) / math.log(511 / 128) * 127) + 128
    return torch.where(distance.abs() <= 128, distance, far.long() * distance.sign()) + 256
