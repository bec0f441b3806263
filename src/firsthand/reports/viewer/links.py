"""Links from a report's figures to the viewer."""

from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote

from firsthand.analysis.observations import Behind

INDEX = "index.html"


@dataclass(frozen=True, slots=True)
class Figure:
    behind: Behind
    # From the general to the particular, such as a table's title, a row and a column.
    title: tuple[str, ...]


class Links:
    """Gives a page its links, and keeps the figures that it linked, for which the viewer is then written."""

    def __init__(self, folder: str = "", run_page: str = "") -> None:
        """`folder` is the viewer's, beside the page. Without one there is no viewer, and every link is "".

        On the server, `run_page` is the relative link from the report back to its run.
        """
        self.folder, self.run_page = folder, run_page
        self.figures: dict[str, Figure] = {}

    def all(self) -> str:
        return f"{quote(self.folder, errors='surrogateescape')}/{INDEX}" if self.folder else ""

    def to(self, behind: Behind | None, *title: str) -> str:
        if not self.folder or behind is None or not behind.own:
            return ""
        figure = Figure(behind, tuple(dict.fromkeys(filter(None, title))))
        # Named by its English title, so a link holds in every language and when the report is written again.
        name = _digest("\n".join(figure.title))
        while self.figures.setdefault(name, figure).behind is not behind:
            name = _digest(name)
        return f"{self.all()}#figure={name}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]
