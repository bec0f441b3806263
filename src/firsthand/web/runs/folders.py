"""A stored run as an ordinary run folder, and its report.

The report and its viewer are stored in each of the server's languages, as one ZIP. One file needs one key,
and one deletion erases it. A request reads only the part that it asks for.
"""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from firsthand.analysis.catalogues import ENGLISH
from firsthand.packs.loading import pack_yaml
from firsthand.runs.log import line
from firsthand.runs.manifest import ModelUse
from firsthand.runs.run import GAPS, REPORT, SUMMARY, VIEWER, open_run
from firsthand.runs.run import Run as Folder
from firsthand.runs.runner import note_replies
from firsthand.web.runs import signals, storage
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs import scratch

if TYPE_CHECKING:
    from firsthand.reports.part import Part

# A run that an earlier version reported on has the last two in place of the pages.
REPORT_FILES = (SUMMARY, storage.PAGES, REPORT, GAPS)
# What a run's command calls a pack that is not installed.
PACK_FILE = "pack.yaml"

# matplotlib's settings are global, and two reports at once would double the memory.
reporting = threading.Lock()


@contextmanager
def folder(run: Run) -> Iterator[Path]:
    """A run folder with no report, which is deleted afterwards. Raises `FileDeleted` if it is erased."""
    taken = storage.snapshot(run)
    with scratch.folder() as parent:
        path = parent / run.public_id
        path.mkdir()
        taken.write(path)
        signals.folder_made.send(Run, run=taken.run, folder=path)
        yield path


def opened_safely(path: Path) -> Folder:
    """For reading its replies. An uploaded manifest could have a method read this machine's files."""
    opened = open_run(path)
    pack = opened.manifest.pack
    options = {name: value for name, value in pack.options.items() if name != "data"}
    opened.manifest.pack = pack.model_copy(update={"options": options})
    return opened


def _to_report_on(run: Run, path: Path) -> Folder:
    opened = opened_safely(path)
    opened.stopped = list(dict.fromkeys(storage.details_of(run).stops.values()))
    for use in opened.manifest.models:
        note_replies(use, opened)
    return opened


def build_report(run: Run) -> tuple[dict[str, bytes], bool, list[ModelUse]]:
    """The report's files, whether the run is complete, and what its models turned out to be."""
    with reporting, folder(run) as path:
        opened = _to_report_on(run, path)
        content, part = packed([opened])
        summary = part.summary_in(ENGLISH)
        return {SUMMARY: line(summary), storage.PAGES: content}, summary["complete"], opened.manifest.models


@contextmanager
def whole_folder(run: Run, language: str) -> Iterator[Path]:
    """As `firsthand audit` would have left it, and with the pack that its report's command names."""
    from firsthand.reports.files import write_run_files

    with folder(run) as path:
        with reporting:
            write_run_files(opened := _to_report_on(run, path), language)
        if opened.manifest.pack_source == PACK_FILE:
            (path / PACK_FILE).write_bytes(pack_yaml(opened.manifest.pack))
        yield path


def packed(runs: Sequence[Folder]) -> tuple[bytes, "Part"]:
    from firsthand.reports.page import audit_page
    from firsthand.reports.part import make_part
    from firsthand.reports.viewer import Links
    from firsthand.reports.viewer.links import INDEX
    from firsthand.reports.viewer_files import Viewer

    part, links = make_part(runs, in_browser=True), Links(VIEWER, run_page="../")
    languages, content = [code for code, _ in settings.LANGUAGES], io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for language in languages:
            archive.writestr(f"{language}/{REPORT}", audit_page([part], links, language))
            archive.writestr(f"{language}/{SUMMARY}", line(part.summary_in(language)))
        viewer = Viewer([part], runs, links)
        for name, script in viewer.scripts():
            archive.writestr(f"{VIEWER}/{name}", script)
        for language in languages:
            archive.writestr(f"{language}/{VIEWER}/{INDEX}", viewer.index(language, report=""))
    return content.getvalue(), part


def unpacked(content: IO[bytes], name: str, language: str) -> bytes | None:
    """A file by its path in a run folder. A language that was added since gets the first that there is."""
    with ZipFile(content) as archive:
        held = set(archive.namelist())
        paths = (f"{language}/{name}", f"{settings.LANGUAGES[0][0]}/{name}", name)
        return next((archive.read(path) for path in paths if path in held), None)
