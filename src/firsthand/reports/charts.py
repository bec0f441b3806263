"""Charts as inline SVG. Text stays text, so the browser's fonts draw Korean."""

import io
import re
import threading
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from firsthand.methods.blocks import Forest, Scatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Apart for readers who are colour-blind, and paired with marker shapes for print.
COLOURS = ("#1f5f8b", "#b4461e", "#2d7a4f", "#7b4b94", "#8a6d00", "#444444")
MARKERS = (("o", "●"), ("s", "■"), ("D", "◆"), ("^", "▲"), ("v", "▼"))
INK, GUIDE, RULE = "#24211d", "#6b645d", "#e4ded4"
_DASHES = (0, (3, 2))
# Keeps grid lines from running through a label.
_BACKING = {"facecolor": "#fffdfa", "edgecolor": "none", "pad": 0}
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


def forest_svg(forest: Forest, narrow: bool) -> Markup:
    """On a narrow screen each label goes above its row, which leaves the full width for the intervals."""
    rows = {row: index for index, row in enumerate(dict.fromkeys(point.row for point in forest.points))}
    series = series_of(forest)
    heading = 15 if narrow else 0
    row_height = heading + 10 + 11 * len(series)
    width, left, below = (300, 12, 42) if narrow else (640, 220, 42)
    height = row_height * len(rows) + below
    with drawing(width, height) as figure:
        axes = figure.add_axes((left / width, below / height, 1 - (left + 14) / width, 1 - below / height))
        for row, index in rows.items():
            top = index * row_height
            x, y, side = (0, top + 10, "left") if narrow else (-0.02, top + row_height / 2, "right")
            label = clipped(row, 46 if narrow else 37)
            axes.text(x, y, label, transform=axes.get_yaxis_transform(), ha=side, va="center", bbox=_BACKING)
        for number, name in enumerate(series):
            own = [point for point in forest.points if point.series == name]
            ys = [rows[point.row] * row_height + heading + 10.5 + 11 * number for point in own]
            colour, marker = COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)][0]
            axes.hlines(ys, [p.low for p in own], [p.high for p in own], colors=colour, linewidth=1.4)
            faces = [colour if point.strong else "white" for point in own]
            axes.scatter([p.value for p in own], ys, 34, faces, marker=marker, edgecolors=colour, zorder=3)
        if forest.reference is not None:
            axes.axvline(forest.reference, color=GUIDE, linewidth=0.9, linestyle=_DASHES)
        axes.set_ylim(row_height * len(rows), 0)
        axes.set_yticks([])
        style_axis(axes, clipped(forest.axis, 48 if narrow else 70))
        return svg(figure)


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
