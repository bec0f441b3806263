"""The viewer's files, and writing them into a folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

from firsthand.analysis.catalogues import ENGLISH
from firsthand.analysis.observations import Observation
from firsthand.analysis.words import capital, joined, term, translated
from firsthand.reports.page import render
from firsthand.reports.part import Part
from firsthand.reports.viewer.contents import Contents, Numbered, Votes
from firsthand.reports.viewer.links import INDEX, Links
from firsthand.runs.log import writing
from firsthand.runs.run import RATINGS, Run

SCRIPTS = ("data.js", "marking.js", "cards.js", "viewer.js")
# Every name that a viewer's file can have.
FILE = re.compile(rf"(?:text|lists)-[0-9]+\.js|trials\.js|{'|'.join(map(re.escape, (INDEX, *SCRIPTS)))}")


class Viewer:
    def __init__(self, parts: Sequence[Part], runs: Sequence[Run], links: Links) -> None:
        """Make it after the report's page, which tells `links` of its figures."""
        self._parts, self._run_page, self._contents = parts, links.run_page, Contents()
        rated = [(run, _votes(run)) for run in runs if (run.path / RATINGS).exists()]
        for part in parts:
            for name, measured in part.models.items():
                trials = [result.trial for result in measured.results[:1]]
                votes = (own for run, own in rated for each in trials if run.trials.get(each.id) is each)
                self._contents.add_model(part.summary["pack"]["name"], name, measured, next(votes, {}))
        self._figures = [
            (name, self._contents.list_of(each.behind), each) for name, each in links.figures.items()
        ]

    def scripts(self) -> Iterator[tuple[str, bytes]]:
        """The files that are the same in every language. Read them before `index`."""
        yield from self._contents.files()
        for name in SCRIPTS:
            yield name, files("firsthand.reports").joinpath("templates", "viewer", name).read_bytes()

    def index(self, language: str, report: str) -> bytes:
        """`report` is the name of the page beside the viewer's folder. It is empty on the server."""
        contents, titles = self._contents, Numbered()

        def said(text: str) -> str:
            return translated(text, language)

        def heading(text: str) -> str:
            return text if text in contents.models else said(capital(text))

        packs = {each.summary["pack"]["name"]: term(each.summary["pack"]["title"]) for each in self._parts}
        measures = [
            {
                "name": f"{pack}/{each.name}" if len(packs) > 1 else each.name,
                "title": said(capital(each.title)),
                "pack": said(packs[pack]) if len(packs) > 1 else "",
                "unit": each.unit,
                "signs": each.signs,
                "span": each.span or (each.scale and each.scale[1] - each.scale[0]),
                "list": contents.of_measures.get(number),
            }
            for number, (pack, each) in enumerate(contents.measures)
        ]
        stored = contents.terms.items() if language != ENGLISH else ()
        about: dict[str, Any] = {
            "models": contents.models,
            "groups": [(name, said(capital(title)), control) for name, title, control in contents.groups],
            "measures": measures,
            "terms": [(text, own) for text, words in stored if (own := said(term(words))) != text],
            # With whether each counts only the trials that gave a value, and whether it has pairs of its own.
            "figures": [
                (
                    name,
                    number,
                    [titles[heading(part)] for part in figure.title],
                    isinstance(figure.behind.own[0], Observation),
                    bool(figure.behind.other),
                )
                for name, number, figure in self._figures
            ],
        }
        about["titles"] = list(titles)
        links = {
            "report": f"../{quote(report, errors='surrogateescape')}",
            "run_page": self._run_page and f"../{self._run_page}",
            "scripts": SCRIPTS,
        }
        return render("viewer/index.html", language, about=about, title=joined(", ", packs.values()), **links)


def write_viewer(viewer: Viewer, folder: Path, language: str, report: str) -> None:
    """Nothing is left of an earlier viewer. Any other file in the folder is somebody's own, and stays."""
    with writing(folder):
        # A run folder may come from someone else, whose link must not choose where we write.
        if folder.is_symlink():
            folder.unlink()
        folder.mkdir(exist_ok=True)
        # The index goes first and comes last, so that it never opens a mixture of two viewers.
        for path in sorted(folder.iterdir(), key=lambda each: each.name != INDEX):
            if FILE.fullmatch(path.name):
                path.unlink()
        for name, content in viewer.scripts():
            (folder / name).write_bytes(content)
        (folder / INDEX).write_bytes(viewer.index(language, report))


def _votes(run: Run) -> Votes:
    from firsthand.runs.ratings import stored_ratings

    votes: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for ratings in stored_ratings(run):
        for trial, labels in ratings.votes().items():
            votes[trial][ratings.rubric.name] = labels
    return votes
