"""Correcting for many tests."""

from collections.abc import Sequence


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's adjusted p-values, in the order given. None is a test not made, and does not count."""
    # statsmodels has this too, but runs the garbage collector on every call.
    made = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(made):
        adjusted[index] = highest = min(1.0, max(highest, (len(made) - rank) * p))
    return adjusted
