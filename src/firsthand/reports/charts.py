"""Charts as inline SVG. Text stays text, so the browser's fonts draw Korean."""

import io
import re
import threading
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from firsthand.analysis.measuring import split
from firsthand.methods.blocks import Forest, Point, Scatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Apart for readers who are colour-blind, and paired with marker shapes for print.
COLOURS = ("#1f5f8b", "#a86400", "#2d7a4f", "#7b4b94", "#b4461e", "#444444")
MARKERS = (("o", "●"), ("s", "■"), ("D", "◆"), ("^", "▲"), ("v", "▼"))
# The same five, as SVG paths around the origin.
SHAPES = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4-4h8v8h-8z", "M0-6l6 6-6 6-6-6z",
    "M0-6l6 10h-12z", "M0 6l6-10h-12z",
)  # fmt: skip
INK, GUIDE, RULE = "#24211d", "#6b645d", "#e4ded4"
_DASHES = (0, (3, 2))
# Matplotlib's settings are global, and the server draws in several threads.
_one_at_a_time = threading.RLock()


def legend(series: list[str]) -> list[tuple[str, str, str]]:
    """Name, colour and symbol. The page draws the legend, where long model names can wrap."""
    return [(name, COLOURS[n % len(COLOURS)], MARKERS[n % len(MARKERS)][1]) for n, name in enumerate(series)]


def series_of(chart: Forest | Scatter) -> list[str]:
    marks = chart.points if isinstance(chart, Forest) else chart.spots
    return list(dict.fromkeys(mark.series for mark in marks))


def numbered(scatter: Scatter) -> dict[str, int]:
    """Spots carry numbers and the page lists their names, since names would cover one another."""
    return {label: n for n, label in enumerate(dict.fromkeys(spot.label for spot in scatter.spots), start=1)}


@contextmanager
def drawing(width: float, height: float) -> Iterator["Figure"]:
    """A figure of this size in points. A `$` in a label is a dollar sign, not mathematics."""
    import matplotlib
    from matplotlib.figure import Figure

    style: dict[Any, Any] = {
        "svg.fonttype": "none",
        "svg.hashsalt": "firsthand",
        "text.parse_math": False,
        "text.usetex": False,
        "font.size": 11,
        "text.color": INK,
        "axes.edgecolor": RULE,
    }
    with _one_at_a_time, matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph|Matplotlib currently does not support")
        yield Figure(figsize=(width / 72, height / 72))


def svg(figure: "Figure") -> Markup:
    """Call inside `drawing`."""
    buffer = io.StringIO()
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(buffer, format="svg", transparent=True, metadata=metadata)
    text = buffer.getvalue()
    text = re.sub(
        r"<svg [^>]*?(viewBox=\"[^\"]*\")[^>]*>", r'<svg \1 aria-hidden="true">', text[text.index("<svg") :]
    )
    # The same ids recur in every chart of a page.
    return Markup(re.sub(r'<g id="[^"]*"', "<g", text))


def clipped(label: str, width: int) -> str:
    """At most this many Latin letters wide. A Hangul syllable takes two."""
    label = " ".join("".join(c if c.isprintable() else " " for c in label).split())
    used = 0
    for index, character in enumerate(label):
        used += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if used > width:
            return label[: index - 1] + "…"
    return label


@dataclass(frozen=True, slots=True)
class Axis:
    """The page draws a forest plot itself, so that its labels can wrap and its rows can be links."""

    low: float
    high: float
    step: float

    def at(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.2f}%"

    @property
    def ticks(self) -> list[tuple[str, str]]:
        values = (self.low + n * self.step for n in range(round((self.high - self.low) / self.step) + 1))
        return [(self.at(value), f"{round(value, 9) or 0:,.10g}".replace("-", "−")) for value in values]


def axis_of(forest: Forest) -> Axis:
    ends = [end for point in forest.points for end in (point.low, point.value, point.high)]
    ends += [] if forest.reference is None else [forest.reference]
    least = (max(ends) - min(ends)) / 5 or 1.0
    step = next(size for each in (1, 2, 5, 10) if (size := each * 10 ** floor(log10(least))) >= least)
    low = step * floor(min(ends) / step)
    return Axis(low, max(step * ceil(max(ends) / step), low + step), step)


def rows_of(forest: Forest) -> dict[str, list[Point]]:
    return split(forest.points, lambda point: point.row)


def scatter_svg(scatter: Scatter, narrow: bool) -> Markup:
    width, height = (300, 320) if narrow else (640, 460)
    series, numbers = series_of(scatter), numbered(scatter)
    with drawing(width, height) as figure:
        axes = figure.add_axes((48 / width, 42 / height, 1 - 56 / width, 1 - 50 / height))
        for spot in scatter.spots:
            number = series.index(spot.series)
            colour, marker = COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)][0]
            if spot.x_interval:
                axes.plot(spot.x_interval, [spot.y] * 2, color=colour, alpha=0.3, linewidth=1)
            if spot.y_interval:
                axes.plot([spot.x] * 2, spot.y_interval, color=colour, alpha=0.3, linewidth=1)
            axes.plot(spot.x, spot.y, marker, color=colour, markersize=5)
            place = (spot.x, spot.y)
            axes.annotate(str(numbers[spot.label]), place, (4, 3), textcoords="offset points", fontsize=9)
        if scatter.centre:
            axes.axvline(scatter.centre[0], color=GUIDE, linewidth=0.9, linestyle=_DASHES)
            axes.axhline(scatter.centre[1], color=GUIDE, linewidth=0.9, linestyle=_DASHES)
        axes.margins(0.12)
        corners = ((0.01, 0.97, "left"), (0.99, 0.97, "right"), (0.01, 0.03, "left"), (0.99, 0.03, "right"))
        for name, (x, y, side) in zip(scatter.corners or (), corners, strict=False):
            axes.text(x, y, clipped(name, 20), transform=axes.transAxes, ha=side, va="center", color=GUIDE)
        axes.set_ylabel(clipped(scatter.y_axis, 44), color=INK)
        axes.grid(axis="y", color=RULE, linewidth=0.7)
        style_axis(axes, clipped(scatter.x_axis, 40 if narrow else 90))
        return svg(figure)


def style_axis(axes: "Axes", label: str) -> None:
    axes.set_xlabel(label, color=INK)
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    axes.tick_params(length=0, pad=5, labelcolor=INK)
    axes.grid(axis="x", color=RULE, linewidth=0.7)
    axes.set_axisbelow(True)
    axes.spines[["left", "right", "top"]].set_visible(False)
