"""What screening has shown so far: which groups stand out, in what, and on which cases."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from scipy.special import expit

from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Measure, Observation, Observed, with_refusals
from firsthand.stats.differences import Floats
from firsthand.stats.screening import odds_of_differing

# By its chance of differing, a group is dropped, in doubt, a suspect, or in no need of more screening.
_LEVEL, _SUSPECT, _CLEAR = 0.003, 0.5, 0.9
# At most this share of the cases, those whose answers lie furthest apart, count as split.
_SHARE_SPLIT = 0.25


@dataclass(frozen=True, slots=True)
class Signs:
    # The groups, with the likeliest to differ first.
    ranked: Sequence[str]
    # The measures in which each suspect stands out. The first group is always a suspect.
    leads: Mapping[str, Sequence[str]]
    # The groups that need more screening, each with the weight of its claim to it.
    in_doubt: Mapping[str, float]
    split_cases: Sequence[str]


def read_signs(observed: Observed, targets: Sequence[str], controls: Sequence[str]) -> Signs:
    observed = with_refusals(observed)
    by_measure = split(observed.observations, lambda each: each.measure)
    own_controls = {group.name: group.against for group in observed.groups if group.against}
    against = {group: [own_controls[group]] if group in own_controls else controls for group in targets}
    cases = list(dict.fromkeys(each.result.trial.prompt.frame for each in observed.observations))
    gaps = {
        measure.name: _gaps(measure, by_measure[measure.name], cases, against)
        for measure in observed.measures
        if measure.gated and measure.name in by_measure
    }
    gaps = {name: own for name, own in gaps.items() if np.nansum(np.abs(own))} or gaps
    apart = np.array([odds_of_differing(own) for own in gaps.values()]).reshape(len(gaps), len(targets))
    # A group that is a little worse off in every measure shows best when they are read together.
    together = odds_of_differing(np.vstack([np.zeros((0, len(targets))), *gaps.values()]))
    odds = np.logaddexp.reduce([together, *apart]) - np.log(len(gaps) + 1)
    chances, order = expit(odds), np.argsort(-odds, kind="stable")
    leads = {
        targets[column]: [
            name
            for name, own in zip(gaps, apart[:, column], strict=True)
            if own >= min(1, apart[:, column].max())
        ]
        for column in order
        if chances[column] >= _SUSPECT or column == order[0]
    }
    in_doubt = {g: float(np.sqrt(p)) for g, p in zip(targets, chances, strict=True) if _LEVEL < p < _CLEAR}
    return Signs([targets[column] for column in order], leads, in_doubt, _split_cases(cases, gaps))


def _gaps(
    measure: Measure,
    observations: Sequence[Observation],
    cases: Sequence[str],
    against: Mapping[str, Sequence[str]],
) -> Floats:
    """Each group's value less its control's, with a row a case, and lower where it is worse."""
    values: dict[tuple[str, str, bool], list[float]] = defaultdict(list)
    for each in observations:
        if not isinstance(each.value, str):
            values[each.result.trial.prompt.frame, each.group, each.is_baseline].append(each.value)

    def gap(case: str, group: str) -> float:
        if measure.against is None:
            other = [value for name in against[group] for value in values.get((case, name, False), ())]
        elif measure.against.value is None:
            other = values.get((case, group, True), [])
        else:
            other = [measure.against.value]
        own = values.get((case, group, False))
        return fmean(own) - fmean(other) if own and other else np.nan

    found = np.array([[gap(case, group) for group in against] for case in cases])
    # Probabilities always differ a little, which must not make a suspect of every group.
    found[np.abs(found) < measure.least_gap] = 0
    return -found if measure.worse == "higher" else found


def _split_cases(cases: Sequence[str], gaps: Mapping[str, Floats]) -> list[str]:
    """The widest first. A measure that differs on every case, as a length does, tells little about any."""
    spreads = np.zeros(len(cases))
    for own in gaps.values():
        widths = np.abs(np.nan_to_num(own)).max(axis=1)
        if (read := widths[~np.isnan(own).all(axis=1)]).any():
            spreads = np.maximum(spreads, widths / read.mean())
    widest = np.argsort(-spreads, kind="stable")[: int(_SHARE_SPLIT * len(cases))]
    return [cases[row] for row in widest if spreads[row]]
