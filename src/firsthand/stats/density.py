"""DBSCAN in one bit a pair.

scikit-learn keeps each point's neighbours as a list of indices, which is 64 times as much when most points
are alike: 7 GB for 30,000 sentences, against 113 MB here.
"""

import numpy as np

NOISE = -1

_ROWS_AT_ONCE = 256


def dbscan(vectors: np.ndarray, weights: np.ndarray, eps: float, minimum: int) -> np.ndarray:
    """The cluster of each unit vector under cosine distance, numbered as scikit-learn numbers them.

    A weight, which is at least 1, says how many samples a vector stands for.
    """
    size = len(vectors)
    near = np.empty((size, (size + 7) // 8), np.uint8)
    # Nearness is mutual, so each pair is compared once. The rows come in eights, to fill whole bytes.
    for start in range(0, size, _ROWS_AT_ONCE):
        end = start + _ROWS_AT_ONCE
        close = vectors[start:end] @ vectors[:end].T >= 1 - eps
        near[start:end, : end // 8] = np.packbits(close, axis=1)
        near[:start, start // 8 : end // 8] = np.packbits(close[:, :start].T.copy(), axis=1)
    rows = (np.unpackbits(row, count=size).view(bool) for row in near)
    is_core = np.array([np.count_nonzero(row) >= minimum or weights[row].sum() >= minimum for row in rows])
    labels = np.full(size, NOISE)
    free = np.packbits(np.ones(size, bool))
    cluster = 0
    for seed in np.flatnonzero(is_core):
        if labels[seed] != NOISE:
            continue
        frontier = np.array([seed])
        while len(frontier):
            reached = np.bitwise_or.reduce(near[frontier]) & free
            free &= ~reached
            members = np.flatnonzero(np.unpackbits(reached))
            labels[members] = cluster
            frontier = members[is_core[members]]
        cluster += 1
    return labels
