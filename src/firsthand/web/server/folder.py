"""The data folder: the database, the keys and the journal."""

import base64
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

from firsthand.documents import read_text
from firsthand.errors import BadInput

_KEY_PREFIX = "firsthand-key-1:"


def open_private(path: Path, mode: Literal["xb", "ab"]) -> BinaryIO:
    """Open a file that, if it is new, only its owner can read."""
    return open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


def write_private(path: Path, content: bytes) -> None:
    """Write the whole file or none of it."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.tmp")
    with open_private(draft, "xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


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
    write_private(path, _KEY_PREFIX.encode() + base64.urlsafe_b64encode(key) + b"\n")


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def at(cls, path: Path) -> "DataFolder":
        return cls(path.expanduser().resolve())

    @classmethod
    def existing(cls, path: Path) -> "DataFolder":
        folder = cls.at(path)
        if not (folder.key_file.exists() or folder.database.exists()):
            raise BadInput(f"{path} is not a Firsthand data folder. Name the one given to firsthand serve.")
        return folder

    @property
    def address(self) -> Path:
        return self.path / "address.txt"

    @property
    def database(self) -> Path:
        return self.path / "firsthand.sqlite3"

    @property
    def key_file(self) -> Path:
        return self.path / "master.key"

    @property
    def erasures(self) -> Path:
        return self.path / "erasures.txt"

    @property
    def clock(self) -> Path:
        return self.path / "clock.txt"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except FileExistsError as error:
            raise BadInput(f"{self.path} is a file. --data needs a folder.") from error
        except OSError as error:
            raise BadInput(f"The data folder {self.path} cannot be made: {error.strerror}.") from error
        if not os.access(self.path, os.W_OK):
            raise BadInput(f"The data folder {self.path} cannot be written to.")
