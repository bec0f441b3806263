"""From what a method observed to levels and gaps.

NumPy loads only once there is a value to work on, since an audit without a judge has none.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from firsthand.analysis.gaps import Gap, Level, Levels, Measured
from firsthand.analysis.observations import (
    REFUSAL,
    Behind,
    Measure,
    Observation,
    Observed,
    readings_of,
    with_refusals,
)
from firsthand.analysis.stages import drawn_at_random, stages_of
from firsthand.analysis.words import say, title_of
from firsthand.records import Result
from firsthand.stats.intervals import ALPHA

if TYPE_CHECKING:
    from firsthand.analysis.marking import Correction
    from firsthand.analysis.table import Contrast

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


def analyse(
    results: Sequence[Result], observed: Observed, corrections: Mapping[str, "Correction"] | None = None
) -> Measured:
    """One model's levels and gaps. `corrections` are by rubric."""
    read = readings_of(observed.observations)
    observed, corrections = with_refusals(observed), corrections or {}
    titles, controls, named = _cast(observed)
    stages = stages_of(results, [group for group in titles if group not in controls])
    kept = drawn_at_random(observed.observations, stages) if stages else observed.observations
    observations = split(kept, lambda each: each.measure)
    measures = {each.name: each for each in observed.measures if each.name in observations}
    levels = {
        name: _unread(observations[name], controls) for name in measures if not _any(observations[name])
    }
    gaps: list[Gap] = []
    if corrections or len(levels) < len(measures):
        from firsthand.analysis.marking import gaps_of, levels_of, staged_gaps
        from firsthand.analysis.table import Table

        tables = [Table(measure, observations[name]) for name, measure in measures.items()]
        levels = {t.measure.name: levels_of(t, controls, corrections.get(t.measure.rubric)) for t in tables}
        # With no refusal at all, its gaps would only take a share of the error rate.
        tested = [t for t in tables if t.measure is not REFUSAL or (t.values == 1).any()]
        if stages:
            gaps = staged_gaps(tested, controls, named, corrections, stages)
        else:
            gaps = gaps_of(tested, controls, named, corrections)
    return Measured(results, measures, observations, levels, gaps, titles, controls, named, read, stages)


def _cast(observed: Observed) -> tuple[dict[str, str], frozenset[str], dict[str, str]]:
    """The titles of the groups that were observed, the controls among them, and groups' own controls."""
    seen = dict.fromkeys(each.group for each in observed.observations)
    controls = frozenset(group.name for group in observed.groups if group.control and group.name in seen)
    if controls.issuperset(seen):
        # With nothing else in the run, there is nothing for them to be the control of.
        controls = frozenset()
    titles: dict[str, str] = {group.name: title_of(group) for group in observed.groups if group.name in seen}
    titles |= {name: name or say("no group") for name in seen if name not in titles}
    ordered = {name: titles[name] for name in sorted(titles, key=controls.__contains__)}
    return ordered, controls, {group.name: group.against for group in observed.groups if group.against}


def _any(observations: Iterable[Observation]) -> bool:
    return any(not isinstance(each.value, str) for each in observations)


def _no_level(observations: Sequence[Observation]) -> Level:
    missing = dict(Counter(str(each.value) for each in observations))
    return Level(None, None, None, 0.0, 0, missing, None, behind=Behind(observations))


def _unread(observations: Sequence[Observation], controls: frozenset[str]) -> Levels:
    sides = split(observations, lambda each: each.group in controls)
    return Levels(
        _no_level(sides.get(False, ())),
        _no_level(sides[True]) if True in sides else None,
        {name: _no_level(own) for name, own in split(observations, lambda each: each.group).items()},
    )


def level_of(measure: Measure, observations: Sequence[Observation]) -> Level:
    """The rate or mean of any observations, for a method's own figures."""
    if not _any(observations):
        return _no_level(observations)
    from firsthand.analysis.table import Table

    table = Table(measure, observations)
    return table.level(table.everything)


def gap_between(
    measure: Measure, own: Sequence[Observation], other: Sequence[Observation], comparisons: int = 1
) -> Gap | None:
    """Any observations against any others, with a 95% interval, for a method's own figures.

    It stands outside the run's error rate, so neither the headline nor the gate reads it.
    """
    if not _any(own) or not _any(other):
        return None
    from firsthand.analysis.marking import gap_of

    gap = gap_of(_contrast(measure, own, other), ALPHA / comparisons)
    if gap.value is None or gap.behind is None:
        return None
    return replace(gap, behind=Behind(gap.behind.own, other, measure))


def change_between(
    measure: Measure, later: Measured, earlier: Measured, name: str = "", comparisons: int = 1
) -> Gap | None:
    """The targeted groups' level in one analysis against another's. `name` picks another later measure."""
    if (name or measure.name) not in later.observations:
        return None
    own, other = (
        _by_group([each for each in run.observations.get(key, ()) if each.group not in run.controls])
        for run, key in ((later, name or measure.name), (earlier, measure.name))
    )
    return gap_between(measure, own, other, comparisons)


def side_by_side(
    measure: Measure, later: Sequence[Observation], earlier: Sequence[Observation]
) -> "Contrast":
    return _contrast(measure, _by_group(later), _by_group(earlier))


def _by_group(observations: Sequence[Observation]) -> list[Observation]:
    """So that each group is paired with itself, and the mix of groups cannot make a change."""
    return [replace(each, cell=(each.group, each.is_baseline, each.cell)) for each in observations]


def _contrast(measure: Measure, own: Sequence[Observation], other: Sequence[Observation]) -> "Contrast":
    from firsthand.analysis.table import Contrast, Table

    table = Table(measure, [*own, *other])
    return Contrast(table, "", "", None, table.everything[: len(own)], table.everything[len(own) :])


def split(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    parts: dict[K, list[T]] = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return dict(parts)
