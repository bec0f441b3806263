"""Preparing an encoder's weights for products in 8-bit integers."""

from functools import reduce

import numpy as np

# A few of an encoder's activations are far larger than the rest, and would leave those no digits. Turning
# both sides of a product by one orthogonal matrix (Hadamard's) spreads them out and changes no result.
TURN = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / np.sqrt(32)).astype(np.float32)
# AVX2 adds pairs of products in 16 bits, which weights of more than 7 bits could overflow.
_LARGEST_WEIGHT = 63


def turned(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows.reshape(-1, len(TURN)) @ TURN).reshape(rows.shape)


def rounded(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row as a column of whole numbers, and each one's step."""
    steps = np.abs(rows).max(-1).clip(min=1e-12) / _LARGEST_WEIGHT
    return np.rint(rows / steps[..., None]).astype(np.int8).swapaxes(-1, -2).copy(), steps
