"""Refusing JSON that is too large before it is parsed, since a parser needs up to 30 times its size.

The limits are for files that Firsthand writes, and each is above the most that it can write.
docs/reference/files.md states the same figures.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from firsthand.errors import BadInput

MEGABYTE = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Limit:
    bytes: int
    values: int


# A response has at most 16 MB, and JSON can spell one byte with six.
LINE = Limit(100 * MEGABYTE, 2_500_000)
# A run's manifest holds its pack, which may be a table of a million rows.
DOCUMENT = Limit(640 * MEGABYTE, 12_000_000)
_MOST_CONTAINERS = 2_500_000


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, MEGABYTE), b"")


def check_file(path: Path, limit: Limit = DOCUMENT) -> None:
    """For a file that is one JSON value. Raises OSError too."""
    with path.open("rb") as file:
        check_size(path.stat().st_size, str(path), limit)
        for _ in checked_document(chunks_of(file), str(path), limit):
            pass


def check_size(size: int, name: str, limit: Limit) -> None:
    if size > limit.bytes:
        raise BadInput(f"{name} is too large: the limit is {limit.bytes // MEGABYTE} MB.")


def checked_document(chunks: Iterable[bytes], name: str, limit: Limit = DOCUMENT) -> Iterator[bytes]:
    """The same chunks, until they pass the limit."""
    measure = _Measure(name, limit)
    for chunk in chunks:
        measure.add(chunk)
        check_size(measure.since_value, f"A text in {name}", LINE)
        yield chunk


def checked_lines(
    chunks: Iterable[bytes], name: str, most_lines: int, limit: Limit = LINE
) -> Iterator[bytes]:
    """The same for JSON Lines. A line that lies inside one chunk is too short to pass the limit."""
    lines, measure = 0, _Measure(f"Line 1 of {name}", limit)
    for chunk in chunks:
        measure.add(chunk.partition(b"\n")[0])
        if ends := chunk.count(b"\n"):
            lines += ends
            if lines > most_lines:
                raise BadInput(f"{name} is too large: it has more than the limit of {most_lines:,} lines.")
            measure = _Measure(f"Line {lines + 1:,} of {name}", limit)
            measure.add(chunk.rpartition(b"\n")[2])
        yield chunk


class _Measure:
    """Counts the bytes and values of one JSON value, which comes in pieces."""

    def __init__(self, name: str, limit: Limit) -> None:
        self._name, self._limit = name, limit
        self._bytes = self._commas = self._containers = self._quotes = self.since_value = 0
        self._backslash = b""

    def add(self, piece: bytes) -> None:
        self._bytes += len(piece)
        check_size(self._bytes, self._name, self._limit)
        # Commas and brackets inside a text are not values, and an escaped quote does not end a text.
        plain = self._backslash + piece
        if b"\\" in plain:
            plain = plain.replace(b"\\\\", b"").replace(b'\\"', b"")
        self._backslash = b"\\" if plain.endswith(b"\\") else b""
        parts = plain.split(b'"') if b'"' in plain else [plain]
        outside = b"".join(parts[self._quotes % 2 :: 2])
        self._quotes += len(parts) - 1
        commas = outside.count(b",")
        self._commas += commas
        self._containers += outside.count(b"{") + outside.count(b"[")
        self.since_value = 0 if commas else self.since_value + len(piece)
        for count, most, what in (
            (self._containers, _MOST_CONTAINERS, "lists and objects"),
            (self._commas, self._limit.values, "values"),
        ):
            if count > most:
                raise BadInput(f"{self._name} is too large: it has more than the limit of {most:,} {what}.")
