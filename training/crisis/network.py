"""The encoder in torch, with a low-rank adapter and a head to fit."""

from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from firsthand.judges.crisis.encoder import LAYERS, PROJECTIONS, WEIGHTS, WORDS, Tokenizer, fetch
from training.network import fastest_dtype

HEADS = 12
WIDTH = 384
RANK = 16
_ADAPTED = ("query", "value", "up", "down")


class Network:
    def __init__(self) -> None:
        self.tokenize = Tokenizer()
        self._dtype = fastest_dtype()
        self._weights = {
            name: value.to(self._dtype) if name.startswith("encoder.") and "LayerNorm" not in name else value
            for name, value in load_file(fetch(WEIGHTS)).items()
        }
        self.fitted = {"top.weight": torch.zeros(WIDTH), "top.bias": torch.zeros(1)}
        for layer in range(LAYERS):
            for part in _ADAPTED:
                rows, columns = self._weights[f"encoder.layer.{layer}.{PROJECTIONS[part]}.weight"].shape
                self.fitted[f"{layer}.{part}.in"] = torch.randn(RANK, columns) / columns**0.5
                self.fitted[f"{layer}.{part}.out"] = torch.zeros(rows, RANK)

    def scores(self, passages: Sequence[Sequence[int]], noise: float = 0.0) -> Tensor:
        """Log-odds for each passage: a soft maximum over its tokens, so that a few of them can decide."""
        states, real = self.states(passages, noise)
        each = (states @ self.fitted["top.weight"]).masked_fill(~real, -torch.inf)
        return each.logsumexp(1) - real.sum(1).log() + self.fitted["top.bias"]

    def states(self, passages: Sequence[Sequence[int]], noise: float = 0.0) -> tuple[Tensor, Tensor]:
        """Each token's last state, and which are not padding. Noise keeps a fit from learning by heart."""
        tokens = pad_sequence([torch.tensor(each) for each in passages], batch_first=True, padding_value=-1)
        real = tokens >= 0
        words = self._weights[WORDS][tokens]
        words = words + noise * words.std() * torch.randn_like(words)
        places = self._weights["embeddings.position_embeddings.weight"][: tokens.shape[1]]
        states = self._norm(
            words + places + self._weights["embeddings.token_type_embeddings.weight"][0], "embeddings"
        )
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self._project(self._attend(states, real, layer), layer, "mix")
            states = self._norm(states + attended, f"{name}.attention.output")
            raised = functional.gelu(self._project(states, layer, "up"))
            states = self._norm(states + self._project(raised, layer, "down"), f"{name}.output")
        return states, real

    def _attend(self, states: Tensor, real: Tensor, layer: int) -> Tensor:
        query, key, value = (
            self._project(states, layer, part).float().unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, real[:, None, None])
        return mixed.transpose(1, 2).flatten(2)

    def _project(self, states: Tensor, layer: int, part: str) -> Tensor:
        name = f"encoder.layer.{layer}.{PROJECTIONS[part]}"
        states = states.to(self._dtype)
        result = functional.linear(states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])
        if f"{layer}.{part}.in" not in self.fitted:
            return result
        inward, outward = (self.fitted[f"{layer}.{part}.{end}"].to(self._dtype) for end in ("in", "out"))
        return result + states @ inward.T @ outward.T

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(states, (WIDTH,), weight, bias, eps=1e-12)
