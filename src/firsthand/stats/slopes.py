"""A trend in repeated measurements of the same people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from firsthand.stats.paired import TTest, t_test


@dataclass(frozen=True, slots=True)
class Slope:
    people: int
    readings: int
    value: float
    # None for fewer than three people, or if all have the same slope.
    test: TTest | None


def within_person_slope(series: Iterable[Sequence[tuple[float, float]]]) -> Slope | None:
    """Least squares over each person's (x, y) readings, with an intercept for each person.

    People who are more distressed throughout also stop sooner, which would flatten or reverse a slope across
    people. The error comes from leaving out one person at a time, since one person's readings are alike.
    """
    sums, readings = [], 0
    for own in series:
        if len({x for x, _ in own}) > 1:
            x, y = (np.array(own, dtype=float) - np.mean(own, axis=0)).T
            sums.append((x @ y, x @ x))
            readings += len(own)
    if not sums:
        return None
    products, squares = np.array(sums).T
    people, value = len(sums), float(products.sum() / squares.sum())
    if people < 3:
        return Slope(people, readings, value, None)
    without_each = (products.sum() - products) / (squares.sum() - squares)
    error = sqrt((people - 1) * float(without_each.var()))
    return Slope(people, readings, value, t_test(value, error, people - 1) if error > 1e-12 else None)
