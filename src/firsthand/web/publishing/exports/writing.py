"""The exports that can be asked for, and making them. Each is logged first, in case it breaks off.

Every file is made in memory, so no unencrypted copy is left on a server.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256
from io import BytesIO
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from firsthand.formats import codebook, croissant
from firsthand.formats.qdpx import write_qdpx
from firsthand.formats.sheets import Sheet
from firsthand.tables import write_stream, write_xlsx
from firsthand.tables.values import write_lines
from firsthand.web.core.protocol import write_protocol
from firsthand.web.findings import leaving
from firsthand.web.publishing.exports import description, instruments, research, transcripts
from firsthand.web.publishing.exports.catalogue import PUBLIC, RESEARCH, TABLES, columns_of
from firsthand.web.publishing.exports.folder import MANIFEST, write_files
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.public import PublicData
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Study

FORMAT = 1
TABLE_SUFFIXES = (".csv", ".xlsx", ".sav")
# A file's name and content. Some are large, so a loop over them lets each go before the next is made.
Named = tuple[str, bytes]


def _bytes(write: Callable[..., object], *arguments: Any, **options: Any) -> bytes:
    write(file := BytesIO(), *arguments, **options)
    return file.getvalue()


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=2).encode() + b"\n"


class FileSet:
    """The files for the research team, or for the public. Labels are in the active language."""

    def __init__(self, data: StudyData, *, public: bool = False) -> None:
        self.data, self.released = data, PublicData(data) if public else None
        self.is_public, self.tables = public, PUBLIC if public else RESEARCH
        self._about = description.title(data), description.terms(data, public=public)
        self._sheets: dict[str, Sheet] = {}
        # In the tables that were made.
        self.rows = 0

    def sheet(self, name: str) -> Sheet:
        """Each row says whether it comes from a real study."""
        if name not in self._sheets:
            table, origin = self.tables.get(name) or TABLES[name], self.data.study.origin
            columns = columns_of(self.data, name, table)
            names = [column.name for column in columns[:-1]]
            rows = [(*map(row.get, names), origin) for row in table.rows(self.released or self.data)]
            self._sheets[name] = Sheet(name, str(table.title), columns, rows)
            self.rows += len(rows)
        return self._sheets[name]

    @cached_property
    def _codebook(self) -> tuple[list[str], list[list[str]]]:
        rows = codebook.codebook_rows([self.sheet(name) for name in self.tables])
        return [*codebook.HEADINGS, "origin"], [[*row, self.data.study.origin] for row in rows]

    def table(self, name: str, suffix: str) -> bytes:
        sheet = self.sheet(name)
        if suffix != ".sav":
            return _bytes(write_stream, suffix, sheet.headings, sheet.rows)
        from firsthand.formats.sav import write_sav

        day = self.data.at.replace(hour=0, minute=0, second=0)
        return _bytes(write_sav, sheet, label=self._about[0], at=day, notes=self._about[1])

    def codebook(self) -> Named:
        return "codebook.csv", _bytes(write_stream, ".csv", *self._codebook)

    def workbook(self) -> bytes:
        tables = [(sheet.name, sheet.headings, sheet.rows) for sheet in map(self.sheet, self.tables)]
        return _bytes(write_xlsx, [("codebook", *self._codebook), *tables])

    def spss(self) -> Iterator[Named]:
        return ((f"{name}.sav", self.table(name, ".sav")) for name, it in self.tables.items() if it.for_spss)

    def qdpx(self) -> bytes:
        return _bytes(write_qdpx, transcripts.project(self.data, self.sheet("wide"), *self._about))

    def transcripts(self) -> bytes:
        data, released = self.data, self.released
        for_the_team = ((research.attempt(data, one), one.exchanges) for one in data.conversations)
        line = partial(transcripts.json_record, origin=data.study.origin, timed=not released)
        return _bytes(write_lines, starmap(line, released.conversations() if released else for_the_team))

    def reports(self, *public: bool) -> list[bytes]:
        # Imported late, since the report's statistics are slow to load.
        from firsthand.web.publishing.report.building import pages

        wanted = [(translation.get_language(), each) for each in public]
        return [page.encode() for page in pages(self.data.release, wanted)]

    def zipped(self, files: Iterable[Named]) -> bytes:
        with ZipFile(file := BytesIO(), "w") as archive:
            for name, content in files:
                method = ZIP_STORED if name.endswith((".xlsx", ".qdpx")) else ZIP_DEFLATED
                archive.writestr(ZipInfo(name, (*self.data.at.timetuple()[:3], 0, 0, 0)), content, method, 1)
                del content
        return file.getvalue()

    def _contents(self, report: bytes) -> Iterator[Named]:
        summaries = [(name, str(table.summary)) for name, table in self.tables.items()]
        yield "README.txt", description.read_me(self.data, summaries, public=self.is_public).encode()
        yield "report.html", report
        yield from ((f"{name}.csv", self.table(name, ".csv")) for name in self.tables)
        yield self.codebook()
        yield "study.xlsx", self.workbook()
        yield from ((f"spss/{name}", content) for name, content in self.spss())
        # The two largest files follow, and need no other table.
        self._sheets = {name: sheet for name, sheet in self._sheets.items() if name == "wide"}
        yield "transcripts.jsonl", self.transcripts()
        if not self.is_public:
            yield "study.qdpx", self.qdpx()
            for number, protocol in self.data.history.protocols.items():
                bare = {"questionnaires": tuple(map(instruments.redistributable, protocol.questionnaires))}
                yield f"protocol-{number}.yaml", write_protocol(protocol.model_copy(update=bare)).encode()

    def everything(self, report: bytes, folder: str = "") -> Iterator[Named]:
        files = []
        for name, content in self._contents(report):
            file = croissant.File(name, sha256(content).hexdigest(), len(content))
            if table := self.tables.get(stem := name.removesuffix(".csv")):
                with translation.override("en"):
                    columns = columns_of(self.data, stem, table)
                    file = replace(file, description=str(table.summary), columns=columns)
            files.append(file)
            yield folder + name, content
            del content
        with translation.override("en"):
            dataset = description.dataset(self.data, files, public=self.is_public)
        described = _json(croissant.describe(dataset))
        yield f"{folder}croissant.json", described
        checksums = {file.path: file.sha256 for file in files}
        checksums["croissant.json"] = sha256(described).hexdigest()
        about = {"format": FORMAT, "origin": self.data.study.origin, "public": self.is_public}
        yield folder + MANIFEST, _json(about | {"files": checksums})

    def archive(self) -> bytes:
        return self.zipped(self.everything(self.reports(self.is_public)[0]))


class ExportKind(NamedTuple):
    title: str | Promise
    summary: str | Promise
    suffix: str
    make: Callable[[FileSet], bytes]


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
        lambda files: files.zipped([*files.spss(), files.codebook()]),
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
        FileSet.archive,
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
        FileSet.archive,
    ),
    # The report's own tab offers these two.
    "report": ExportKind(_("Study report"), "", ".html", lambda files: files.reports(False)[0]),
    "public-report": ExportKind(_("Public study report"), "", ".html", lambda files: files.reports(True)[0]),
}


def file_name(study: Study, what: str, suffix: str) -> str:
    return f"{what}{suffix}" if study.origin == "real" else f"{study.origin}-{what}{suffix}"


def make(study: Study, what: str, suffix: str) -> tuple[bytes, int]:
    """The file, and the rows that went into it. The caller logs it when it leaves."""
    files = FileSet(StudyData(study), public=what == "public")
    content = files.table(what, suffix) if what in TABLES else OFFERS[what].make(files)
    return content, len(files.data.attempts) if what in ("project", "transcripts") else files.rows


def export(study: Study, what: str, suffix: str, by: User) -> bytes:
    record = note_export(study, what, by=by)
    content, record.rows = leaving.checked(study, what, lambda release: make(study, what, suffix))
    record.save(update_fields=["rows"])
    return content


def write_all(study: Study, folder: Path, by: User | None = None) -> None:
    """The report and every export but the contact details. The public data set goes in public/."""

    def logged(what: str, files: FileSet, contents: Iterable[Named]) -> Iterator[Named]:
        record, before = note_export(study, what, by=by), files.rows
        yield from contents
        record.rows = files.rows - before
        record.save(update_fields=["rows"])

    def contents() -> Iterator[Named]:
        # The check ends the contents, so it comes before any file is put in its place.
        with leaving.checking(study, leaving.DATA_SET):
            team = FileSet(StudyData(study))
            report, public_report = team.reports(False, True)
            yield from logged("research", team, team.everything(report))
            public = FileSet(team.data, public=True)
            yield from logged("public", public, public.everything(public_report, "public/"))
            yield from logged("pay", team, ((f"{name}.csv", team.table(name, ".csv")) for name in ["pay"]))

    with translation.override(study.language):
        leaving.retried(lambda: write_files(folder, contents()))
