"""A survey tool's export: its columns and responses, which column holds what, and what a cell means.

The organiser sees each guess before anything is kept, and says what is not certain.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.tables import Row, Table, read_table
from firsthand.tables.table import Size, TooLarge
from firsthand.web.core.protocol.questionnaires import Questionnaire, Scale

QUALTRICS, GOOGLE = "Qualtrics", "Google Forms"
MOST_COLUMNS = 500
MOST_ROWS = 20_000
# Qualtrics writes either the code or the word, in the account's language.
_NOT_REAL = re.compile(
    r"(?:1|2|8|9|12|17)(?:\.0)?|.*(?:preview|test|spam|미리 ?보기|테스트|스팸).*", re.IGNORECASE
)
_NO = ("0", "0.0", "false", "no", "거짓", "아니요", "아니오")

# A questionnaire's id and an item's.
Key = tuple[str, str]

SKIPPED: Final = "skipped"
# None where the cell is not understood.
Meaning = int | Literal["skipped"] | None
# Numbers are the scale's own values, or count its choices from 1 as Qualtrics does unless told otherwise.
Numbers = Literal["values", "positions", ""]

_NUMBER = re.compile(r"([-+]?\d{1,4})(?:[.,]0+)? ?점?")
_NUMBERED_LABEL = re.compile(r"\(?[-+]?\d{1,3}점?[\s.):=-]*+(.+)|(.+?)\s*\([-+]?\d{1,3}점?\)")
# Qualtrics's code for a question that was seen and not answered.
_UNANSWERED = -99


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


def pseudonym_column(sheet: Sheet, known: Collection[str]) -> int | None:
    """The one in which most cells name a participant."""
    found = Counter(
        place
        for response in sheet.responses[:200]
        for place, cell in enumerate(response.cells)
        if fold(cell) in known
    )
    if found:
        return found.most_common(1)[0][0]
    headings = enumerate(map(str, sheet.columns))
    return next((place for place, text in headings if re.search("(?i)pseudonym|가명|별명", text)), None)


def item_columns(sheet: Sheet, questionnaires: Sequence[Questionnaire]) -> dict[Key, int]:
    """By wording, or else by name. Where two columns or two items fit equally, none is guessed."""
    by_name: dict[str, set[int]] = {}
    for place, column in enumerate(sheet.columns):
        for name in _names(column):
            by_name.setdefault(name, set()).add(place)
    guesses = {}
    for questionnaire in questionnaires:
        for number, item in enumerate(questionnaire.items, 1):
            ids = (questionnaire.id + item.id, item.id, f"{questionnaire.id}{number}")
            names = (item.text.ko, item.text.en, *ids)
            # "q1" of a questionnaire is seldom Qualtrics's Q1.
            wanted = [fold(name) for name in names if not re.fullmatch(r"q?\d*", name)]
            places = next((by_name[name] for name in wanted if name in by_name), set())
            if len(places) == 1:
                guesses[questionnaire.id, item.id] = next(iter(places))
    uses = Counter(guesses.values())
    return {key: place for key, place in guesses.items() if uses[place] == 1}


def _names(column: Column) -> set[str]:
    """Also the row of a grid, which Google Forms puts in brackets and Qualtrics after a dash."""
    names = set()
    for text in (column.heading, column.question):
        for part in (text, text.removesuffix("]").rpartition("[")[2], text.rpartition(" - ")[2]):
            names |= {fold(part), fold(re.sub(r"^\s*[A-Za-z]?\d{1,3}(?:-\d{1,3})?[.)]\s*", "", part[:2000]))}
    return names - {""}


def number_in(cell: str) -> int | None:
    found = _NUMBER.fullmatch(_plain(cell))
    return int(found[1]) if found else None


def counts_from_one(scale: Scale) -> bool:
    return scale.low == scale.step == 1


def meaning_of(cell: str, scale: Scale, numbers: Numbers) -> Meaning:
    if (number := number_in(cell)) is not None:
        if number == _UNANSWERED and number not in scale.values:
            return SKIPPED
        if numbers == "positions" or counts_from_one(scale):
            return scale.values[number - 1] if 1 <= number <= len(scale.values) else None
        return number if numbers and number in scale.values else None
    numbered = _NUMBERED_LABEL.fullmatch(_plain(cell))
    for words in filter(None, map(fold, (cell, (numbered[1] or numbered[2]) if numbered else ""))):
        found = {label.value for label in scale.labels if words in (fold(label.text.ko), fold(label.text.en))}
        if len(found) == 1:
            return found.pop()
    return None


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[:300]).replace("−", "-").strip()
