"""A survey tool's export, as columns and responses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.tables import Row, Table, read_table
from firsthand.tables.table import Size, TooLarge

QUALTRICS, GOOGLE = "Qualtrics", "Google Forms"
MOST_COLUMNS = 500
MOST_ROWS = 20_000
# Qualtrics writes either the code or the word, in the account's language.
_NOT_REAL = re.compile(
    r"(?:1|2|8|9|12|17)(?:\.0)?|.*(?:preview|test|spam|미리 ?보기|테스트|스팸).*", re.IGNORECASE
)
_NO = ("0", "0.0", "false", "no", "거짓", "아니요", "아니오")


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    # Qualtrics gives the wording in a row of its own, below a short name.
    question: str = ""
    # Its number among the columns, where another has the same heading.
    number: int = 0

    def __str__(self) -> str:
        text = " ".join((f"{self.heading}: {self.question}" if self.question else self.heading).split())
        # The rows of a grid differ only at the end.
        text = text if len(text) <= 90 else f"{text[:25]}…{text[-64:]}"
        return f"{text} (#{self.number})" if self.number else text


@dataclass(frozen=True, slots=True)
class Response:
    row: int
    cells: Sequence[str]
    is_trial: bool = False
    is_finished: bool = True


@dataclass(frozen=True, slots=True)
class Sheet:
    tool: str
    columns: Sequence[Column]
    responses: Sequence[Response]


def fold(text: str) -> str:
    """Without regard to case, width, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:2000]).casefold()))


def read_sheet(data: bytes, name: str) -> Sheet:
    if data.startswith(b"PK\x03\x04") and b"xl/" not in data:
        data, name = _only_member(data, name)
    try:
        table = read_table(data, name=name, size=Size(MOST_ROWS, MOST_COLUMNS), is_survey=True)
    except TooLarge:
        raise BadInput(
            _("The limit is %(columns)s columns and %(rows)s rows. Remove what is not needed.")
            % {"columns": MOST_COLUMNS, "rows": f"{MOST_ROWS:,}"}
        ) from None
    sheet = _qualtrics(table) or Sheet(
        GOOGLE if table.columns[0] in ("timestamp", "타임스탬프") else "",
        [Column(heading or column) for heading, column in zip(table.headings, table.columns, strict=True)],
        [Response(row.number, list(row.cells.values())) for row in table.rows],
    )
    if not sheet.responses:
        raise BadInput(_("The file has headings but no responses."))
    alike = Counter(map(str, sheet.columns))
    columns = [
        replace(column, number=number) if alike[str(column)] > 1 else column
        for number, column in enumerate(sheet.columns, 1)
    ]
    return replace(sheet, columns=columns)


def _only_member(data: bytes, name: str) -> tuple[bytes, str]:
    """Both tools hand over their CSV inside a ZIP."""
    from firsthand.imports.archives import Archive

    archive = Archive(data, name)
    archive.check_size(archive.members, 32 * 2**20)
    tables = [
        path for path in archive.members if re.fullmatch(r"(?!__MACOSX/).+\.[ct]sv", path, re.IGNORECASE)
    ]
    if len(tables) != 1:
        raise BadInput(_("A ZIP must hold exactly one CSV file."))
    return archive.read(tables[0]), name


def _qualtrics(table: Table) -> Sheet | None:
    top = table.rows[:2]
    ids = next((place for place, row in enumerate(top) if _is_import_ids(row)), None)
    is_legacy = table.columns[:2] == ("v1", "v2") and bool(top) and fold(top[0].cells["v1"]) == "responseid"
    if ids is None and not is_legacy and not {"responseid", "finished"} <= set(table.columns):
        return None
    # The extra rows may have been deleted by hand, and a workbook has only the first of them.
    has_wording = ids == 1 or is_legacy or (ids is None and bool(top) and _is_wording(top[0]))
    wording = list(top[0].cells.values()) if has_wording else [""] * len(table.columns)
    names = [fold(text) for text in wording] if is_legacy else list(table.columns)
    responses = []
    for row in table.rows[has_wording + (ids is not None) :]:
        cells = dict(zip(names, row.cells.values(), strict=True))
        is_trial = _NOT_REAL.fullmatch(cells.get("status", "")[:60]) is not None
        responses.append(
            Response(
                row.number,
                list(row.cells.values()),
                is_trial or cells.get("distributionchannel", "").lower() in ("preview", "test"),
                cells.get("finished", "").lower() not in _NO,
            )
        )
    columns = [Column(*pair) for pair in zip(table.headings, wording, strict=True)]
    return Sheet(QUALTRICS, columns, responses)


def _is_import_ids(row: Row) -> bool:
    return any(re.match(r"""\{\s*["']ImportId["']""", cell) for cell in row.cells.values())


def _is_wording(row: Row) -> bool:
    return not row.cells.get("responseid", "").startswith("R_") and fold(row.cells.get("finished", "")) in (
        "finished", "완료", "완료됨", "종료", "종료됨",
    )  # fmt: skip
