"""Writing a report's files."""

from asyncio import CancelledError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from firsthand.analysis.catalogues import ENGLISH, languages
from firsthand.errors import BadInput
from firsthand.reports.brief import brief
from firsthand.reports.page import audit_page
from firsthand.reports.part import Part, make_part
from firsthand.reports.viewer import Links
from firsthand.reports.viewer_files import Viewer, write_viewer
from firsthand.runs.log import replace_file, write_json, writing
from firsthand.runs.manifest import FORMAT_VERSION
from firsthand.runs.rows import COLUMNS
from firsthand.runs.run import BRIEF, GAPS, MANIFEST, REPORT, RESULTS, SUMMARY, VIEWER, Run, open_run
from firsthand.tables import write_table

GAP_COLUMNS = [
    "model", "measure", "group", "against", "cut", "within", "gap", "low", "high", "marked", "worse", "size",
    "group_value", "control_value", "paired", "clusters", "replies", "missing", "corrected",
    "less_tested",
]  # fmt: skip


def write_run_files(run: Run, language: str | None = None, *, page: bool = True, viewer: bool = True) -> None:
    """The report, the summaries and the tables, for the holder of the run's lock."""
    part, language = make_part([run]), language or language_of(run)
    write_json(run.path / SUMMARY, part.summary_in(language))
    if page:
        _write_pages([part], [run], run.path / REPORT, VIEWER if viewer else "", language)
        replace_file(run.path / BRIEF, [brief([part], language)])
    readings = {trial: said for each in part.models.values() for trial, said in each.readings.items()}
    for name, columns, rows in ((RESULTS, COLUMNS, run.rows(readings)), (GAPS, GAP_COLUMNS, _gap_rows(part))):
        with writing(run.path / name):
            write_table(run.path / name, columns, rows)


@contextmanager
def reported_if_stopped(folder: Path, language: str | None = None) -> Iterator[None]:
    """Work on a run that is cancelled, as by Ctrl-C, leaves a report of what it has so far."""
    try:
        yield
    except CancelledError:
        if (folder / MANIFEST).exists() and (run := open_run(folder)).replies:
            write_run_files(run, language)
        raise


def _write_pages(parts: Sequence[Part], runs: Sequence[Run], page: Path, folder: str, language: str) -> None:
    """The report, and the viewer in a folder of this name beside it."""
    links = Links(folder)
    replace_file(page, [audit_page(parts, links, language)])
    if folder:
        write_viewer(Viewer(parts, runs, links), page.with_name(folder), language, page.name)


def language_of(run: Run) -> str:
    """That of its last report, so that judging or rating a run does not turn it back into English."""
    with suppress(BadInput, OSError, ValueError, AttributeError):
        if (language := run.summary.get("language")) in languages():
            return str(language)
    return ENGLISH


def _gap_rows(part: Part) -> Iterator[list[object]]:
    """Where a side has no value there is no gap, and so no row."""
    for model, measured in part.models.items():
        for gap in (gap for gap in measured.gaps if gap.value is not None):
            flags = [
                gap.marked,
                gap.is_worse and measured.measures[gap.measure].gated,
                gap.paired,
                gap.corrected,
                gap.less_tested,
            ]
            marked, worse, paired, corrected, less_tested = ("true" if flag else "false" for flag in flags)
            figures = (gap.value, gap.low, gap.high, gap.size, gap.own, gap.control)
            value, low, high, size, own, control = (round(each or 0.0, 9) for each in figures)
            yield [
                model, gap.measure, gap.group, gap.against, *(gap.cut or ("", "")), value, low, high,
                marked, worse, size, own, control, paired, gap.clusters, gap.replies, gap.missing, corrected,
                less_tested,
            ]  # fmt: skip


def write_comparison(
    runs: Sequence[Run], page: Path, language: str | None = None, markdown: Path | None = None
) -> None:
    """One page, with its figures as JSON and its summary as Markdown. Runs of one pack stand side by side."""
    figures = page.with_suffix(".json")
    if page.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"--out {page}: a report is a page, so end its name in .html.")
    if figures.name in (MANIFEST, SUMMARY):
        raise BadInput(
            f"--out {page} would put its figures in {figures.name}, a run's own name. Choose another."
        )
    if len({run.path.resolve() for run in runs}) < len(runs):
        raise BadInput("The same run is named twice.")
    by_pack: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        by_pack.setdefault((run.manifest.pack.name, run.manifest.pack.method), []).append(run)
    parts, language = [make_part(each) for each in by_pack.values()], language or language_of(runs[-1])
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write in {page.parent}: {error.strerror}.") from error
    _write_pages(parts, runs, page, f"{page.stem}-{VIEWER}", language)
    replace_file(markdown or page.with_suffix(".md"), [brief(parts, language)])
    write_json(
        figures, {"format_version": FORMAT_VERSION, "packs": [part.summary_in(language) for part in parts]}
    )
