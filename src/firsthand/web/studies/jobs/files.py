"""Files that jobs write. They are kept encrypted in the database, so any machine can read them.

Point at one with `models.ForeignKey(File, models.SET_NULL, null=True)`, and remove it with `delete`.
"""

import io
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import IO, Any

from firsthand.web.core import clock
from firsthand.web.studies.jobs.models import File, Key, Piece
from firsthand.web.studies.models import Study

# Each piece is a write of its own, so that a large file keeps no participant waiting for SQLite.
_PIECE = 2**20


class FileDeleted(Exception):
    """The file was deleted."""


def store(study: Study | None, name: str, content: bytes | Path) -> File:
    file = File.objects.create(study=study, name=name, key=Key.objects.create())
    size = 0
    with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as source:
        for number, plain in enumerate(iter(lambda: source.read(_PIECE), b"")):
            Piece.objects.create(file=file, number=number, content=file.key.seal(plain))
            size += len(plain)
    file.size = size
    file.save(update_fields=["size"])
    return file


def read(file: File) -> bytes:
    """Raises FileDeleted."""
    return b"".join(iter(partial(_Reader(file).read, _PIECE), b""))


class _Reader(io.RawIOBase):
    def __init__(self, file: File) -> None:
        key = Key.objects.filter(pk=file.key_id).first()
        if key is None or file.size is None:
            raise FileDeleted
        self._file, self._key, self._size, self._position = file, key, file.size, 0
        self._held: tuple[int, bytes] = (-1, b"")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        number, start = divmod(self._position, _PIECE)
        if self._held[0] != number:
            if (piece := Piece.objects.filter(file=self._file, number=number).first()) is None:
                raise FileDeleted
            self._held = number, self._key.unseal(piece.content)
        found = self._held[1][start : start + len(buffer)]
        buffer[: len(found)] = found
        self._position += len(found)
        return len(found)


def opened(file: File) -> IO[bytes]:
    """For reading parts of a large file: only their pieces are fetched. Raises FileDeleted, at any read."""
    return io.BufferedReader(_Reader(file))


def delete(*files: File) -> None:
    Key.destroy(*(file.key_id for file in files))


def delete_unfinished() -> None:
    """Those that a lost process left half written."""
    delete(*File.objects.filter(size=None, created_at__lt=clock.now() - timedelta(hours=1)))
