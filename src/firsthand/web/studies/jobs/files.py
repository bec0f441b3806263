"""Files that jobs write. They are kept encrypted in the database, so any machine can read them.

Point at one with `models.ForeignKey(File, models.SET_NULL, null=True)`, and remove it with `delete`.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from firsthand.web.studies.jobs import sealing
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
            Piece.objects.create(file=file, number=number, content=sealing.seal(file.key, plain))
            size += len(plain)
    file.size = size
    file.save(update_fields=["size"])
    return file


def pieces(file: File) -> Iterator[bytes]:
    """The content, a megabyte at a time. No cursor stays open between two. Raises Gone."""
    key = Key.objects.filter(pk=file.key_id).first()
    if key is None or file.size is None:
        raise FileDeleted
    for number in range(-(-file.size // _PIECE)):
        piece = Piece.objects.filter(file=file, number=number).first()
        if piece is None:
            raise FileDeleted
        yield sealing.unseal(key, piece.content)


def read(file: File) -> bytes:
    """Raises Gone."""
    return b"".join(pieces(file))


def delete(*files: File) -> None:
    sealing.destroy(*(file.key_id for file in files))
