"""Writing an SPSS system file.

pyreadstat writes only to a path, which would leave research data unencrypted on the server's disk, and SPSS
splits its strings of over 255 bytes into several variables. So the records are written here.
"""

import datetime as dt
import struct
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from firsthand.formats.sav_names import cut, variable_names
from firsthand.formats.sheets import Column, Sheet
from firsthand.tables.values import writable

# Off every scale that a questionnaire can have.
SKIPPED_CODE = -999
LONGEST_STRING = 32_767

_CUT = b" [cut at the SPSS limit; CSV holds the whole text]"
_SYSTEM_MISSING = -sys.float_info.max
_EPOCH = dt.datetime(1582, 10, 14, tzinfo=dt.UTC)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NOMINAL, _ORDINAL, _SCALE = 1, 2, 3
# A format is its type (1 is A, 5 F, 22 DATETIME, 39 SDATE), its width and its decimals.
_FORMATS = {"number": (5, 10, 3), "time": (22, 20, 0), "date": (39, 10, 0)}
_MEASURES = {"ordinal": _ORDINAL, "integer": _SCALE, "number": _SCALE, "time": _SCALE, "date": _SCALE}
# Compression gives each 8 bytes a code: a small whole number plus the bias, or one of these.
_BIAS, _RAW, _SPACES, _MISSING = 100, 253, 254, 255
_EIGHT_SPACES = int.from_bytes(b" " * 8)
_BATCH_BYTES = 4 << 20


@dataclass(slots=True)
class _Variable:
    column: Column
    name: str
    short_name: str
    cells: Any
    # In bytes for a string, and 0 for a number.
    width: int = 0
    labels: dict[float, str] = field(default_factory=dict)

    @property
    def segments(self) -> list[int]:
        """A string of over 255 bytes is stored as several. Each counts for 252 bytes, yet holds 255."""
        full = (self.width - 1) // 252 if self.width > 255 else 0
        return [255] * full + [self.width - 252 * full]

    @property
    def slots(self) -> int:
        return sum(map(_slots, self.segments))


