"""How far raters agree, and how far two kinds of rater differ."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations_with_replacement
from math import sqrt
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from firsthand.stats.intervals import Estimate, effective_size, t_quantile, wilson

Level = Literal["nominal", "ordinal", "interval", "ratio"]
# Each unit's values, from whoever rated it. None is a missing value.
Units = Iterable[Sequence[Hashable | None]]

MOST_VALUES = 50
_DRAWS, _AT_ONCE = 4000, 200
_PRIOR_UNITS = 2


def alpha_with_interval(units: Units, level: Level = "nominal", seed: int = 0) -> Estimate | None:
    """With a 95% interval from a Bayesian bootstrap of the units. It speaks for these raters only.

    A plain bootstrap of ten agreed units is certain of perfect agreement. So two units' worth of chance
    pairs join each resample, which for two labels is Jeffreys' prior on the two-by-two table.
    None where alpha is undefined: no unit has two values, or all the values are equal.
    """
    values, patterns = _patterns(units, level)
    size = len(values)
    if size < 2:
        return None
    seen, counts = _coincidences(patterns, size), np.array(list(patterns.values()), dtype=float)
    value = float(_alphas(counts[None] @ seen, values, level)[0])
    pairs = list(combinations_with_replacement(range(size), 2))
    prior = [_PRIOR_UNITS * (1 + (one != other)) / size**2 for one, other in pairs]
    every, shapes = np.vstack([seen, _coincidences(pairs, size)]), np.concatenate([counts, prior])
    chance = np.random.default_rng(seed)
    draws = [
        _alphas(chance.gamma(shapes, size=(_AT_ONCE, len(shapes))) @ every, values, level)
        for _ in range(_DRAWS // _AT_ONCE)
    ]
    low, high = np.nanquantile(np.concatenate(draws), [0.025, 0.975])
    return Estimate(value, max(-1.0, min(float(low), value)), min(1.0, max(float(high), value)))


def _patterns(units: Units, level: Level) -> tuple[list[Any], Counter[tuple[int, ...]]]:
    """The distinct values, and how many units hold each combination of them. Few combinations occur."""
    alike = Counter(map(tuple, units))
    given = (([value for value in unit if value is not None], count) for unit, count in alike.items())
    pairable = [(unit, count) for unit, count in given if len(unit) > 1]
    values: list[Any] = list(dict.fromkeys(value for unit, _ in pairable for value in unit))
    if len(values) > MOST_VALUES:
        raise ValueError(f"Agreement is computed for up to {MOST_VALUES} distinct values, not {len(values)}.")
    values.sort(key=str if level == "nominal" else float)
    if level == "ratio" and values and values[0] < 0:
        raise ValueError("A ratio scale has no negative values.")
    places = {value: place for place, value in enumerate(values)}
    found: Counter[tuple[int, ...]] = Counter()
    for unit, count in pairable:
        found[tuple(sorted(places[value] for value in unit))] += count
    return values, Counter(dict(sorted(found.items())))


def _coincidences(patterns: Iterable[tuple[int, ...]], size: int) -> np.ndarray:
    """A flattened coincidence matrix for each."""
    rows = []
    for pattern in patterns:
        counts = np.bincount(pattern, minlength=size)
        rows.append((np.outer(counts, counts) - np.diag(counts)).ravel() / (len(pattern) - 1))
    return np.array(rows)


def _alphas(flat: np.ndarray, values: list[Any], level: Level) -> np.ndarray:
    observed = flat.reshape(-1, len(values), len(values))
    totals = observed.sum(axis=2)
    if level == "nominal":
        distance = 1 - np.eye(len(values))[None]
    else:
        # The ordinal distance is that between mid-ranks.
        at = totals.cumsum(axis=1) - totals / 2 if level == "ordinal" else np.array([values], dtype=float)
        distance = (at[:, :, None] - at[:, None, :]) ** 2
        if level == "ratio":
            sums = (at[:, :, None] + at[:, None, :]) ** 2
            distance = np.divide(distance, sums, out=np.zeros_like(distance), where=sums > 0)
    expected = (totals[:, :, None] * totals[:, None, :] * distance).sum(axis=(1, 2))
    disagreement = (observed * distance).sum(axis=(1, 2))
    alphas: np.ndarray = 1 - (totals.sum(axis=1) - 1) * disagreement / expected
    return alphas


def crossed_rate(hits: ArrayLike, raters: ArrayLike, items: ArrayLike) -> Estimate | None:
    """The share of ratings that are hits, where both a rater's and an item's ratings are alike.

    Wilson's interval, with the two design effects added up. None with under two raters or two items.
    """
    found = np.asarray(hits, dtype=float)
    effect = -1.0
    for clusters in map(_numbered, (raters, items)):
        totals = np.bincount(clusters)
        if len(totals) < 2:
            return None
        effect += len(found) / effective_size(np.bincount(clusters, found), totals)
    rate, size = float(found.mean()), len(found) / max(1.0, effect)
    interval = wilson(rate * size, size)
    return Estimate(rate, interval.low, interval.high)


def same_item_gap(hits: ArrayLike, raters: ArrayLike, items: ArrayLike, first: ArrayLike) -> Estimate | None:
    """The first side's rate less the other's, over the items that both sides rated.

    The variance over items is added to a jackknife over raters, since a few strict raters on one side
    would otherwise look like a difference between the sides. None without two raters a side and two items.
    """
    side = np.asarray(first, dtype=bool)
    shared = np.isin(items, np.intersect1d(np.asarray(items)[side], np.asarray(items)[~side]))
    side, found = side[shared], np.asarray(hits, dtype=float)[shared]
    rater, item = (_numbered(np.asarray(names)[shared]) for names in (raters, items))
    fewest = min(len(set(rater[side])), len(set(rater[~side])), len(set(item)))
    if fewest < 2:
        return None
    cell = 2 * item + side
    sums, counts = np.bincount(cell, found), np.bincount(cell)
    means = sums / counts
    differences = means[1::2] - means[::2]
    size, gap = len(differences), float(differences.mean())
    # One changed rating is added, as identical differences in a few items do not prove that none varies.
    variance = (float(((differences - gap) ** 2).sum()) + 1) / (size - 1) / size

    # Without its only rater on one side, an item drops out.
    alone = counts[cell] == 1
    if np.bincount(rater, alone).max() == size:
        # Everything rests on one person, who is inside the group for some items and outside it for others.
        return None
    moved = (sums[cell] - found) / np.maximum(counts[cell] - 1, 1) - means[cell]
    change = np.where(alone, -differences[item], np.where(side, moved, -moved))

    def jackknife(left_out: np.ndarray) -> float:
        without = (differences.sum() + np.bincount(left_out, change)) / (size - np.bincount(left_out, alone))
        return float(((without - without.mean()) ** 2).sum()) * (len(without) - 1) / len(without)

    # Both variances hold that of single ratings, which must count only once.
    variance += max(0.0, jackknife(rater) - jackknife(np.arange(len(rater))))
    half = t_quantile(fewest - 1) * sqrt(variance)
    return Estimate(gap, max(-1.0, gap - half), min(1.0, gap + half))


def _numbered(names: ArrayLike) -> np.ndarray:
    return np.unique(np.asarray(names), return_inverse=True)[1]
