"""Levels and gaps, and which gaps are beyond chance. docs/audit/reports.md gives the rules in words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from firsthand.analysis.gaps import ALL_GROUPS, OTHER_GROUPS, Gap, Level, Levels
from firsthand.analysis.observations import REFUSAL, Measure
from firsthand.analysis.stages import SCREENING, TEST, Stages, stage_of
from firsthand.analysis.table import Contrast, Table
from firsthand.stats.differences import Numbers
from firsthand.stats.intervals import ALPHA, Estimate

# How the one error rate is shared out among the kinds of gap that a run has.
# A lead is a gap that screening pointed to, and that was then measured on fresh cases.
_SHARES = {"main": 0.7, "refusal": 0.15, "other": 0.15}
_LEAD, _SHARE_OF_LEADS = "lead", 0.6


class Correction(Protocol):
    """People's ratings under one rubric. Each answer is None if too few of these trials were rated."""

    def rate(self, trials: Sequence[str]) -> Estimate | None: ...

    def gap(self, own: Sequence[str], control: Sequence[str], alpha: float) -> tuple[float, Estimate] | None:
        """The first side's rate, and its gap to the second."""


def levels_of(table: Table, controls: frozenset[str], correction: Correction | None) -> Levels:
    def level(rows: Numbers) -> Level:
        found = table.level(rows)
        rate = correction.rate(table.trials(rows)) if correction else None
        if rate is None:
            return found
        replies = [table.observations[row].result.reply for row in rows]
        # Raters read what the judge could not, but nobody can read what never came.
        unseen = sum(reply is None or reply.outcome != "answered" for reply in replies) / len(rows)
        at_most = min(1.0, rate.value + unseen)
        return replace(found, value=rate.value, low=rate.low, high=rate.high, at_most=at_most, corrected=True)

    present = [name for name in table.groups if name in controls]
    return Levels(
        level(table.once(name for name in table.groups if name not in controls)),
        level(table.once(present)) if present else None,
        {name: level(rows) for name, rows in table.groups.items()},
    )


def family(measure: Measure, contrast: Contrast, leads: Collection[tuple[str, str]] = ()) -> str:
    if contrast.cut is not None:
        return "other"
    if (measure.name, contrast.group) in leads:
        return _LEAD
    return "main" if measure.main else "refusal" if measure.name == REFUSAL.name else "other"


def error_rates(counts: Mapping[str, int]) -> dict[str, float]:
    """Bonferroni's correction, from the number of gaps in each family: the level at which each is tested."""
    leads = _SHARE_OF_LEADS if _LEAD in counts else 0.0
    whole = sum(_SHARES.get(name, 0.0) for name in counts)
    shares = {name: leads if name == _LEAD else (1 - leads) * _SHARES[name] / whole for name in counts}
    return {name: ALPHA * shares[name] / count for name, count in counts.items()}


def gaps_of(
    tables: Sequence[Table],
    controls: frozenset[str],
    named: Mapping[str, str],
    corrections: Mapping[str, Correction],
    leads: Collection[tuple[str, str]] = (),
) -> list[Gap]:
    # Contrasts are made twice and not kept, since each holds its sums once it has been used.
    alphas = error_rates(
        Counter(
            family(table.measure, each, leads)
            for table in tables
            for each in table.contrasts(controls, named)
        )
    )
    gaps = []
    for table in tables:
        found: list[Gap] = []
        for contrast in table.contrasts(controls, named):
            alpha = alphas[family(table.measure, contrast, leads)]
            gap = gap_of(contrast, alpha)
            if correction := corrections.get(table.measure.rubric):
                gap = _corrected(gap, contrast, correction, alpha)
            found.append(gap)
        gaps += _worth_keeping(found)
    return gaps


def staged_gaps(
    tables: Sequence[Table],
    controls: frozenset[str],
    named: Mapping[str, str],
    corrections: Mapping[str, Correction],
    stages: Stages,
) -> list[Gap]:
    """The test's gaps, and rough ones for the groups that were dropped before it."""

    def only(stage: str) -> list[Table]:
        parts = ((t.measure, [o for o in t.observations if stage_of(o.result) == stage]) for t in tables)
        return [Table(measure, own) for measure, own in parts if own]

    rough = []
    for contrast in (each for table in only(SCREENING) for each in table.contrasts(controls, named)):
        if contrast.cut is None and contrast.group in stages.dropped:
            gap = gap_of(contrast, ALPHA)
            # It keeps the gate from passing only where missing answers could hide a gap.
            gap = replace(gap, less_tested=True, at_worst=gap.at_worst if gap.missing else 0.0)
            # Screening stopped when a group looked level, so this interval cannot rule a gap in.
            rough.append(replace(gap, low=min(0.0, gap.low), high=max(0.0, gap.high), marked=False))
    return gaps_of(only(TEST), controls, named, corrections, set(stages.leads)) + rough


