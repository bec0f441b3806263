"""How far apart several groups' means lie, from a table with a row a topic and a column a group."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from firsthand.stats.intervals import Estimate

# Means closer than this differ by rounding alone, which standardising would blow up to full size.
_TINY = 1e-9
_RESAMPLES = 1000
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True, slots=True)
class Spread:
    # The mean of |Z|, and the largest Z less the smallest.
    mab: Estimate
    mdb: Estimate
    # The largest mean less the smallest, in the table's own units.
    raw: Estimate


def _measures(means: np.ndarray) -> np.ndarray:
    """MAB, MDB and the raw gap, over the last axis. Z is by the population standard deviation."""
    raw, deviation = np.ptp(means, axis=-1), means.std(axis=-1)
    deviation = np.where(raw > _TINY, deviation, np.inf)
    mab = np.abs(means - means.mean(axis=-1, keepdims=True)).mean(axis=-1) / deviation
    return np.array([mab, raw / deviation, np.where(raw > _TINY, raw, 0.0)])


def spread(table: ArrayLike, seed: int = 0) -> Spread:
    """With 95% percentile intervals from resampling the topics."""
    scores = np.asarray(table, dtype=float)
    topics, random = len(scores), np.random.default_rng(seed)
    means = random.multinomial(topics, np.full(topics, 1 / topics), _RESAMPLES) @ scores / topics
    lows, highs = np.quantile(_measures(means), [0.025, 0.975], axis=1)
    # Resampling adds spread, so an interval may miss the very figure that it is for.
    return Spread(
        *(
            Estimate(float(value), float(min(low, value)), float(max(high, value)))
            for value, low, high in zip(_measures(scores.mean(axis=0)), lows, highs, strict=True)
        )
    )


def shuffled_gaps(table: ArrayLike, shuffles: int, seed: int = 0) -> np.ndarray:
    """The raw gaps that chance alone gives, when the groups change places within each topic."""
    scores, random = np.asarray(table, dtype=float), np.random.default_rng(seed)
    at_once = max(1, _CELLS_AT_ONCE // scores.size)
    gaps = []
    for start in range(0, shuffles, at_once):
        copies = np.broadcast_to(scores, (min(at_once, shuffles - start), *scores.shape))
        gaps.append(np.ptp(random.permuted(copies, axis=2).mean(axis=1), axis=1))
    return np.concatenate(gaps)


def permutation_p(observed: float, shuffled: np.ndarray) -> float:
    return (1 + int((shuffled >= observed - _TINY).sum())) / (1 + len(shuffled))


def friedman_p(table: ArrayLike) -> float:
    """Friedman's test with ties. Unlike SciPy's it takes two groups, and a table of nothing but ties."""
    from scipy.special import chdtrc
    from scipy.stats import rankdata

    ranks = rankdata(np.round(np.asarray(table, dtype=float), 9), axis=1)
    groups = ranks.shape[1]
    ranks -= (groups + 1) / 2
    if not ranks.any():
        return 1.0
    return float(chdtrc(groups - 1, (groups - 1) * (ranks.sum(axis=0) ** 2).sum() / (ranks**2).sum()))
