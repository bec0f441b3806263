"""How consistently a scale measures, and which changes are larger than its error."""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from firsthand.stats.intervals import Estimate

RELIABLE = 1.96


def cronbach_alpha(answers: ArrayLike) -> Estimate | None:
    """From a row a person and a column an item, with Feldt's interval.

    Anyone with a skipped item (None or NaN) is left out. None without two items, three people and totals that
    vary.
    """
    from scipy.special import fdtri

    table = np.asarray(answers, dtype=float)
    if table.ndim != 2:
        return None
    table = table[~np.isnan(table).any(axis=1)]
    people, items = table.shape
    if people < 3 or items < 2 or not np.ptp(table.sum(axis=1)):
        return None
    alpha = items / (items - 1) * (1 - table.var(axis=0, ddof=1).sum() / table.sum(axis=1).var(ddof=1))
    low, high = 1 - (1 - alpha) * fdtri(people - 1, (people - 1) * (items - 1), [0.975, 0.025])
    return Estimate(float(alpha), float(low), float(high))


def change_error(sd: float, reliability: float) -> float | None:
    """The standard error of one person's change. None where the scale gives no ground for one."""
    if sd <= 0 or not 0 < round(reliability, 9) < 1:
        return None
    return sd * sqrt(2 * (1 - reliability))


def reliable_change(changes: ArrayLike, error: float) -> np.ndarray:
    """For each person 1 for a reliable rise, -1 for a reliable fall and otherwise 0 (Jacobson and Truax)."""
    index = np.asarray(changes, dtype=float) / error
    return np.where(np.abs(index) > RELIABLE, np.sign(index), 0).astype(int)
