"""Means of one group of people, and of two."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from firsthand.stats.intervals import Estimate, t_quantile
from firsthand.stats.paired import TTest, t_test


@dataclass(frozen=True, slots=True)
class Mean:
    people: int
    value: float
    # None for one person.
    sd: float | None

    @property
    def interval(self) -> Estimate | None:
        if self.sd is None:
            return None
        half = t_quantile(self.people - 1) * self.sd / sqrt(self.people)
        return Estimate(self.value, self.value - half, self.value + half)


def mean_of(values: ArrayLike) -> Mean | None:
    given = np.asarray(values, dtype=float)
    if not len(given):
        return None
    sd = round(float(given.std(ddof=1)), 12) if len(given) > 1 else None
    return Mean(len(given), float(given.mean()), sd)


def welch(first: Mean | None, second: Mean | None) -> TTest | None:
    """The first mean less the second. None unless each side has two people and one side varies."""
    if not first or not second or first.sd is None or second.sd is None or not (first.sd or second.sd):
        return None
    one, other = first.sd**2 / first.people, second.sd**2 / second.people
    degrees = (one + other) ** 2 / (one**2 / (first.people - 1) + other**2 / (second.people - 1))
    return t_test(first.value - second.value, sqrt(one + other), degrees)
