"""Turning a study's tables into files. All are made in memory, so no unencrypted copy is left on a server."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.utils import translation

from firsthand.formats import codebook, croissant
from firsthand.formats.qdpx import write_qdpx
from firsthand.formats.sheets import Sheet
from firsthand.tables import write_stream, write_xlsx
from firsthand.tables.values import write_lines
from firsthand.web.core.protocol import write_protocol
from firsthand.web.publishing.exports import catalogue, description, instruments, transcripts
from firsthand.web.publishing.exports.folder import MANIFEST
from firsthand.web.publishing.exports.gathering import StudyData, origin
from firsthand.web.publishing.exports.project import project
from firsthand.web.publishing.exports.public import PublicData

FORMAT = 1
Named = tuple[str, bytes]


def _bytes(write: Callable[[IO[bytes]], object]) -> bytes:
    file = BytesIO()
    write(file)
    return file.getvalue()


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=2).encode() + b"\n"


def zipped(data: StudyData, files: Iterable[Named]) -> bytes:
    def write(file: IO[bytes]) -> None:
        with ZipFile(file, "w") as archive:
            for name, content in files:
                method = ZIP_STORED if name.endswith((".xlsx", ".qdpx")) else ZIP_DEFLATED
                archive.writestr(ZipInfo(name, (*data.at.timetuple()[:3], 0, 0, 0)), content, method, 1)

    return _bytes(write)


class FileSet:
    """The files for the research team, or for the public. Labels are in the active language."""

    def __init__(self, data: StudyData, *, public: bool = False) -> None:
        self.data, self.released = data, PublicData(data) if public else None
        self.is_public = public
        self.tables: Mapping[str, catalogue.Table[Any]] = catalogue.PUBLIC if public else catalogue.RESEARCH
        self._made: dict[str, Sheet] = {}

    def sheet(self, name: str) -> Sheet:
        if name not in self._made:
            table: catalogue.Table[Any] = self.tables.get(name) or catalogue.ADMINISTRATION[name]
            self._made[name] = catalogue.sheet_of(self.data, name, table, self.released or self.data)
        return self._made[name]

    @property
    def rows(self) -> int:
        """In the tables that were made."""
        return sum(len(sheet.rows) for sheet in self._made.values())

    @cached_property
    def _codebook(self) -> tuple[list[str], list[list[str]]]:
        rows = codebook.codebook_rows([self.sheet(name) for name in self.tables])
        return [*codebook.HEADINGS, "origin"], [[*row, origin(self.data.study)] for row in rows]

    def table(self, name: str, suffix: str) -> bytes:
        sheet = self.sheet(name)
        if suffix != ".sav":
            return _bytes(lambda file: write_stream(file, suffix, sheet.headings, sheet.rows))
        from firsthand.formats.sav import write_sav

        label, notes = description.title(self.data), description.terms(self.data, public=self.is_public)
        day = self.data.at.replace(hour=0, minute=0, second=0)
        return _bytes(lambda file: write_sav(file, sheet, label=label, at=day, notes=notes))

    def codebook(self) -> Named:
        return "codebook.csv", _bytes(lambda file: write_stream(file, ".csv", *self._codebook))

    def workbook(self) -> bytes:
        tables = [(sheet.name, sheet.headings, sheet.rows) for sheet in map(self.sheet, self.tables)]
        return _bytes(lambda file: write_xlsx(file, [("codebook", *self._codebook), *tables]))

    def spss(self) -> Iterator[Named]:
        return ((f"{name}.sav", self.table(name, ".sav")) for name, it in self.tables.items() if it.for_spss)

    def qdpx(self) -> bytes:
        about = description.title(self.data), description.terms(self.data, public=False)
        return _bytes(lambda file: write_qdpx(file, project(self.data, self.sheet("wide"), *about)))

    def transcripts(self) -> bytes:
        released = self.released
        lines = transcripts.for_the_public(released) if released else transcripts.for_the_team(self.data)
        return _bytes(lambda file: write_lines(file, lines))

    def _contents(self, report: str) -> Iterator[Named]:
        data, summaries = self.data, [(name, str(table.summary)) for name, table in self.tables.items()]
        yield "README.txt", description.read_me(data, summaries, public=self.is_public).encode()
        yield "report.html", report.encode()
        yield from ((f"{name}.csv", self.table(name, ".csv")) for name in self.tables)
        yield self.codebook()
        yield "study.xlsx", self.workbook()
        yield from ((f"spss/{name}", content) for name, content in self.spss())
        yield "transcripts.jsonl", self.transcripts()
        if not self.is_public:
            yield "study.qdpx", self.qdpx()
            for number, protocol in data.protocols.items():
                text = write_protocol(instruments.redistributable_protocol(protocol))
                yield f"protocol-{number}.yaml", text.encode()

    def everything(self, report: str) -> Iterator[Named]:
        made: dict[str, tuple[str, int]] = {}
        for name, content in self._contents(report):
            made[name] = sha256(content).hexdigest(), len(content)
            yield name, content
        with translation.override("en"):
            files = [self._described(name, *measured) for name, measured in made.items()]
            described = _json(
                croissant.describe(description.dataset(self.data, files, public=self.is_public))
            )
        yield "croissant.json", described
        checksums = {file.path: file.sha256 for file in files} | {
            "croissant.json": sha256(described).hexdigest()
        }
        about = {"format": FORMAT, "origin": origin(self.data.study), "public": self.is_public}
        yield MANIFEST, _json(about | {"files": checksums})

    def _described(self, path: str, checksum: str, size: int) -> croissant.File:
        name = path.removesuffix(".csv")
        if name not in self.tables:
            return croissant.File(path, checksum, size)
        columns = catalogue.columns_of(self.data, name, self.tables[name])
        return croissant.File(path, checksum, size, str(self.tables[name].summary), columns)
