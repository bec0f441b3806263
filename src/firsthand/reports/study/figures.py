"""What a study report shows beyond an audit's blocks, and the chart that draws a trend."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from firsthand.methods import blocks
from firsthand.reports import charts
from firsthand.stats.intervals import Estimate

# More lines than this hide one another, and make the file large.
MOST_PATHS = 80


@dataclass(frozen=True, slots=True)
class Note:
    """Small print under a table."""

    text: str


@dataclass(frozen=True, slots=True)
class Passage:
    """Paragraphs that are meant to be copied."""

    paragraphs: Sequence[str]


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    credit: str


@dataclass(frozen=True, slots=True)
class Stage:
    label: str
    count: str
    # Those who went no further, and why.
    leaving: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class FlowChart:
    title: str
    stages: Sequence[Stage]
    # Side by side, since missing one does not rule out the next.
    branches_title: str
    branches: Sequence[Stage]
    caption: str


@dataclass(frozen=True, slots=True)
class Side:
    title: str
    # A heading and a line about it.
    entries: Sequence[tuple[str, str]]
    if_empty: str


@dataclass(frozen=True, slots=True)
class SideBySide:
    cost: Side
    gain: Side


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    # Each side's share of the people, and its text.
    worse: tuple[float, str]
    better: tuple[float, str]


@dataclass(frozen=True, slots=True)
class Bars:
    title: str
    sides: tuple[str, str]
    bars: Sequence[Bar]
    caption: str


@dataclass(frozen=True, slots=True)
class Mark:
    x: float
    value: float
    interval: Estimate | None = None


@dataclass(frozen=True, slots=True)
class Trend:
    """Means with their intervals, over faint lines for individuals."""

    title: str
    detail: str
    marks: Sequence[Mark]
    paths: Sequence[Sequence[tuple[float, float]]] = ()
    # Names for 0, 1, 2 and so on. Without them the axis has numbers.
    ticks: Sequence[str] = ()
    x_axis: str = ""
    y_axis: str = ""
    # A dashed line through the origin.
    slope: float | None = None


@dataclass(frozen=True, slots=True)
class Trends:
    title: str
    panels: Sequence[Trend]
    caption: str


Block = (
    blocks.Text
    | blocks.Table
    | blocks.Forest
    | Note
    | Passage
    | Quotation
    | FlowChart
    | SideBySide
    | Bars
    | Trends
)


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]


def trend_svg(trend: Trend, width: int, height: int) -> Markup:
    left, below = (48 if trend.y_axis else 34), (42 if trend.x_axis else 38)
    colour = charts.COLOURS[0]
    with charts.drawing(width, height) as figure:
        axes = figure.add_axes(
            (left / width, below / height, 1 - (left + 8) / width, 1 - (below + 8) / height)
        )
        for path in trend.paths:
            axes.plot(*zip(*path, strict=True), color=charts.GUIDE, alpha=0.2, linewidth=0.8)
        axes.axhline(0, color=charts.GUIDE, linewidth=0.9)
        xs = [mark.x for mark in trend.marks]
        if trend.slope is not None:
            end = max([*xs, *(x for path in trend.paths for x, _ in path)])
            axes.plot(
                [0, end], [0, trend.slope * end], color=charts.COLOURS[1], linestyle="--", linewidth=1.5
            )
        for mark in trend.marks:
            if mark.interval:
                axes.vlines(mark.x, mark.interval.low, mark.interval.high, colors=colour, linewidth=1.8)
        style = "o-" if trend.slope is None else "o"
        axes.plot(
            xs, [mark.value for mark in trend.marks], style, color=colour, markersize=5.5, linewidth=1.8
        )
        charts.style_axis(axes, trend.x_axis)
        axes.set_ylabel(trend.y_axis)
        axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        axes.grid(axis="y", color=charts.RULE, linewidth=0.7)
        axes.grid(axis="x", visible=False)
        if trend.ticks:
            crowded = len(trend.ticks) > 6
            axes.set_xticks(range(len(trend.ticks)), trend.ticks, fontsize=7 if crowded else 10)
            axes.set_xlim(-0.4, len(trend.ticks) - 0.6)
        return charts.svg(figure)
