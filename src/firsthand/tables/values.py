"""What a Python value becomes in a written table."""

import datetime as dt
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from numbers import Integral, Real
from typing import IO, TypeVar

Value = str | int | float | bool | None
Cell = TypeVar("Cell")

# UTF-8 cannot hold a lone surrogate, and many programs stop reading a cell at NUL.
_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")
_PLAIN = frozenset({str, int, float, bool, type(None)})


def writable(text: str) -> str:
    if text.isascii() and "\x00" not in text:
        return text
    return _UNWRITABLE.sub("\ufffd", text)


def simplify(value: object) -> Value:
    if isinstance(value, str):
        return writable(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | Integral):
        return int(value)
    if isinstance(value, float | Real | Decimal):
        number = float(value)
        if math.isnan(number):
            return None
        return number if math.isfinite(number) else str(number)
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, Mapping | list | tuple):
        nested = dict(value) if isinstance(value, Mapping) else value
        return writable(json.dumps(nested, ensure_ascii=False, default=str))
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return simplify(value.tolist())
    return writable(str(value))


def converted(
    rows: Iterable[Sequence[object]], width: int, convert: Callable[[Value], Cell]
) -> Iterator[list[Cell]]:
    """Each row with its values simplified and converted. Most cells of a tidy table repeat a recent one."""

    def afresh(value: object) -> Cell:
        return convert(simplify(value))

    remembered = lru_cache(maxsize=512, typed=True)(afresh)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"Row {number} has {len(row)} cells for {width} columns.")
        # Equal tuples may hold values of different types, and a list cannot be a key at all.
        yield list(map(remembered if _PLAIN.issuperset(map(type, row)) else afresh, row))


def write_lines(file: IO[bytes], lines: Iterable[str]) -> None:
    """A hundred at a time, since each write to an archive's member has a cost of its own."""
    remaining = iter(lines)
    while batch := list(islice(remaining, 100)):
        file.write("".join(batch).encode())
