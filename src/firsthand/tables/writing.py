"""Writing tables. All but a workbook go row by row, so that memory does not grow with them."""

import codecs
import json
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from firsthand.errors import BadInput
from firsthand.tables.formulas import neutralise
from firsthand.tables.table import distinct
from firsthand.tables.values import Value, converted, writable, write_lines
from firsthand.tables.xlsx_writing import write_xlsx

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
_JSON = json.JSONEncoder(ensure_ascii=False)


def check_suffix(path: Path) -> None:
    """Refuse a name that `write_table` would refuse, before any work is spent on its rows."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"{path} must end in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}.")


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write the format that the suffix names. An earlier file stays whole until the new one is.

    A disk that is full or read-only raises OSError.
    """
    check_suffix(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        write_stream(file, path.suffix, columns, rows)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A new file, which takes the place of `path` once it is whole and on the disk."""
    partial = path.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def write_stream(
    file: IO[bytes], suffix: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Write a table to an open binary file, such as a download or a member of an archive."""
    check_suffix(Path(f"table{suffix}"))
    headings = [writable(column) for column in columns]
    match suffix.lower():
        case ".xlsx":
            write_xlsx(file, [("Table", headings, rows)])
        case ".jsonl":
            _write_json_lines(file, headings, converted(rows, len(headings), lambda value: value))
        case other:
            separator = "\t" if other == ".tsv" else ","
            cells = chain(
                [list(map(_delimited_cell, headings))], converted(rows, len(headings), _delimited_cell)
            )
            file.write(codecs.BOM_UTF8)
            write_lines(file, (f"{separator.join(row)}\r\n" for row in cells))


def json_line(record: object) -> str:
    # Readers that split at every Unicode line break would cut the row at these.
    line = _JSON.encode(record).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return writable(line.replace("\x85", "\\u0085")) + "\n"


def _delimited_cell(value: Value) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    text = neutralise(value)
    # Any separator is quoted, since the program that opens the file may split at another one than ours.
    if '"' in text or "," in text or "\n" in text or "\r" in text or "\t" in text or ";" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _write_json_lines(file: IO[bytes], headings: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    # An object cannot hold two equal keys.
    keys = distinct(headings)
    write_lines(file, (json_line(dict(zip(keys, row, strict=True))) for row in rows))