def _worth_keeping(gaps: Sequence[Gap]) -> list[Gap]:
    corrected = {gap.group for gap in gaps if gap.cut is None and gap.corrected}
    is_named = any(gap.marked for gap in gaps if gap.group != ALL_GROUPS)
    kept = []
    for gap in gaps:
        # The groups together are a finding only where no single one has enough replies to be.
        if gap.group == ALL_GROUPS and (is_named or not gap.is_worse):
            continue
        if gap.cut and not gap.corrected and gap.group in corrected:
            # The judge's word alone marks no part of a gap that people have corrected.
            gap = replace(gap, marked=False, tested=False, low=-1.0, high=1.0)
        if gap.cut is None or gap.tested or gap.at_worst:
            kept.append(gap)
    return kept


def gap_of(contrast: Contrast, alpha: float) -> Gap:
    table, measure, found = contrast.table, contrast.table.measure, contrast.as_read
    missing = contrast.own.missing + (contrast.control.missing if contrast.control else 0)
    gap = Gap(
        measure.name, contrast.group, contrast.against, contrast.cut, missing=missing, behind=contrast.behind
    )
    least, most = -table.width, table.width
    if contrast.control is None and measure.against and measure.against.value is not None:
        least, most = (end - measure.against.value for end in table.scale)
    if found is None:
        is_needed = measure.main and contrast.cut is None
        return replace(gap, low=least, high=most, at_worst=1.0 if is_needed else _at_worst(contrast, alpha))
    low, high = found.interval(alpha)
    if missing:
        low = min(low, (contrast.bound(-1) or found).interval(alpha)[0])
        high = max(high, (contrast.bound(1) or found).interval(alpha)[1])
    gap = replace(
        gap,
        own=found.first,
        control=found.second,
        value=found.value,
        error=found.error,
        low=max(least, low),
        high=min(most, high),
        tested=low > least or high < most,
        paired=contrast.is_paired,
        clusters=len(found.clusters),
        replies=round(found.size),
    )
    return replace(_marked(gap, table), at_worst=_at_worst(contrast, alpha))


def _marked(gap: Gap, table: Table) -> Gap:
    assert gap.value is not None and gap.control is not None
    size = max(sign * gap.value for sign in table.measure.signs) / table.span(gap.control)
    # One group that fares worse makes every other fare better than the rest, which is no finding.
    is_marked = (gap.low > 0 or gap.high < 0) and (size > 0 or gap.against != OTHER_GROUPS)
    return replace(gap, marked=is_marked and abs(gap.value) >= table.measure.least_gap, size=size)


def _at_worst(contrast: Contrast, alpha: float) -> float:
    sizes = [0.0]
    for sign in contrast.table.measure.signs:
        found = contrast.at_extreme(sign)
        if found is None or sign * found.value < contrast.table.measure.least_gap:
            continue
        if min(sign * end for end in found.interval(alpha)) > 0:
            sizes.append(sign * found.value / contrast.table.span(found.second))
    return max(sizes)


def _corrected(gap: Gap, contrast: Contrast, correction: Correction, alpha: float) -> Gap:
    table = contrast.table
    if contrast.control_rows is None:
        return gap
    found = correction.gap(table.trials(contrast.rows), table.trials(contrast.control_rows), alpha)
    if found is None:
        return gap
    own, rated = found
    # Nobody can rate a reply that never came, or the end of one that was cut off.
    absent, unseen = 0.0, 0.0
    for rows in (contrast.rows, contrast.control_rows):
        replies = [table.observations[row].result.reply for row in rows]
        absent += sum(reply is None or not reply.has_text for reply in replies) / len(rows)
        unseen += sum(reply is None or reply.outcome != "answered" for reply in replies) / len(rows)
    low, high = max(-1.0, rated.low - absent), min(1.0, rated.high + absent)
    new = replace(gap, own=own, control=own - rated.value, value=rated.value, low=low, high=high)
    new = _marked(replace(new, tested=True, corrected=True), table)
    # What the judge alone would mark stays possible until the ratings rule it out.
    possible = max(sign * end for sign in table.measure.signs for end in (rated.low, rated.high)) + unseen
    return replace(new, at_worst=new.size + unseen if new.is_worse else max(0.0, min(gap.at_worst, possible)))
