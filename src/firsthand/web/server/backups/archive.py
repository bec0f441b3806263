"""The backup file: a ZIP of `manifest.json` and a JSON Lines file for each table."""

import base64
import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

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
