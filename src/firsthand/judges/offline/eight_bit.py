"""A projection in 8-bit integers, which is twice as fast as float32 on an x86 CPU."""

from collections.abc import Mapping
from functools import cache

import torch
from scipy.linalg import hadamard
from torch import Tensor

_BLOCK = 32
# A few of DeBERTa's activations are far larger than the rest, and would leave those no digits. Turning both
# sides of the product by one orthogonal matrix spreads them out and changes no result.
_TURN = torch.tensor(hadamard(_BLOCK) / _BLOCK**0.5, dtype=torch.float32)
# AVX2 adds pairs of products in 16 bits, which weights of more than 7 bits could overflow.
_LARGEST_WEIGHT = 63
_LARGEST_STATE = 127
_ZERO = 128
# A cast drops the fraction, so a half is added first.
_ROUNDING = torch.tensor(_ZERO + 0.5, dtype=torch.float32)


def cpu_has(instructions: str) -> bool:
    capabilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get(instructions))


@cache
def works_here() -> bool:
    """torch does not promise to keep these operators, so they are tried on a sum whose answer is known."""
    if not cpu_has("avx2"):
        return False
    weight = torch.eye(_BLOCK) - 0.5
    try:
        found = Projection(weight, weight[0])(weight)
    except (AttributeError, RuntimeError):
        return False
    return bool(torch.allclose(found, weight @ weight.T + weight[0], atol=0.2))


class Projection:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        turned, largest = _turned(weight)
        steps = largest / _LARGEST_WEIGHT
        self._packed = torch.ops.onednn.qlinear_prepack((turned / steps).round().to(torch.int8), None)
        self._steps = steps.flatten()
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = bias

    def __call__(self, states: Tensor) -> Tensor:
        # Each token has its own step, so that no passage's result depends on another's.
        turned, largest = _turned(states)
        steps = largest / _LARGEST_STATE
        whole = torch.addcdiv(_ROUNDING, turned, steps, out=turned).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, _ZERO, self._packed, self._steps, self._zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        )  # fmt: skip
        return torch.addcmul(self._bias, sums, steps, out=sums)


def _turned(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The rows after the turn, and the largest size in each."""
    turned = (rows.reshape(-1, _BLOCK) @ _TURN).view(rows.shape)
    largest = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True))
    return turned, largest.clamp(min=1e-12)
