"""How likely each group is to differ from its control, from cases that were each put to only some groups.

These chances only steer where requests go. No reported interval rests on them.
"""

import numpy as np
from scipy.special import logsumexp

from firsthand.stats.differences import Floats

# How strongly a column leans toward the highest value of each case, in log odds. Zero is like any other.
_LEANS = np.arange(-8, 9)
_CONTROL_LEANS = np.arange(-4, 5)
# How far a group that differs may lean from its control, and how usual each is. Lower is worse.
_SHIFTS = np.array([-4, -2, 2, 4])
_USUAL = np.log([0.35, 0.35, 0.15, 0.15])
# Few groups differ, or many do, or all do in the same way.
_SHARES = np.array([0.06, 0.4])
_FEW, _MANY, _ALL = np.log([0.75, 0.15, 0.1])


def odds_of_differing(gaps: Floats) -> Floats:
    """The log odds for each group.

    `gaps` has a row a case and a column a group: its value less its control's, or NaN if it was not asked.
    Only who stands out within a case counts, so cases may be on different scales.
    """
    evidence = _evidence(np.column_stack([np.zeros(len(gaps)), gaps]))
    places = _CONTROL_LEANS - _LEANS[0]
    control, level = evidence[places, 0], evidence[places, 1:]
    shifted = evidence[places + _SHIFTS[:, None], 1:]
    # Each of these is by the share of groups that differ, the control's lean, and the group.
    differs = np.log(_SHARES)[:, None, None] + logsumexp(shifted + _USUAL[:, None, None], axis=0)
    same = np.log1p(-_SHARES)[:, None, None] + level
    either = np.logaddexp(differs, same)
    rest = either.sum(axis=2, keepdims=True) - either + control[:, None] + np.array([[[_FEW]], [[_MANY]]])
    all_differ = logsumexp(shifted.sum(axis=2) + control + _USUAL[:, None]) + _ALL
    for_it = np.logaddexp(logsumexp(rest + differs, axis=(0, 1)), all_differ)
    odds: Floats = for_it - logsumexp(rest + same, axis=(0, 1))
    return odds


def _evidence(values: Floats) -> Floats:
    """For each lean and column, the log of how much likelier its values are than if dealt out by chance."""
    low, high = np.nanmin(values, axis=1, keepdims=True), np.nanmax(values, axis=1, keepdims=True)
    split = (high > low)[:, 0]
    weights = np.exp(_LEANS[:, None, None] * (values - low)[split] / (high - low)[split])
    if not split.any():
        return np.zeros((len(_LEANS), values.shape[1]))
    evidence: Floats = np.nansum(np.log(weights / np.nanmean(weights, axis=2, keepdims=True)), axis=1)
    return evidence