def _slots(width: int) -> int:
    return max(1, (width + 7) // 8)


def write_sav(file: IO[bytes], sheet: Sheet, *, label: str, at: dt.datetime, notes: str = "") -> None:
    """A category becomes the numbers from 1, in the order of `Sheet.categories`, with value labels."""
    names = variable_names(sheet.headings)
    variables = [_variable(sheet, place, name) for place, name in enumerate(names)]
    slots = sum(variable.slots for variable in variables)
    file.write(
        struct.pack(
            "<4s60s5id9s8s64s3x",
            b"$FL2",
            b"@(#) SPSS DATA FILE Firsthand".ljust(60),
            *(2, slots, 1, 0, len(sheet.rows), _BIAS),
            f"{at:%d} {_MONTHS[at.month - 1]} {at:%y}".encode(),
            f"{at:%H:%M:%S}".encode(),
            _line(label, 64).ljust(64),
        )
    )
    file.write(b"".join(_dictionary(variables, notes)))
    step = max(1, _BATCH_BYTES // (8 * slots))
    for start in range(0, len(sheet.rows), step):
        file.write(_cases(variables, start, min(start + step, len(sheet.rows)), slots))


def _variable(sheet: Sheet, place: int, name: str) -> _Variable:
    column, cells = sheet.columns[place], [row[place] for row in sheet.rows]
    # SPSS names a long string's segments after its first five characters, so those must differ.
    short_name = f"V{np.base_repr(place, 36):0>4}"
    if column.kind in ("id", "text"):
        encoded = {cell: _string(cell) for cell in set(cells)}
        width = max(1, max(map(len, encoded.values()), default=0))
        return _Variable(column, name, short_name, [encoded[cell] for cell in cells], width)
    labels: dict[float, str] = {int(value): text for value, text in _numbered(sheet, place) if text}
    if column.kind == "category":
        codes = {value: code for code, value in enumerate(sheet.categories(place), 1)}
        cells = [codes.get(cell) for cell in cells]
    elif column.kind in ("date", "time"):
        seconds = {cell: _seconds(cell) for cell in set(cells) if cell}
        cells = [seconds.get(cell) for cell in cells]
    numbers = np.array([_SYSTEM_MISSING if cell is None else cell for cell in cells], "<f8")
    numbers[np.isnan(numbers)] = SKIPPED_CODE if column.skipped else _SYSTEM_MISSING
    if column.skipped:
        labels[SKIPPED_CODE] = column.skipped
    return _Variable(column, name, short_name, numbers, labels=labels)


def _numbered(sheet: Sheet, place: int) -> list[tuple[int, str]]:
    if sheet.columns[place].kind == "category":
        return [
            (code, text or value) for code, (value, text) in enumerate(sheet.categories(place).items(), 1)
        ]
    return list(sheet.columns[place].values.items())


def _string(cell: object) -> bytes:
    text = "" if cell is None else writable(str(cell))
    data = text.encode()
    return data if len(data) <= LONGEST_STRING else cut(text, LONGEST_STRING - len(_CUT)) + _CUT


def _seconds(text: str) -> float:
    moment = dt.datetime.fromisoformat(text)
    return (moment.replace(tzinfo=moment.tzinfo or dt.UTC) - _EPOCH).total_seconds()


def _line(text: str, size: int) -> bytes:
    return cut(" ".join(writable(text).split()), size)


def _padded(data: bytes, unit: int) -> bytes:
    return data + b" " * (-len(data) % unit)


def _integers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def _extension(subtype: int, size: int, data: bytes) -> bytes:
    return _integers(7, subtype, size, len(data) // size) + data if data else b""


def _dictionary(variables: Sequence[_Variable], notes: str) -> Iterator[bytes]:
    for variable in variables:
        yield from _variable_records(variable)
    position = 1
    for variable in variables:
        if variable.labels:
            yield _integers(3, len(variable.labels))
            for value, text in variable.labels.items():
                data = _line(text, 120)
                yield struct.pack("<d", value) + _padded(bytes([len(data)]) + data, 8)
            yield _integers(4, 1, position)
        position += variable.slots
    # A line is 80 bytes, and a Korean letter takes three.
    if lines := textwrap.wrap(notes, 80 if notes.isascii() else 26):
        yield _integers(6, len(lines)) + b"".join(_line(line, 80).ljust(80) for line in lines)
    yield _extension(3, 4, _integers(20, 0, 0, -1, 1, 1, 2, 65001))
    lowest = np.nextafter(_SYSTEM_MISSING, 0)
    yield _extension(4, 8, struct.pack("<3d", _SYSTEM_MISSING, sys.float_info.max, lowest))
    shown = (
        _integers(
            _MEASURES.get(each.column.kind, _NOMINAL), min(each.width, 40) or 12, 0 if each.width else 1
        )
        for each in variables
        for _ in each.segments
    )
    yield _extension(11, 4, b"".join(shown))
    yield _extension(13, 1, "\t".join(f"{each.short_name}={each.name}" for each in variables).encode())
    long = (f"{each.short_name}={each.width:05d}\0\t" for each in variables if each.width > 255)
    yield _extension(14, 1, "".join(long).encode())
    yield _extension(20, 1, b"UTF-8")
    yield _integers(999, 0)


def _variable_records(variable: _Variable) -> Iterator[bytes]:
    label = _line(variable.column.label, 255)
    missing = int(SKIPPED_CODE in variable.labels)
    for number, width in enumerate(variable.segments):
        kind, shown, decimals = (1, width, 0) if width else _FORMATS.get(variable.column.kind, (5, 8, 0))
        style = kind << 16 | shown << 8 | decimals
        name = variable.short_name + (np.base_repr(number - 1, 36) if number else "")
        yield _integers(2, width, int(bool(label)), missing, style, style) + name.encode().ljust(8)
        if label:
            yield _integers(len(label)) + _padded(label, 4)
        if missing:
            yield struct.pack("<d", SKIPPED_CODE)
        yield (_integers(2, -1, 0, 0, 0, 0) + b" " * 8) * (_slots(width) - 1)


def _cases(variables: Sequence[_Variable], start: int, stop: int, slots: int) -> bytes:
    cells = np.empty((stop - start, slots), "<u8")
    codes = np.empty((stop - start, slots), np.uint8)
    left = 0
    for variable in variables:
        right = left + variable.slots
        if variable.width:
            cells[:, left:right] = _spread(variable.cells[start:stop], variable)
            codes[:, left:right] = np.where(cells[:, left:right] == _EIGHT_SPACES, _SPACES, _RAW)
        else:
            numbers = variable.cells[start:stop]
            is_small = (numbers == np.floor(numbers)) & (numbers > -_BIAS) & (numbers < 252 - _BIAS)
            others = np.where(numbers == _SYSTEM_MISSING, _MISSING, _RAW)
            cells[:, left], codes[:, left] = numbers.view("<u8"), np.where(is_small, numbers + _BIAS, others)
        left = right
    # Each eight codes are followed by the raw cells among them. A code of 0 is padding.
    spare = -codes.size % 8
    blocks = np.pad(codes.ravel(), (0, spare)).reshape(-1, 8)
    stream = np.hstack([blocks.view("<u8"), np.pad(cells.ravel(), (0, spare)).reshape(-1, 8)])
    kept: bytes = stream[np.hstack([np.ones((len(blocks), 1), bool), blocks == _RAW])].tobytes()
    return kept


def _spread(strings: Sequence[bytes], variable: _Variable) -> NDArray[np.uint64]:
    """The strings as the file holds them: 255 bytes in each 256, filled up with spaces."""
    count = len(variable.segments)
    size = 255 * count if count > 1 else 8 * variable.slots
    packed = np.frombuffer(b"".join([text.ljust(size) for text in strings]), np.uint8)
    if count > 1:
        packed = np.pad(packed.reshape(-1, 255), ((0, 0), (0, 1)), constant_values=ord(" "))
    return np.ascontiguousarray(packed.reshape(len(strings), -1)[:, : 8 * variable.slots]).view("<u8")
