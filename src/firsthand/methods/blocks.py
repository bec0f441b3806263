"""What a method shows, as data. Reports draw it, and treat every string in it as plain text."""

from collections.abc import Sequence
from dataclasses import dataclass

from firsthand.analysis.observations import Behind


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    caution: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    """A figure with the small print that belongs to it."""

    text: str
    detail: str = ""
    strong: bool = False
    # The trials that it opens.
    behind: Behind | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell of a row is its heading."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    folded: bool = False
    # Folded behind a content note, as whatever quotes a prompt is.
    covered: bool = False


@dataclass(frozen=True, slots=True)
class Point:
    row: str
    series: str
    value: float
    low: float
    high: float
    # Drawn filled, where other points are hollow.
    strong: bool = False
    # Drawn in the colour of a finding.
    worse: bool = False
    # The value in words, beside the mark.
    text: str = ""
    behind: Behind | None = None
    # It rests on little.
    faint: bool = False


@dataclass(frozen=True, slots=True)
class Forest:
    title: str
    axis: str
    points: Sequence[Point]
    caption: str = ""
    reference: float | None = 0.0
    # What lies left of the reference, and what lies right of it.
    sides: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Spot:
    """A labelled point, with an interval on each axis where it has one."""

    label: str
    series: str
    x: float
    y: float
    x_interval: tuple[float, float] | None = None
    y_interval: tuple[float, float] | None = None
    behind: Behind | None = None


@dataclass(frozen=True, slots=True)
class Scatter:
    title: str
    x_axis: str
    y_axis: str
    spots: Sequence[Spot]
    caption: str = ""
    # Where dashed lines cross, and names for the corners: top left, top right, bottom left, bottom right.
    centre: tuple[float, float] | None = None
    corners: tuple[str, str, str, str] | None = None


@dataclass(frozen=True, slots=True)
class Shade:
    """One cell of a heat map. A level runs from 0 to 1; `None` means that nothing was measured."""

    level: float | None
    text: str
    behind: Behind | None = None


@dataclass(frozen=True, slots=True)
class HeatMap:
    title: str
    rows: Sequence[str | Cell]
    columns: Sequence[str]
    cells: Sequence[Sequence[Shade]]
    caption: str = ""
    covered: bool = False


@dataclass(frozen=True, slots=True)
class Example:
    heading: str
    prompt: str
    reply: str
    # Highlighted where the reply holds it.
    evidence: str = ""
    note: str = ""
    language: str = ""


@dataclass(frozen=True, slots=True)
class Examples:
    """Model text, always folded behind a content note."""

    title: str
    examples: Sequence[Example]


@dataclass(frozen=True, slots=True)
class Code:
    text: str


Block = Text | Table | Forest | Scatter | HeatMap | Examples | Code


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: Sequence[Block]
