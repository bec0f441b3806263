"""A stored run as an ordinary run folder, and its report."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firsthand.runs.manifest import ModelUse
from firsthand.runs.rows import COLUMNS
from firsthand.runs.run import GAPS, REPORT, RESULTS, SUMMARY, open_run
from firsthand.runs.run import Run as Folder
from firsthand.runs.runner import note_replies
from firsthand.tables import write_table
from firsthand.web.runs import signals, storage
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs import scratch

REPORT_FILES = (SUMMARY, REPORT, GAPS)

# matplotlib's settings are global, and two reports at once would double the memory.
reporting = threading.Lock()


@contextmanager
def folder(run: Run, *, results: bool = True) -> Iterator[Path]:
    """An ordinary run folder, which is deleted afterwards. Raises `FileDeleted` if the run is erased.

    It has the report if there is one. `results=False` saves the time that results.csv takes.
    """
    taken = storage.snapshot(run)
    with scratch.folder() as parent:
        path = parent / run.public_id
        path.mkdir()
        taken.write(path)
        signals.folder_made.send(Run, run=taken.run, folder=path)
        if results:
            write_table(path / RESULTS, COLUMNS, opened_safely(path).rows())
        yield path


def opened_safely(path: Path) -> Folder:
    """For reading its replies. An uploaded manifest could have a method read this machine's files."""
    opened = open_run(path)
    pack = opened.manifest.pack
    options = {name: value for name, value in pack.options.items() if name != "data"}
    opened.manifest.pack = pack.model_copy(update={"options": options})
    return opened


def build_report(run: Run) -> tuple[dict[str, bytes], bool, list[ModelUse]]:
    """The report's files, whether the run is complete, and what its models turned out to be."""
    from firsthand.reports.files import write_run_files

    with reporting, folder(run, results=False) as path:
        opened = opened_safely(path)
        opened.stopped = list(dict.fromkeys(storage.details_of(run).stops.values()))
        manifest = opened.manifest
        for use in manifest.models:
            note_replies(use, opened)
        write_run_files(opened, viewer=False)
        contents = {name: (path / name).read_bytes() for name in REPORT_FILES}
        return contents, opened.summary["complete"], manifest.models
