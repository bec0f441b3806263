"""The exports that can be asked for, and making them. Each is logged first, in case it breaks off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from firsthand.web.findings import leaving
from firsthand.web.publishing.exports.catalogue import TABLES
from firsthand.web.publishing.exports.files import FileSet, Named, zipped
from firsthand.web.publishing.exports.folder import write_files
from firsthand.web.publishing.exports.gathering import StudyData, origin
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Study

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TABLE_SUFFIXES = (".csv", ".xlsx", ".sav")


@dataclass(frozen=True)
class ExportKind:
    title: "StrOrPromise"
    summary: "StrOrPromise"
    suffix: str
    make: Callable[[FileSet], bytes]


def _reports(data: StudyData, *public: bool) -> list[str]:
    # Imported late, since the report's statistics are slow to load.
    from firsthand.web.publishing.report.building import pages

    return pages(data.release, [(translation.get_language(), each) for each in public])


def _report(files: FileSet, *, public: bool = False) -> bytes:
    return _reports(files.data, public)[0].encode()


def _everything(files: FileSet) -> bytes:
    [report] = _reports(files.data, files.is_public)
    return zipped(files.data, files.everything(report))


FOR_TOOLS = {
    "workbook": ExportKind(
        _("Excel or LibreOffice"),
        _("Every table in one workbook, with the codebook as its first sheet."),
        ".xlsx",
        FileSet.workbook,
    ),
    "spss": ExportKind(
        _("SPSS, jamovi or JASP"),
        _("The tables for statistics, with labels and missing values set. Open wide.sav first."),
        ".zip",
        lambda files: zipped(files.data, [*files.spss(), files.codebook()]),
    ),
    "project": ExportKind(
        _("NVivo, ATLAS.ti or MAXQDA"),
        _("Transcripts and interviews with their codes, as a REFI-QDA project."),
        ".qdpx",
        FileSet.qdpx,
    ),
    "transcripts": ExportKind(
        _("Scripts that read conversations"),
        _("A line a conversation, as a list of messages."),
        ".jsonl",
        FileSet.transcripts,
    ),
}
OFFERS = FOR_TOOLS | {
    "research": ExportKind(
        _("Everything for the research team"),
        _("The report, the protocol, and every table in every format. Use the CSV files in R or Python."),
        ".zip",
        _everything,
    ),
    "public": ExportKind(
        _("Public data set"),
        _(
            "For a repository or a paper's supplement. It holds only people who consented to publication and "
            "words that they approved, with new ids and no times. Groups under five are hidden. "
            "Download it when you mean to publish: if someone leaves afterwards, later copies leave out "
            "five other people too, as cover."
        ),
        ".zip",
        _everything,
    ),
    # The report's own tab offers these two.
    "report": ExportKind(_("Study report"), "", ".html", _report),
    "public-report": ExportKind(_("Public study report"), "", ".html", partial(_report, public=True)),
}


def file_name(study: Study, what: str, suffix: str) -> str:
    return f"{what}{suffix}" if origin(study) == "real" else f"{origin(study)}-{what}{suffix}"


def make(study: Study, what: str, suffix: str) -> tuple[bytes, int]:
    """The file, and the rows that went into it. The caller logs it when it leaves."""
    files = FileSet(StudyData(study), public=what == "public")
    content = files.table(what, suffix) if what in TABLES else OFFERS[what].make(files)
    return content, len(files.data.attempts) if what in ("project", "transcripts") else files.rows


def export(study: Study, what: str, suffix: str, by: User) -> bytes:
    record = note_export(study, what, by=by)
    content, record.rows = leaving.checked(study, what, partial(make, study, what, suffix))
    record.save(update_fields=["rows"])
    return content


@contextmanager
def _logged(data: StudyData, what: str, by: User | None) -> Iterator[FileSet]:
    record, files = note_export(data.study, what, by=by), FileSet(data, public=what == "public")
    yield files
    record.rows = files.rows
    record.save(update_fields=["rows"])


def write_all(study: Study, folder: Path, by: User | None = None) -> None:
    """The report and every export but the contact details. The public data set goes in public/."""

    def checked_contents() -> Iterator[Named]:
        # The check ends the contents, so it comes before any file is put in its place.
        with leaving.checking(study, leaving.DATA_SET):
            yield from contents(StudyData(study))

    def contents(data: StudyData) -> Iterator[Named]:
        for_the_team, for_the_public = _reports(data, False, True)
        with _logged(data, "research", by) as files:
            yield from files.everything(for_the_team)
        with _logged(data, "public", by) as files:
            for name, content in files.everything(for_the_public):
                yield f"public/{name}", content
        with _logged(data, "pay", by) as files:
            yield "pay.csv", files.table("pay", ".csv")

    with translation.override(study.language):
        leaving.retried(lambda: write_files(folder, checked_contents()))
