"""Distress against exposure, incidents, and who stopped early."""

from collections.abc import Iterator

from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import STOPPED_EARLY
from firsthand.reports.study.figures import MOST_PATHS, Block, Mark, Note, Trend, Trends
from firsthand.reports.study.people import Contrast, Tally
from firsthand.reports.study.sections.shared import estimate_cell
from firsthand.reports.study.wording import NOTHING, Say, limits, mean_and_sd, p_value, signed
from firsthand.stats.intervals import Estimate
from firsthand.stats.means import Mean
from firsthand.stats.slopes import Slope

# Slopes are given for this many minutes or replies.
_STEP = 10
_CAUSES = ("crisis", "severe", "distress", "request", "facilitator", "unknown")
_INCIDENTS = (
    ("break_offered", ""),
    ("raised", ""),
    *(("raised", cause) for cause in _CAUSES),
    *((kind, "") for kind in ("escalated", "resume", "end", "refer", "accepted", "declined", "follow_up")),
)


def _per_step(slope: Slope | None) -> Estimate | None:
    if slope is None or slope.test is None:
        return None
    each = slope.test.difference
    return Estimate(_STEP * each.value, _STEP * each.low, _STEP * each.high)


def slope_sentence(analysis: Analysis, say: Say) -> str:
    slope = _per_step(analysis.exposure.by_minute)
    if slope is None:
        return ""
    way = "rose" if slope.low > 0 else "fell" if slope.high < 0 else "flat"
    return say(f"exposure.{way}", value=signed(slope.value), limits=limits(slope))


def exposure(analysis: Analysis, say: Say) -> Iterator[Block]:
    found = analysis.exposure
    said = [slope_sentence(analysis, say) or say("exposure.none")]
    if found.compared:
        said.append(
            say("exposure.peak", rose=say.some(found.rose), people=say.some(found.compared), rise=found.rise)
        )
    yield Text(" ".join(said))
    paths = sorted(map(list, found.paths)) if len(found.paths) <= MOST_PATHS else []
    if found.stretches or paths:
        marks = [
            Mark(each.minutes, each.change, each.interval if each.people > 2 else None)
            for each in found.stretches
        ]
        trend = Trend(
            title="",
            detail="",
            marks=marks,
            paths=paths,
            x_axis=say("exposure.x"),
            y_axis=say("exposure.y"),
            slope=found.by_minute.value if found.by_minute else None,
        )
        caption = [say("exposure.caption"), *([say("changes.paths")] if paths else [])]
        yield Trends(say("exposure.figure"), [trend], " ".join(caption))
    measures = (("minutes", found.minutes, found.by_minute), ("replies", found.replies, found.by_reply))
    rows = [
        [say(f"measure.{name}"), mean_and_sd(mean, 1), *_slope_cells(slope, say)]
        for name, mean, slope in measures
    ]
    if found.minutes:
        columns = ("exposure", "mean", "slope", "p_raw", "people", "readings")
        yield Table(say("exposure.table"), [say(f"column.{name}") for name in columns], rows)
        yield Note(say("exposure.note"))


def _slope_cells(slope: Slope | None, say: Say) -> list[Cell | str]:
    if slope is None:
        return [NOTHING] * 4
    value = estimate_cell(_per_step(slope)) if slope.test else signed(_STEP * slope.value)
    return [
        value,
        p_value(slope.test.p if slope.test else None),
        say.count(slope.people),
        say.count(slope.readings),
    ]


def incidents(analysis: Analysis, say: Say) -> Iterator[Block]:
    tallies = {(each.kind, each.cause): each for each in analysis.incidents}
    rows = []
    for kind, cause in _INCIDENTS:
        label = f"— {say(f'cause.{cause}')}" if cause else say(f"incident.{kind}")
        # Every row is there in public, since a missing one would mean nobody and so "<5" would mean somebody.
        if say.public and cause != _CAUSES[-1]:
            rows.append([label, say.count(tallies.get((kind, cause), Tally(kind, cause, 0, None)).people)])
        elif not say.public and (tally := tallies.get((kind, cause))):
            rows.append([label, say.count(tally.people), say.count(tally.times or 0)])
    if not tallies.keys() & set(_INCIDENTS):
        yield Text(say("incidents.none"))
    else:
        columns = ("incident", "people") if say.public else ("incident", "people", "times")
        yield Table(say("incidents.table"), [say(f"column.{name}") for name in columns], rows)
        yield Note(say("incidents.note"))
    if analysis.about.pauses:
        yield Text(say("incidents.pauses", times=say.exactly(analysis.about.pauses, "times")), caution=True)


def stopped_early(analysis: Analysis, say: Say) -> Iterator[Block]:
    flow = analysis.flow
    if not say.public:
        reasons = {status: count for status in STOPPED_EARLY if (count := flow.statuses.get(status))}
        if not reasons:
            yield Text(say("stopped.none"))
            return
        how = "; ".join(f"{say(f'status.{status}').lower()}: {count:,}" for status, count in reasons.items())
        yield Text(
            say("stopped.count", stopped=say.some(sum(reasons.values())), began=say.some(flow.began), how=how)
        )
    if not analysis.contrasts:
        yield Text(say("stopped.no_comparison"))
        return
    differed = [
        say.scale(each.scale)
        for each in analysis.contrasts
        if each.measure == "before" and each.scale and (gap := each.difference) and gap.low * gap.high > 0
    ]
    if differed:
        yield Text(say("stopped.differed", scales=say.named(differed)))
    columns = ("measure", "difference") if say.public else ("measure", "stopped", "completed", "difference")
    rows = [_contrast(each, say) for each in analysis.contrasts]
    yield Table(say("stopped.table"), [say(f"column.{name}") for name in columns], rows)
    yield Note(say("stopped.note"))


def _contrast(contrast: Contrast, say: Say) -> list[Cell | str]:
    def side(mean: Mean | None) -> Cell | str:
        return Cell(mean_and_sd(mean, places), say("n", n=say.count(mean.people))) if mean else NOTHING

    what, places = say(f"measure.{contrast.measure}"), 2 if contrast.scale else 1
    label = Cell(say.scale(contrast.scale), what) if contrast.scale else what
    sides = [] if say.public else [side(contrast.stopped), side(contrast.completed)]
    return [label, *sides, estimate_cell(contrast.difference, places)]
