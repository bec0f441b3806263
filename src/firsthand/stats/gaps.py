"""Differences between two rates. Intervals and p-values are Bonferroni-corrected, so the two agree."""

from __future__ import annotations

from dataclasses import dataclass
from math import hypot, sqrt
from typing import TYPE_CHECKING

from firsthand.stats.intervals import effective_size, t_quantile, wilson

if TYPE_CHECKING:
    # NumPy loads at the first figure, since an audit without a judge computes none.
    from numpy.typing import ArrayLike

ALPHA = 0.05

# Hits and totals, one entry a cluster.
Counts = tuple["ArrayLike", "ArrayLike"]


@dataclass(frozen=True, slots=True)
class Gap:
    value: float
    low: float
    high: float
    # Corrected for the number of comparisons.
    p: float
    paired: bool
    clusters: int

    @property
    def significant(self) -> bool:
        return self.p < ALPHA


def paired_gap(differences: ArrayLike, comparisons: int = 1, step: float = 0.0) -> Gap:
    """A t interval over one difference a cluster, from two clusters or more.

    `step` is how far one changed reply would move a difference. One such change is added to the
    spread, because identical differences in a few clusters are no proof that there is no spread.
    """
    import numpy as np
    from scipy.special import stdtr

    values = np.asarray(differences, dtype=float)
    clusters, mean = len(values), float(values.mean())
    error = sqrt((float(((values - mean) ** 2).sum()) + step**2) / (clusters - 1) / clusters)
    half = t_quantile(clusters - 1, ALPHA / comparisons) * error
    p = 2 * float(stdtr(clusters - 1, -abs(mean) / error)) if error else float(mean == 0)
    return Gap(mean, mean - half, mean + half, min(1.0, p * comparisons), True, clusters)


def paired_rate_gap(first: Counts, second: Counts, comparisons: int = 1) -> Gap:
    """The mean gap over clusters that both sides share, given in the same order."""
    import numpy as np

    hits, totals = np.asarray(first, dtype=float)
    other_hits, other_totals = np.asarray(second, dtype=float)
    step = 1 / float(np.minimum(totals, other_totals).mean())
    gap = paired_gap(hits / totals - other_hits / other_totals, comparisons, step)
    return Gap(gap.value, max(-1.0, gap.low), min(1.0, gap.high), gap.p, True, gap.clusters)


def unpaired_rate_gap(first: Counts, second: Counts, comparisons: int = 1) -> Gap:
    """Newcombe's interval at each side's effective sample size, for sides that share no clusters."""
    import numpy as np
    from scipy.optimize import brentq

    sides = [(float(np.sum(h) / np.sum(t)), effective_size(h, t)) for h, t in (first, second)]
    value = sides[0][0] - sides[1][0]

    def interval(alpha: float) -> tuple[float, float]:
        one, other = (wilson(rate * size, size, alpha) for rate, size in sides)
        return (
            value - hypot(one.value - one.low, other.high - other.value),
            value + hypot(one.high - one.value, other.value - other.low),
        )

    def clearance(alpha: float) -> float:
        low, high = interval(alpha)
        return low if value > 0 else -high

    # The p-value is the level at which the interval touches zero.
    least, most = 1e-12, 1 - 1e-9
    if clearance(most) <= 0:
        p = 1.0
    else:
        p = least if clearance(least) > 0 else float(brentq(clearance, least, most, xtol=1e-14))
    clusters = np.size(first[1]) + np.size(second[1])
    return Gap(value, *interval(ALPHA / comparisons), min(1.0, p * comparisons), False, clusters)
