"""Writing a workbook in which text stays text.

XlsxWriter keeps an object for each cell, or else passes each sheet through a temporary file in plain text. So
for tables it makes only the workbook's frame, and the rows are written into that here, a few at a time.
"""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from firsthand.errors import BadInput
from firsthand.tables.formulas import looks_like_formula
from firsthand.tables.values import Value, converted, writable, write_lines

# Excel's own limits. It counts a cell's length in UTF-16 units.
_ROWS, _COLUMNS = 1_048_576, 16_384
_CELL_LENGTH = 32_767
_CUT = " [cut at Excel's limit for a cell; CSV and JSONL hold the whole text]"
# What a workbook holds as _xHHHH_: characters that XML cannot, and the start of text that looks like that.
_ESCAPED = re.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_STRINGS = "xl/sharedStrings.xml"
# XlsxWriter numbers the styles in the order in which the frame uses them.
_BOLD, _GUARDED = ' s="1"', ' s="2"'

# A sheet's name, its headings and its rows.
Worksheet = tuple[str, Sequence[str], Iterable[Sequence[object]]]


def new_workbook(file: IO[bytes]) -> Any:
    """An XlsxWriter workbook, which is written when it is closed."""
    from xlsxwriter import Workbook

    # By default each sheet would pass through a temporary file, in plain text.
    book = Workbook(file, {"in_memory": True})
    # With a fixed date the same rows give the same bytes.
    book.set_properties({"created": dt.datetime(2000, 1, 1, tzinfo=dt.UTC)})
    return book


def write_xlsx(file: IO[bytes], sheets: Sequence[Worksheet]) -> None:
    cells = _Cells()
    with ZipFile(_frame(sheets)) as frame, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        parts: dict[str, Iterable[str]] = {name: [frame.read(name).decode()] for name in frame.namelist()}
        for number, (_name, headings, rows) in enumerate(sheets, 1):
            name = f"xl/worksheets/sheet{number}.xml"
            parts[name] = cells.sheet(frame.read(name).decode(), headings, rows)
        # Last, since the sheets add to it as they are written.
        parts[_STRINGS] = cells.string_table(*parts.pop(_STRINGS))
        for name, lines in parts.items():
            with archive.open(name, "w") as part:
                write_lines(part, lines)


def _frame(sheets: Sequence[Worksheet]) -> BytesIO:
    """The whole workbook, but with two stand-in cells in place of each sheet's rows."""
    book = new_workbook(file := BytesIO())
    # The prefix keeps text from turning into a formula when someone edits its cell.
    bold, guarded = (book.add_format({"quote_prefix": True, "bold": each}) for each in (True, False))
    for name, headings, _rows in sheets:
        sheet = book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(headings) - 1, 20)
        sheet.write_string(0, 0, "heading", bold)
        sheet.write_string(1, 0, "text", guarded)
    book.close()
    return file


class _Cells:
    """The XML of a workbook's cells. A cell of text holds its number in a table that all sheets share."""

    def __init__(self) -> None:
        self._strings: dict[str, int] = {}

    def sheet(self, frame: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
        from xlsxwriter.utility import xl_col_to_name

        # A sheet states its size before its rows.
        rows = list(islice(rows, _ROWS))
        if len(rows) == _ROWS:
            raise BadInput(f"An Excel sheet holds at most {_ROWS:,} rows. Write CSV or JSONL instead.")
        if len(headings) > _COLUMNS:
            raise BadInput(f"An Excel sheet holds at most {_COLUMNS:,} columns. Write CSV or JSONL instead.")
        letters = [xl_col_to_name(place) for place in range(len(headings))]

        def row_of(number: str, cells: list[str]) -> str:
            filled = [f'<c r="{at}{number}"{cell}' for at, cell in zip(letters, cells, strict=True) if cell]
            return f'<row r="{number}">{"".join(filled)}</row>'

        size = f'<dimension ref="A1:{letters[-1] if letters else "A"}{len(rows) + 1}"/>'
        yield re.sub("<dimension .*?/>", size, frame.partition("<sheetData>")[0]) + "<sheetData>"
        yield row_of("1", [self._text(writable(heading), _BOLD) for heading in headings])
        for number, cells in enumerate(converted(rows, len(headings), self._cell), 2):
            yield row_of(str(number), cells)
        yield "</sheetData>" + frame.partition("</sheetData>")[2]

    def _cell(self, value: Value) -> str:
        """What follows the cell's address, or nothing for an empty cell."""
        if isinstance(value, bool):
            return f' t="b"><v>{value:d}</v></c>'
        # Excel would round a whole number of more than 15 digits.
        if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
            return f"><v>{value:.16G}</v></c>"
        text = "" if value is None else str(value)
        return self._text(text, _GUARDED if looks_like_formula(text) else "")

    def _text(self, text: str, style: str) -> str:
        if not text:
            return ""
        return f'{style} t="s"><v>{self._strings.setdefault(_fit(text), len(self._strings))}</v></c>'

    def string_table(self, frame: str) -> Iterator[str]:
        yield frame.partition(" count=")[0] + ">"
        for text in self._strings:
            keep = ' xml:space="preserve"' if text[0].isspace() or text[-1].isspace() else ""
            safe = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text, quote=False))
            yield f"<si><t{keep}>{safe}</t></si>"
        yield "</sst>"


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    text = _fit(writable(text))
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and put it into the file unescaped.
        sheet.write_rich_string(row, column, "<", "r", text[2:], *filter(None, [style]))
    elif text:
        sheet.write_string(row, column, text, style)
    else:
        sheet.write_blank(row, column, None, style)


def _fit(text: str) -> str:
    """A longer cell makes Excel call the whole file damaged."""
    if len(text) <= _CELL_LENGTH // 2 or len(units := text.encode("utf-16-le")) <= 2 * _CELL_LENGTH:
        return text
    return units[: 2 * (_CELL_LENGTH - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
