"""The DeBERTa-v3 encoder in torch, for fitting low-rank adapters.

transformers' own class pads every row and projects all 512 relative positions again for each batch. This one
is about twice as fast on a CPU.
"""

from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from firsthand.judges.offline.encoder import (
    HEADS,
    LAYERS,
    MAX_TOKENS,
    PROJECTIONS,
    SCALE,
    WIDTH,
    buckets,
    fetch,
)
from firsthand.judges.offline.passages import Passage


def fastest_dtype() -> torch.dtype:
    """bfloat16 is three times as fast as float32 on a CPU that has its instructions, and slower elsewhere."""
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class Network:
    def __init__(self, language: str, dtype: torch.dtype | None = None) -> None:
        self.dtype = dtype = dtype or fastest_dtype()
        checkpoint = fetch(language, "model.safetensors")
        stored = {name.removeprefix("deberta."): value for name, value in load_file(checkpoint).items()}
        # Two thirds of the checkpoint. It stays mapped from the file, so only the rows in use take memory.
        self._words = stored.pop("embeddings.word_embeddings.weight")
        self.weights = {
            name: value.to(torch.float32 if "LayerNorm" in name or "encoder.layer" not in name else dtype)
            for name, value in stored.items()
        }
        # "LAYER.PROJECTION.in" and ".out".
        self.adapter: dict[str, Tensor] = {}
        # Positions are projected once, and without the adapter.
        positions = self._norm(self.weights["encoder.rel_embeddings.weight"], "encoder")[buckets()]
        self._positions = [
            [
                _by_head(self._project(positions, layer, "query")),
                _by_head(self._project(positions, layer, "key")).flip(1),
            ]
            for layer in range(LAYERS)
        ]

    def sentence_vectors(self, passages: Sequence[Passage]) -> list[Tensor]:
        """For each passage a row a sentence: the whole passage's vector, and then the sentence's own."""
        lengths = [len(passage.tokens) for passage in passages]
        states = self.run(self.embed([passage.tokens for passage in passages]), lengths)
        vectors = []
        for passage, own in zip(passages, states.split(lengths), strict=True):
            sentences = torch.stack([own[start:end].mean(0) for _, start, end in passage.spans])
            vectors.append(torch.cat([self.pool(own[0]).expand_as(sentences), sentences], 1))
        return vectors

    def embed(self, passages: Sequence[Sequence[int]]) -> Tensor:
        tokens = torch.tensor([token for passage in passages for token in passage])
        return self._norm(self._words[tokens].float(), "embeddings")

    def run(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        """The last states of the tokens of several passages, laid end to end."""
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            narrow = states.to(self.dtype)
            parts = [self._project(narrow, layer, part).split(lengths) for part in ("query", "key", "value")]
            attended = torch.cat([self._attend(layer, *passage) for passage in zip(*parts, strict=True)])
            states = self._norm(states + self._project(attended, layer, "mix"), f"{name}.attention.output")
            raised = self._project(states, layer, "up")
            states = self._norm(states + self._project(raised, layer, "down"), f"{name}.output")
        return states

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
        shares = (scores * SCALE).softmax(-1).to(self.dtype)
        return (shares @ value).transpose(0, 1).reshape(length, WIDTH)

    def _project(self, states: Tensor, layer: int, part: str) -> Tensor:
        """A projection, and after "up" its activation."""
        name = f"encoder.layer.{layer}.{PROJECTIONS[part]}"
        states = states.to(self.dtype)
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
