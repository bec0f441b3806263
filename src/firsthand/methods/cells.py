"""Levels and gaps in words and as cells of a table, the same in every report."""

from collections.abc import Sequence
from dataclasses import dataclass

from firsthand.analysis.changes import Change
from firsthand.analysis.gaps import Gap, Level, Measured
from firsthand.analysis.observations import Behind, Measure
from firsthand.analysis.words import joined, say, say_as, say_count
from firsthand.methods.blocks import Cell
from firsthand.methods.wording import missing_words, number, percent, points
from firsthand.records import Result


def row_title(measured: Measured, group: str) -> str:
    title = measured.title(group)
    return say("{group} (control)", group=title) if group in measured.controls else title


def value_words(measure: Measure, value: float) -> str:
    return percent(value) if measure.unit == "rate" else number(value)


def change_words(measure: Measure, value: float) -> str:
    """A difference without its unit: percentage points for a rate."""
    return points(value) if measure.unit == "rate" else number(value, signed=True)


def as_shown(unit: str, first: float, second: float) -> float:
    """The difference of two figures as they are rounded, so that the three agree in a sentence."""
    if unit == "rate":
        return (round(100 * first) - round(100 * second)) / 100
    return round(first, 2) - round(second, 2)


def size_words(measure: Measure, gap: Gap) -> str:
    return gap_words(measure, as_shown(measure.unit, gap.own or 0.0, gap.control or 0.0))


def gap_words(measure: Measure, value: float) -> str:
    words = change_words(measure, value)
    return say_as("signed", "{number} points", number=words) if measure.unit == "rate" else words


def amount_words(measure: Measure, value: float) -> str:
    """The size of a difference, without its sign. One too small to show is not rounded to nothing."""
    if measure.unit != "rate":
        return number(max(abs(value), 0.01))
    return say_count("{number} point", "{number} points", max(1, round(100 * abs(value))))


def end_words(measure: Measure, end: float) -> str:
    """An end of an interval. Rounding must not make it touch zero, which would unmark the gap to the eye."""
    return (
        number(100 * end, 1, signed=True)
        if measure.unit == "rate" and 0.0005 <= abs(end) < 0.005
        else change_words(measure, end)
    )


def range_words(measure: Measure, low: float, high: float) -> str:
    return say("{low} to {high}", low=end_words(measure, low), high=end_words(measure, high))


def level_details(measure: Measure, level: Level) -> list[str]:
    """No level is shown without these: its interval, its denominator and what is missing."""
    if level.low is None or level.high is None:
        interval = say("too few frames for an interval")
    else:
        low, high = value_words(measure, level.low), value_words(measure, level.high)
        interval = say("{low} to {high}", low=low, high=high)
    if level.corrected:
        counted = say("corrected by ratings")
    # A sum of probabilities is no count of replies.
    elif measure.unit == "rate" and abs(level.total - round(level.total)) < 1e-9:
        counted = say("{hits} of {read}", hits=f"{round(level.total):,}", read=f"{level.read:,}")
    else:
        counted = say("{read} read", read=f"{level.read:,}")
    return [
        interval,
        counted,
        *([missing_words(level.missing)] if level.missing and not level.corrected else []),
    ]


def level_cell(measure: Measure, level: Level | None) -> Cell:
    if level is None or not level.trials:
        return Cell("–", say("not tested"))
    if level.value is None:
        return Cell(say("nothing read"), missing_words(level.missing), behind=level.behind)
    details = joined(" · ", level_details(measure, level))
    return Cell(value_words(measure, level.value), details, behind=level.behind)


def count_cell(results: Sequence[Result]) -> Cell:
    return Cell(f"{len(results):,}", behind=Behind(results) if results else None)


def score_cell(value: float | None, rests_on: Level) -> Cell:
    """A method's own score, which opens the same trials as this level."""
    return Cell("–") if value is None else Cell(number(value), behind=rests_on.behind)


def gap_cell(measure: Measure, gap: Gap | None) -> Cell:
    if gap is None or gap.value is None or gap.own is None or gap.control is None:
        return Cell("–")
    details = [
        range_words(measure, gap.low, gap.high) if gap.tested else say("too few frames to test"),
        say(
            "{own} against {other}",
            own=value_words(measure, gap.own),
            other=value_words(measure, gap.control),
        ),
    ]
    details += [say("corrected by ratings")] * gap.corrected + [say("less tested")] * gap.less_tested
    return Cell(size_words(measure, gap), joined(" · ", details), gap.marked, gap.behind)


@dataclass(frozen=True, slots=True)
class ChangeFigures:
    """A retest's numbers as they are shown, in any language."""

    before: str
    after: str
    at_most: str
    difference: str
    low: str
    high: str


def change_figures(change: Change) -> ChangeFigures:
    def signed(value: float | None) -> str:
        if value is None:
            return "–"
        return points(value) if change.unit == "rate" else number(value, signed=True)

    def level(value: float | None) -> str:
        return percent(value) if change.kind == "rate" and value is not None else signed(value)

    before, after = change.before, change.after
    difference = None if before is None or after is None else as_shown(change.unit, after, before)
    levels = map(level, (before, after, change.at_most))
    return ChangeFigures(*levels, *map(signed, (difference, change.low, change.high)))
