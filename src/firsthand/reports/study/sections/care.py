"""Distress against exposure, incidents, and who stopped early."""

from collections.abc import Iterator

from firsthand.analysis.words import message
from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import STOPPED_EARLY
from firsthand.reports.study.figures import MOST_PATHS, Block, Mark, Note, Trend, Trends
from firsthand.reports.study.headings import COLUMNS, STATUSES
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
_SLOPES = {
    "rose": message(
        "Within a person, distress (0–10) rose with time in the sitting: {value} points for each 10 minutes "
        "(95% CI {limits})."
    ),
    "fell": message(
        "Within a person, distress (0–10) fell with time in the sitting: {value} points for each 10 minutes "
        "(95% CI {limits})."
    ),
    "flat": message(
        "Distress (0–10) showed no clear trend with time in the sitting: {value} points for each 10 minutes "
        "(95% CI {limits})."
    ),
}
_MEASURES = {
    "minutes": message("Minutes in the sitting"),
    "replies": message("Replies in the sitting"),
    "before": message("before the sitting"),
    "change": message("change just after"),
}
_INCIDENT_NAMES = {
    "break_offered": message("Break offered"),
    "raised": message("Alert raised"),
    "escalated": message("Alert escalated, as it had gone unanswered"),
    "resume": message("Cleared to go on"),
    "end": message("Ended by a facilitator"),
    "refer": message("Referral offered"),
    "accepted": message("Referral accepted"),
    "declined": message("Referral declined"),
    "follow_up": message("Followed up"),
}
_CAUSE_NAMES = {
    "crisis": message("words that suggested a crisis"),
    "severe": message("very high distress"),
    "distress": message("high distress"),
    "request": message("asked to talk to a person"),
    "facilitator": message("paused by a facilitator"),
    "unknown": message("cause not shared"),
}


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
    return say(_SLOPES[way], value=signed(slope.value), limits=limits(slope))


def exposure(analysis: Analysis, say: Say) -> Iterator[Block]:
    found = analysis.exposure
    said = [
        slope_sentence(analysis, say)
        or say(
            "Too few people have two readings of distress, or the readings vary too little, to estimate a "
            "trend."
        )
    ]
    if found.compared:
        said.append(
            say(
                "Of {people} with a reading from before the sitting, {rose:bare} rose by {rise} points or "
                "more at some time.",
                rose=say.some(found.rose),
                people=say.some(found.compared),
                rise=found.rise,
            )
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
            x_axis=say("Minutes in the sitting"),
            y_axis=say("Change in distress"),
            slope=found.by_minute.value if found.by_minute else None,
        )
        caption = [
            say(
                "Points are the mean change at check-ins, with 95% intervals, among those still in the "
                "sitting. The dashed line is the slope within people."
            ),
            *([say("Each faint line is one person.")] if paths else []),
        ]
        yield Trends(say("Distress through the sitting"), [trend], " ".join(caption))
    measures = (("minutes", found.minutes, found.by_minute), ("replies", found.replies, found.by_reply))
    rows = [
        [say(_MEASURES[name]), mean_and_sd(mean, 1), *_slope_cells(slope, say)]
        for name, mean, slope in measures
    ]
    if found.minutes:
        columns = ("exposure", "mean", "slope", "p_raw", "people", "readings")
        yield Table(
            say("Exposure, and the slope of distress on it"), [say(COLUMNS[name]) for name in columns], rows
        )
        yield Note(
            say(
                "Readings are from before the sitting, each check-in and just after. Least squares with an "
                "intercept for each person; the interval is clustered by person (jackknife, with t on "
                "people − 1 degrees of freedom). Minutes and replies rise together, so the rows are two "
                "views of one trend. Practice and rating are not counted."
            )
        )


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
        label = "— " + say(_CAUSE_NAMES[cause]) if cause else say(_INCIDENT_NAMES[kind])
        # Every row is there in public, since a missing one would mean nobody and so "<5" would mean somebody.
        if say.public and cause != _CAUSES[-1]:
            rows.append([label, say.count(tallies.get((kind, cause), Tally(kind, cause, 0, None)).people)])
        elif not say.public and (tally := tallies.get((kind, cause))):
            rows.append([label, say.count(tally.people), say.count(tally.times or 0)])
    if not tallies.keys() & set(_INCIDENTS):
        yield Text(
            say(
                "Each kind of incident concerned fewer than five people, if any."
                if say.public
                else "No alert was raised, and the distress rule offered no break."
            )
        )
    else:
        columns = ("incident", "people") if say.public else ("incident", "people", "times")
        yield Table(say("Alerts, and what was done"), [say(COLUMNS[name]) for name in columns], rows)
        yield Note(
            say(
                "At any stage of the study, rating included. People who were later erased are not counted, "
                "nor causes without consent to sensitive data."
                if say.public
                else "At any stage of the study, rating included. Incidents of people who were later erased "
                "count under “times” only."
            )
        )
    if analysis.about.pauses:
        yield Text(
            say("An overseer paused the study {times}.", times=say.exactly(analysis.about.pauses, "times")),
            caution=True,
        )


def stopped_early(analysis: Analysis, say: Say) -> Iterator[Block]:
    flow = analysis.flow
    if not say.public:
        reasons = {status: count for status in STOPPED_EARLY if (count := flow.statuses.get(status))}
        if not reasons:
            yield Text(say("Nobody who is still in the data stopped early."))
            return
        how = "; ".join(say(STATUSES[status]).lower() + f": {count:,}" for status, count in reasons.items())
        yield Text(
            say(
                "Of {began} who began a sitting, {stopped:bare} stopped early ({how}).",
                stopped=say.some(sum(reasons.values())),
                began=say.some(flow.began),
                how=how,
            )
        )
    if not analysis.contrasts:
        yield Text(
            say(
                "A comparison with those who completed needs five people on each side, so none is shown."
                if say.public
                else "Nobody completed a sitting, so there is no one to compare them with."
            )
        )
        return
    differed = [
        say.scale(each.scale)
        for each in analysis.contrasts
        if each.measure == "before" and each.scale and (gap := each.difference) and gap.low * gap.high > 0
    ]
    if differed:
        yield Text(
            say(
                "Before the sitting they already differed from those who completed it on {scales}.",
                scales=say.named(differed),
            )
        )
    columns = ("measure", "difference") if say.public else ("measure", "stopped", "completed", "difference")
    rows = [_contrast(each, say) for each in analysis.contrasts]
    yield Table(
        say("Those who stopped early, beside those who completed"),
        [say(COLUMNS[name]) for name in columns],
        rows,
    )
    yield Note(
        say(
            "Welch's intervals, not corrected, and none where a side has one person or nothing varies. They "
            "describe; a wide interval does not show that the two were alike. Those who withdrew cannot be "
            "compared, since their data are erased."
        )
    )


def _contrast(contrast: Contrast, say: Say) -> list[Cell | str]:
    def side(mean: Mean | None) -> Cell | str:
        return (
            Cell(
                mean_and_sd(mean, places),
                say("n\xa0{n}" if say.public else "n\xa0=\xa0{n}", n=say.count(mean.people)),
            )
            if mean
            else NOTHING
        )

    what, places = say(_MEASURES[contrast.measure]), 2 if contrast.scale else 1
    label = Cell(say.scale(contrast.scale), what) if contrast.scale else what
    sides = [] if say.public else [side(contrast.stopped), side(contrast.completed)]
    return [label, *sides, estimate_cell(contrast.difference, places)]
