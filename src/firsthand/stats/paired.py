"""The same people measured twice. Every change is `after` less `before`, and every test is two-sided."""

from dataclasses import dataclass
from math import erfc, sqrt
from statistics import NormalDist
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from firsthand.stats.intervals import Estimate, t_quantile

WilcoxonMethod = Literal["exact", "normal", "normal_corrected"]
# With more people who changed than this, the normal approximation is used.
EXACT_UP_TO = 100
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class TTest:
    difference: Estimate
    t: float
    degrees: float
    p: float


@dataclass(frozen=True, slots=True)
class SignedRank:
    # The sum of the ranks of the rises, among the `changed` people whose change is not zero.
    w: float
    changed: int
    p: float
    method: WilcoxonMethod


def changes(before: ArrayLike, after: ArrayLike) -> np.ndarray:
    """Rounded, so that 7/3 - 2 and 10/3 - 3 are the tie that they should be."""
    return np.asarray(np.subtract(after, before, dtype=float).round(9))


def t_test(difference: float, error: float, degrees: float) -> TTest:
    from scipy.special import stdtr

    t, half = difference / error, t_quantile(degrees) * error
    p = 2 * float(stdtr(degrees, -abs(t)))
    return TTest(Estimate(difference, difference - half, difference + half), t, degrees, p)


def paired_t(before: ArrayLike, after: ArrayLike) -> TTest | None:
    """None unless the changes vary."""
    change = changes(before, after)
    if len(change) < 2 or not np.ptp(change):
        return None
    return t_test(float(change.mean()), float(change.std(ddof=1)) / sqrt(len(change)), len(change) - 1)


def wilcoxon(before: ArrayLike, after: ArrayLike, method: WilcoxonMethod | None = None) -> SignedRank | None:
    """Zero changes are dropped and ties share their mean rank. None if nobody changed."""
    change = changes(before, after)
    change = change[change != 0]
    if not len(change):
        return None
    method = method or ("exact" if len(change) <= EXACT_UP_TO else "normal_corrected")
    # By hand, since importing scipy.stats takes longer than the rest of a study's analysis.
    _, place, ties = np.unique(np.abs(change), return_inverse=True, return_counts=True)
    ranks = (np.cumsum(ties) - (ties - 1) / 2)[place]
    w = float(ranks[change > 0].sum())
    if method == "exact":
        p = _exact_p(ranks, w)
    else:
        distance = max(0.0, abs(w - ranks.sum() / 2) - (0.5 if method == "normal_corrected" else 0))
        p = erfc(distance / sqrt(ranks @ ranks / 2))
    return SignedRank(w, len(change), p, method)


def _exact_p(ranks: np.ndarray, w: float) -> float:
    """Over every assignment of signs. SciPy's exact test assumes no ties, and scores have many."""
    doubled = np.rint(2 * ranks).astype(int)
    chance = np.eye(1, doubled.sum() + 1)[0]
    for rank in doubled:
        chance = (chance + np.roll(chance, rank)) / 2
    nearer_end = min(round(2 * w), doubled.sum() - round(2 * w))
    return min(1.0, 2 * float(chance[: nearer_end + 1].sum()))


def dz(before: ArrayLike, after: ArrayLike) -> Estimate | None:
    """The mean change over the standard deviation of the changes, with the noncentral t interval."""
    test = paired_t(before, after)
    if test is None:
        return None
    root = sqrt(test.degrees + 1)
    low, high = (_noncentrality(test.t, test.degrees, below) / root for below in (0.975, 0.025))
    return Estimate(test.t / root, low, high)


def _noncentrality(t: float, degrees: float, below: float) -> float:
    """The value at which this share of the noncentral t distribution lies below `t`."""
    from scipy.optimize import brentq
    from scipy.special import chdtri, ndtr

    # A mean over quantiles of the denominator. SciPy's own function returns NaN far out in the tails.
    scales = np.sqrt(chdtri(degrees, (np.arange(2000) + 0.5) / 2000) / degrees)
    reach = 4 * abs(t) + 10
    return float(brentq(lambda centre: ndtr(t * scales - centre).mean() - below, -reach, reach))


def dav(before: ArrayLike, after: ArrayLike) -> Estimate | None:
    """The mean change over the root of the mean of the two variances, with Bonett's (2008) interval."""
    if paired_t(before, after) is None:
        return None
    change = changes(before, after)
    (first, shared), (_, second) = np.cov(np.asarray(before, dtype=float), np.asarray(after, dtype=float))
    pooled, degrees = (first + second) / 2, len(change) - 1
    value = float(change.mean()) / sqrt(pooled)
    variance = value**2 * (first**2 + second**2 + 2 * shared**2) / (8 * degrees * pooled**2)
    half = _Z * sqrt(variance + change.var(ddof=1) / (pooled * degrees))
    return Estimate(value, value - half, value + half)
