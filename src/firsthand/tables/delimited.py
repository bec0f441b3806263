"""Reading CSV and TSV.

The standard library's reader either drops the quotes of `"Lazy" is the word` or refuses the file, lets an
unclosed quote swallow the rows after it, and has a process-wide limit on cell size.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from firsthand.documents import limits
from firsthand.errors import BadInput
from firsthand.tables.formulas import is_our_own, restore
from firsthand.tables.headings import Wanted
from firsthand.tables.table import (
    HEADER_SEARCH,
    Grid,
    Line,
    MissingColumns,
    Size,
    check_size,
    clean,
    filled,
    find_header,
    guess_header,
    is_prose,
)

SEPARATORS = ("\t", ",", ";", "|")
# Stands for the separator of a file with one column, whose text may hold any of the others.
_NONE = ""
_SEP_LINE = re.compile(r'"?sep=(\\t|[^\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_LINE = re.compile(r"([^\r\n]*+)(?:\r{0,2}\n|\r|\Z)")


def read_delimited(text: str, name: str, wanted: Wanted | None, size: Size) -> Grid:
    separators: Sequence[str] = SEPARATORS
    if stated := _SEP_LINE.match(text):
        separators = [stated[1].replace("\\t", "\t")]
        text = text[stated.end() :]
    separator, index = _layout(text, name, wanted, separators)
    lines = lines_in(text, separator, name)
    number, headings = next(islice(lines, index, None))
    most = min(size.rows, limits.CELLS // len(headings))
    is_too_long = _has_rows(text, separator, most + index + 2)
    size.check(name, most + 1 if is_too_long else 0, len(headings))
    if is_our_own(headings):
        headings = list(map(restore, headings))
        lines = ((number, list(map(restore, cells))) for number, cells in lines)
    return Grid(name, (number, headings), lines, overflow_is_fault=True)


def _has_rows(text: str, separator: str, count: int) -> bool:
    """Whether there are so many filled rows. One match tells, many times sooner than parsing would."""
    if text.count("\n") + text.count("\r") < count - 1:
        return False
    mark = re.escape(separator)
    cell = rf' *+(?:"(?:[^"]++|"")*+")?+[^{mark}\r\n]*+'
    row = rf"{cell}(?:{mark}{cell})*+" if separator else cell
    return re.match(rf"(?:[ {mark}\r\n]*+(?!\Z){row}){{{count}}}+", text) is not None


def _layout(text: str, name: str, wanted: Wanted | None, separators: Sequence[str]) -> tuple[str, int]:
    """The separator, and how many filled lines stand above the header."""
    samples: dict[str, list[Line]] = {}
    faults: dict[str, BadInput] = {}
    for separator in separators:
        try:
            for line in islice(lines_in(text, separator, name), HEADER_SEARCH):
                samples.setdefault(separator, []).append(line)
        except BadInput as fault:
            # A wrong separator may trip over quotes. With the right one, the full reading reports it.
            faults[separator] = fault
    in_first_row = [fault for separator, fault in faults.items() if separator not in samples]
    if not samples:
        raise in_first_row[0] if in_first_row else BadInput(f"{name} is empty.")

    if wanted:
        found = [
            (len(wanted.find(lines[index][1])), len(lines[index][1]), separator, index)
            for separator, lines in samples.items()
            if (index := find_header(lines, wanted)) is not None
        ]
        if found:
            _, width, separator, index = max(found, key=lambda option: option[:2])
            return separator if width > 1 else _NONE, index

    fitting = [separator for separator, lines in samples.items() if _fit(lines)[0]]
    if fitting:
        separator = max(fitting, key=lambda separator: (separator not in faults, _fit(samples[separator])))
        index = guess_header(samples[separator])
    elif in_first_row:
        raise in_first_row[0]
    else:
        separator, index = _NONE, 0
    if wanted:
        header = next(islice(lines_in(text, separator, name), index, None))
        raise MissingColumns(name, header[1], wanted)
    return separator, index


def _fit(lines: Sequence[Line]) -> tuple[float, int]:
    """How well a separator explains the lines: the share as wide as the header, then that width."""
    index = guess_header(lines)
    headings = lines[index][1]
    # Below a single heading, a line with commas is a sentence and not the real header.
    prose = index > 0 and is_prose(headings)
    if len(headings) < 2 or (prose and len(lines[0][1]) == 1 and " " not in lines[0][1][0].strip()):
        return 0, 0
    share = sum(len(cells) == len(headings) for _, cells in lines[index:]) / (len(lines) - index)
    return (share, len(headings)) if index == 0 or share > 0.8 else (0, 0)


def lines_in(text: str, separator: str, name: str) -> Iterator[Line]:
    """The rows that hold something, numbered as a spreadsheet numbers them."""
    mark = re.escape(separator)
    end = rf"({mark}|\r{{0,2}}\n|\r|\Z)" if separator else r"(\r{0,2}\n|\r|\Z)"
    cell_pattern = re.compile(
        rf' *+"((?:[^"]++|"")*+)" *+{end}'
        rf'| *+"((?:[^"\\]++|\\.)*+)" *+{end}'  # Database exports write \" for a quote.
        rf"|([^{mark}\r\n]*+){end}"
    )
    blank_lines = re.compile(rf"(?:[ {mark}]*+\r?\n)++")
    position = number = 0
    while position < len(text):
        number += 1
        line = _LINE.match(text, position)
        assert line is not None
        if '"' not in line[1]:
            cells = line[1].split(separator, limits.COLUMNS + 1) if separator else [line[1]]
            position = line.end()
        else:
            cells = []
            while len(cells) <= limits.COLUMNS:
                cell = cell_pattern.match(text, position)
                assert cell is not None and cell.lastindex is not None
                position = cell.end()
                if cell[1] is not None:
                    cells.append(cell[1].replace('""', '"'))
                elif cell[3] is not None:
                    cells.append(re.sub(r'\\(["\\])', r"\1", cell[3]))
                elif cell[5].lstrip(" ").startswith('"') and cell[5].count('"') % 2:
                    raise BadInput(
                        f"{name}, row {number}: a cell opens with a double quote that is not closed at its "
                        'end. Close it, and write a quote inside quotes as "".'
                    )
                else:
                    cells.append(cell[5])
                if not separator or cell[cell.lastindex] != separator:
                    break
        if len(cells) > limits.COLUMNS:
            check_size(name, 1, len(cells))
        if clean(cells[0]) or filled(cells):
            yield number, cells
        elif blank := blank_lines.match(text, position):
            number += text.count("\n", position, blank.end())
            position = blank.end()
