"""Reading Excel workbooks."""

import datetime as dt
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_uppercase

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from firsthand.documents.text import tidy
from firsthand.errors import BadInput
from firsthand.tables.headings import Wanted, column_name, part_of
from firsthand.tables.table import (
    HEADER_SEARCH,
    Grid,
    Line,
    MissingColumns,
    Size,
    filled,
    find_header,
    guess_header,
)
from firsthand.tables.xlsx_size import check_text, measure


def read_xlsx(data: bytes, name: str, wanted: Wanted | None, size: Size) -> tuple[list[Grid], list[str]]:
    """The visible sheets that hold the table, and the names of the others."""
    try:
        uncalculated = measure(data, name, size)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        every = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        visible = [each.name for each in every if each.visible == SheetVisibleEnum.Visible]
        sheets = {title: book.get_sheet_by_name(title, load_merged_cells=True) for title in visible}
        tops = {
            title: top for title in visible if (top := list(islice(_lines(sheets[title]), HEADER_SEARCH)))
        }
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook raises nearly anything.
        raise BadInput(
            f"{name} is damaged, or is not an Excel workbook ({type(error).__name__}). "
            "Open it and save it again as .xlsx or CSV."
        ) from error
    if not tops:
        raise BadInput(f"{name} is empty.")
    grids, rows = [], 0
    headers = _headers(tops, name, wanted)
    for title, (first, header) in headers.items():
        own = f"{name}, sheet {title!r}" if len(every) > 1 else name
        _check_calculated(own, uncalculated.get(title))
        body = [line for line in _lines(sheets[title]) if line[0] > first]
        size.check(name, rows := rows + len(body), 1)
        _fill_merged(body, sheets[title], own)
        grids.append(Grid(own, (first, header), body, title))
    left = [each.name for each in every if each.name in tops or each.name not in visible]
    return grids, [title for title in left if title not in headers]


def visible_lines(data: bytes, name: str, size: Size) -> dict[str, list[Line]]:
    """Every filled row of each visible sheet, for a workbook in which `read_xlsx` found no header."""
    uncalculated, book = measure(data, name, size), CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
    titles = [each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet]
    for title in titles:
        _check_calculated(name, uncalculated.get(title))
    return {title: lines for title in titles if (lines := list(_lines(book.get_sheet_by_name(title))))}


def _check_calculated(name: str, cell: str | None) -> None:
    if cell:
        raise BadInput(
            f"{name}, row {cell.lstrip(ascii_uppercase)}: cell {cell} is a formula with no stored result. "
            "Open the file in a spreadsheet and save it again."
        )


def _headers(tops: dict[str, list[Line]], name: str, wanted: Wanted | None) -> dict[str, Line]:
    """The header of each sheet that has the wanted columns, or else that is like the likeliest table."""
    guessed = {title: top[guess_header(top)] for title, top in tops.items()}
    with_rows = {title: line for title, line in guessed.items() if line is not tops[title][-1]} or guessed
    # A sheet of notes has one column.
    likeliest = max(with_rows.values(), key=lambda line: filled(line[1]) > 1)[1]
    if wanted is None:
        columns = set(map(column_name, likeliest))
        return {title: line for title, line in with_rows.items() if set(map(column_name, line[1])) == columns}
    found = {title: index for title, top in tops.items() if (index := find_header(top, wanted)) is not None}
    if not found:
        raise MissingColumns(name, likeliest, wanted)
    tables = [title for title, index in found.items() if _heads_rows(tops[title], index, wanted)]
    return {title: tops[title][found[title]] for title in tables or list(found)[:1]}


def _heads_rows(top: Sequence[Line], index: int, wanted: Wanted) -> bool:
    """Unlike an empty form, or a sheet that explains the columns and has "group" just below "prompt"."""
    parts = wanted.choose(top[index][1]) or {}
    if len(parts) == 1:
        ((part, (place, *_)),) = parts.items()
        beside = (cells[place] for _, cells in top[max(0, index - 1) : index + 2] if place < len(cells))
        if {*map(part_of, beside)} - {"", part}:
            return False
    return index + 1 < len(top)


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    """The rows that hold something, numbered as the spreadsheet numbers them, from column A."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, values in enumerate(rows, 1):
        if values.count("") < len(values):
            cells = margin + [tidy(value) if isinstance(value, str) else _text(value) for value in values]
            if any(map(str.strip, cells)) and filled(cells):
                while not cells[-1]:
                    cells.pop()
                yield number, cells


def _fill_merged(lines: list[Line], sheet: CalamineSheet, name: str) -> None:
    """Give a cell that is merged down several rows to each of them."""
    places = {number: place for place, (number, _) in enumerate(lines)}
    added = 0
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        first = places.get(top + 1)
        if first is None or column >= len(lines[first][1]):
            continue
        text = lines[first][1][column]
        for number, cells in lines[first + 1 : first + 1 + bottom - top]:
            if number <= bottom + 1:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            # A cell costs more than its text.
            added += len(text) + 20
        check_text(name, added)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # Excel shows 15 digits, and stores 0.1 + 0.2 with 17.
        return f"{value:.15g}"
    if isinstance(value, dt.datetime):
        return value.date().isoformat() if value.time() == dt.time() else value.isoformat(sep=" ")
    return str(value)
