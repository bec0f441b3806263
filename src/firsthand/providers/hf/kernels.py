"""Faster linear layers and attention for x86 processors. benchmarks/README.md says what each gains."""

import ctypes
import mmap
import platform
import sys
from collections import Counter
from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface

# Only plain attention and feed-forward layers are packed: some others have their weights read directly.
_PROJECTIONS = ("q", "k", "v", "o", "qkv", "gate", "up", "gate_up", "down")
_PLAIN_LAYERS = (*(f"{name}_proj" for name in _PROJECTIONS), "lm_head")
_ATTENTION = "firsthand"


def suit(network: Any) -> bool:
    """Whether oneDNN can run this model. Its operators are not public, so they are tried first."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not is_x86 or network.device.type != "cpu" or network.dtype == torch.float16:
        return False
    # Small whole numbers, whose products and sums are exact in bfloat16 too.
    numbers = (torch.arange(960) % 7 - 3).to(network.dtype)
    linear, inputs = torch.nn.Linear(24, 40, bias=False), numbers[:144].view(2, 3, 24)
    linear.weight = torch.nn.Parameter(numbers.view(40, 24), requires_grad=False)
    try:
        return bool(torch.equal(_PackedLinear(linear)(inputs), linear(inputs)))
    except (AttributeError, RuntimeError):
        return False


class _PackedLinear(torch.nn.Module):  # type: ignore[misc]
    """A linear layer on oneDNN, as torch.compile would make it, without needing a compiler."""

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), 64)
        self.bias = linear.bias
        self.in_features, self.out_features = linear.in_features, linear.out_features

    def forward(self, inputs: Any) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")


def pack_linear_layers(network: Any) -> None:
    """Put the weights in the order that oneDNN reads, which torch would otherwise do at every call."""
    users = Counter(weight.data_ptr() for _, weight in network.named_parameters(remove_duplicate=False))
    for parent in network.modules():
        for name in _PLAIN_LAYERS:
            linear: Any = getattr(parent, name, None)
            if type(linear) is not torch.nn.Linear:
                continue
            is_shared = users[linear.weight.data_ptr()] > 1
            # A weight that the embeddings share would be held twice, which only a small model can afford.
            if not is_shared or network.dtype == torch.float32:
                setattr(parent, name, _PackedLinear(linear))
            if not is_shared:
                _discard(linear.weight)


def _discard(weight: Any) -> None:
    """Give back the memory of a weight that nothing will read again.

    Weights are views of one mapped file, whose pages stay in memory for as long as any of them is in use.
    """
    if sys.platform == "linux" and weight.is_contiguous():
        # Whole pages only, since the first and the last may hold a neighbour's numbers.
        skipped = -weight.data_ptr() % mmap.PAGESIZE
        length = max(0, weight.nbytes - skipped) // mmap.PAGESIZE * mmap.PAGESIZE
        start = ctypes.c_void_p(weight.data_ptr() + skipped)
        ctypes.CDLL(None).madvise(start, ctypes.c_size_t(length), mmap.MADV_DONTNEED)


def use_matrix_attention(network: Any) -> bool:
    """Replace torch's fused attention, which is slow in bfloat16, if this model uses it."""
    if network.dtype != torch.bfloat16 or network.get_correct_attn_implementation(None) != "sdpa":
        return False
    AttentionInterface.register(_ATTENTION, _attend)
    AttentionMaskInterface.register(_ATTENTION, AttentionMaskInterface()["sdpa"])
    network.set_attn_implementation(_ATTENTION)
    return True


def _attend(module: Any, query: Any, keys: Any, values: Any, attention_mask: Any, **given: Any) -> Any:
    """Attention as two matrix products, in which the heads that share keys are taken together."""
    # The masks of our caches are numbers to add. Those of transformers are true or false, or absent.
    if attention_mask is None or attention_mask.dtype == torch.bool:
        return AttentionInterface()["sdpa"](module, query, keys, values, attention_mask, **given)
    rows, heads, tokens, width = query.shape
    scores = query.reshape(rows, keys.shape[1], -1, width) @ keys.transpose(2, 3)
    by_head = scores.view(rows, heads, tokens, -1)
    torch.add(attention_mask, by_head, alpha=given.get("scaling") or width**-0.5, out=by_head)
    mixed = scores.softmax(-1) @ values
    return mixed.view(rows, heads, tokens, -1).transpose(1, 2).contiguous(), None
