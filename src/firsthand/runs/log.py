"""Files that a crash or a full disk cannot spoil: append-only JSONL, and whole files replaced at once."""

import contextlib
import json
import os
import threading
import time
import weakref
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from firsthand.documents import json_limits
from firsthand.errors import BadInput, Incomplete
from firsthand.tables.writing import replacing

# A run's trials may each have several replies and verdicts.
MOST_LINES = 50_000_000
_SYNC_SECONDS = 2.0
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def encode(text: str) -> bytes:
    """JSON text as UTF-8. A lone surrogate becomes its JSON escape, so it reads back unchanged."""
    # Many JSONL readers take these three for line ends.
    text = text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    return text.encode("utf-8", "backslashreplace")


def line(record: Mapping[str, Any]) -> bytes:
    return encode(_to_json(record)) + b"\n"


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Incomplete(
            f"Cannot write {path}: {error.strerror or error}. What was stored is safe; "
            "once that is put right, the same command goes on from there."
        ) from error


def replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    with writing(path), replacing(path) as file:
        file.writelines(chunks)


def write_json(path: Path, data: Mapping[str, Any]) -> None:
    replace_file(path, [encode(json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False)), b"\n"])


def read_json(path: Path) -> Any:
    json_limits.check_file(path)
    try:
        return json.loads(path.read_bytes())
    except MemoryError:
        raise BadInput(f"{path} is too large for the memory that is free on this machine.") from None


def check_log(path: Path, most_lines: int = MOST_LINES) -> None:
    """Refuses a file that is past a limit, in little time and memory."""
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        for _ in json_limits.checked_lines(json_limits.chunks_of(file), str(path), most_lines):
            pass


def read_log(path: Path, most_lines: int = MOST_LINES) -> Iterator[dict[str, Any] | None]:
    """Each record, with `None` for a damaged line. A torn last line was never stored, and is left out."""
    return (record for _, record in placed_records(path, most_lines))


def placed_records(path: Path, most_lines: int = MOST_LINES) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """The same, each with its offset in the file."""
    if not path.exists():
        return
    check_log(path, most_lines)
    with path.open("rb") as file:
        place = 0
        for raw in file:
            if (record := _parse(raw)) is not None or (raw.strip() and raw.endswith(b"\n")):
                yield place, record
            place += len(raw)


class Rereader:
    """Reads a log's records again by their offsets. It keeps the file open, in case the folder is moved."""

    def __init__(self, path: Path) -> None:
        self._file, self._lock = path.open("rb"), threading.Lock()
        self._last: tuple[int, Any] = -1, None
        weakref.finalize(self, self._file.close)

    def at(self, place: int) -> Any:
        with self._lock:
            if self._last[0] != place:
                self._file.seek(place)
                self._last = place, json.loads(self._file.readline())
            return self._last[1]


def _parse(raw: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(raw)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


class Log:
    """Appends records, for the holder of the run's lock. Each is with the system before `add` returns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._synced = time.monotonic()
        with writing(path):
            self._file = path.open("a+b", buffering=0)
            self._size = self._mend_tail()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._file, writing(self.path):
            os.fsync(self._file.fileno())

    def add(self, record: Mapping[str, Any]) -> int:
        """Returns the record's offset in the file."""
        data = line(record)
        json_limits.check_size(len(data), f"A line for {self.path}", json_limits.LINE)
        try:
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
            self._size += written
            # Bounds what a power cut can take, without a disk wait for every reply.
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError:
            with contextlib.suppress(OSError):
                self._file.truncate(self._size)
            with writing(self.path):
                raise
        return self._size - written

    def _mend_tail(self) -> int:
        """Leave the file ending in a whole line, or the next record would be glued to a torn one."""
        end = start = self._file.seek(0, os.SEEK_END)
        piece = b""
        while start and b"\n" not in piece:
            json_limits.check_size(end - start, f"The last line of {self.path}", json_limits.LINE)
            step = min(start, 1 << 16)
            start = self._file.seek(start - step)
            piece = self._file.read(step)
        start = self._file.seek(start + piece.rfind(b"\n") + 1)
        torn = self._file.readall()
        if _parse(torn) is not None:
            self._file.write(b"\n")
        elif torn:
            self._file.truncate(start)
        return self._file.seek(0, os.SEEK_END)
