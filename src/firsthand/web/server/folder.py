"""The data folder: the database, the keys and the journal."""

import base64
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from firsthand.documents import read_text
from firsthand.errors import BadInput

_KEY_PREFIX = "firsthand-key-1:"


@contextmanager
def writing_privately(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read, which takes the place of `path` once it is whole."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def parse_key(text: str) -> bytes | None:
    try:
        key = base64.urlsafe_b64decode(text.removeprefix(_KEY_PREFIX))
    except ValueError:
        return None
    return key if text.startswith(_KEY_PREFIX) and len(key) == 32 else None


def read_key(path: Path) -> bytes:
    if (key := parse_key(read_text(path).strip())) is None:
        raise BadInput(f"{path} is damaged or is not a Firsthand master key. Put your copy of the key there.")
    return key


def write_key(path: Path, key: bytes) -> None:
    with writing_privately(path) as file:
        file.write(_KEY_PREFIX.encode() + base64.urlsafe_b64encode(key) + b"\n")


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.address = self.path / "address.txt"
        self.database = self.path / "firsthand.sqlite3"
        self.key_file = self.path / "master.key"
        self.erasures = self.path / "erasures.txt"
        self.clock = self.path / "clock.txt"

    @classmethod
    def existing(cls, path: Path) -> "DataFolder":
        folder = cls(path)
        if not (folder.key_file.exists() or folder.database.exists()):
            raise BadInput(f"{path} is not a Firsthand data folder. Name the one given to firsthand serve.")
        return folder

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except FileExistsError as error:
            raise BadInput(f"{self.path} is a file. --data needs a folder.") from error
        except OSError as error:
            raise BadInput(f"The data folder {self.path} cannot be made: {error.strerror}.") from error
        if not os.access(self.path, os.W_OK):
            raise BadInput(f"The data folder {self.path} cannot be written to.")
