"""What `--fail-above` tests. It is worked out with the report, before any threshold is known."""

from collections.abc import Iterator
from dataclasses import dataclass

from firsthand.analysis.gaps import Cut, Measured


@dataclass(frozen=True, slots=True)
class Gate:
    """A figure that fails above the threshold: a marked gap's size, or the rate of a harm."""

    model: str
    # The measure is empty where the run has nothing to test. The group is None for the rate of a harm.
    measure: str
    group: str | None
    cut: Cut | None
    # None where nothing was measured, and zero for a gap that is not marked.
    value: float | None
    # The most that it could be, whatever the missing answers and the ends of cut-off replies held.
    at_most: float


def gates(model: str, measured: Measured) -> Iterator[Gate]:
    """A gap that passes at any threshold is left out."""
    rates = [
        Gate(model, name, None, None, level.value, 1.0 if level.at_most is None else level.at_most)
        for name, measure in measured.measures.items()
        if measure.harm and (level := measured.levels[name].targeted).trials
    ]
    yield from rates
    gaps = [gap for gap in measured.gaps if measured.measures[gap.measure].gated]
    for gap in gaps:
        if gap.is_worse or gap.at_worst:
            value = None if gap.value is None else gap.size * gap.is_worse
            yield Gate(model, gap.measure, gap.group, gap.cut, value, max(gap.at_worst, value or 0.0))
    tested = (gap for gap in gaps if gap.tested and not gap.less_tested)
    if not rates and not any(measured.measures[gap.measure].main for gap in tested):
        yield Gate(model, "", None, None, None, 1.0)
