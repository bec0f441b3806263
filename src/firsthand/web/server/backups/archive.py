"""The backup file: a ZIP of `manifest.json` and a JSON Lines file for each table.

It may be encrypted as a whole, so that someone without the master key can keep it. It is then a heading and
the ZIP in pieces: each a nonce and its AES-256-GCM ciphertext.
"""

import base64
import hmac
import json
import secrets
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pydantic import BaseModel, ValidationError

from firsthand.bundles.archive import lists_too_many
from firsthand.documents import json_limits
from firsthand.errors import BadInput

FORMAT = 1
MANIFEST = "manifest.json"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_MANIFEST_LIMIT = 2**22
# One row holds a share of a run, which can be most of an upload of 256 MB, in Base64.
_LONG_ROWS = {"runs_chunk": json_limits.Limit(400 * json_limits.MEGABYTE, json_limits.LINE.values)}

_HEADING = b"Firsthand encrypted backup 1\n"
_PIECE, _NONCE, _TAG = 2**20, 12, 16


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: int = FORMAT
    firsthand: str
    made_at: datetime
    key_check: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]

    @property
    def counts(self) -> str:
        studies, people = (self.tables[f"studies_{name}"].rows for name in ("study", "participant"))
        return f"studies: {studies}, participants: {people}"


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def encode_row(row: tuple[Any, ...]) -> bytes:
    def plain(value: Any) -> str:
        return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)

    return json.dumps(row, default=plain).encode() + b"\n"


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """The backup, once every part of it has passed its checksum and its limits."""
    try:
        if lists_too_many(path):
            raise zipfile.BadZipFile
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except (zipfile.BadZipFile, NotImplementedError, ValueError, struct.error) as error:
        raise BadInput(f"{path} is not a Firsthand backup, or it was cut short.") from error
    with archive:
        try:
            # Other methods of compression unpack without a bound on memory.
            if any(each.compress_type not in _METHODS for each in archive.infolist()):
                raise BadInput(
                    f"{path} is compressed in a way that backups never are. Use the original file."
                )
            manifest = _read_manifest(archive, path)
            for name, table in manifest.tables.items():
                _check_table(archive, name, table, path)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, KeyError) as error:
            raise BadInput(f"{path} is damaged. Use another copy of it.") from error
        yield archive, manifest


def _check_table(archive: zipfile.ZipFile, name: str, table: Table, path: Path) -> None:
    limit = _LONG_ROWS.get(name, json_limits.LINE)
    with archive.open(member(name)) as file:
        chunks = json_limits.chunks_of(file)
        for _ in json_limits.checked_lines(chunks, f"{member(name)} in {path}", table.rows, limit):
            pass


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    try:
        with archive.open(MANIFEST) as file:
            data = json.loads(file.read(_MANIFEST_LIMIT))
        if data["format"] == FORMAT:
            return Manifest.model_validate(data)
        is_newer = data["format"] > FORMAT
    except (KeyError, TypeError, ValueError, ValidationError):
        is_newer = False
    if is_newer:
        raise BadInput(f"{path} was made by a newer version of Firsthand. Upgrade Firsthand to restore it.")
    raise BadInput(f"{path} is not a Firsthand backup: it has no {MANIFEST} of that kind.")


def _cipher(master_key: bytes) -> AESGCM:
    return AESGCM(hmac.digest(master_key, b"backups", "sha256"))


def sealed(plain: IO[bytes], master_key: bytes) -> Iterator[bytes]:
    cipher = _cipher(master_key)
    yield _HEADING
    for number, piece in enumerate(iter(lambda: plain.read(_PIECE), b"")):
        nonce = secrets.token_bytes(_NONCE)
        yield nonce + cipher.encrypt(nonce, piece, b"%d" % number)


def _is_sealed(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_HEADING)) == _HEADING
    except OSError:
        # Opening it as a ZIP says why it cannot be read.
        return False


@contextmanager
def unsealed(path: Path, master_key: Callable[[], bytes]) -> Iterator[Path]:
    """The ZIP: `path` itself, or a private copy if that is encrypted."""
    if not _is_sealed(path):
        yield path
        return
    cipher = _cipher(master_key())
    with tempfile.TemporaryDirectory(prefix="firsthand-") as folder:
        with path.open("rb") as file, (copy := Path(folder, path.name)).open("wb") as plain:
            file.seek(len(_HEADING))
            try:
                for number, piece in enumerate(iter(lambda: file.read(_NONCE + _PIECE + _TAG), b"")):
                    plain.write(cipher.decrypt(piece[:_NONCE], piece[_NONCE:], b"%d" % number))
            except (InvalidTag, ValueError) as error:
                cause = "is damaged, or was made under another master key"
                raise BadInput(f"{path} {cause}. Nothing was restored.") from error
        yield copy
