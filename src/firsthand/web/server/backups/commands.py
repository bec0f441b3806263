"""`backup` and `restore`. Models can be imported only after `setup`."""

import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from firsthand.documents import read_text
from firsthand.errors import BadInput
from firsthand.web.server.backups import archive
from firsthand.web.server.folder import DataFolder, read_key, write_key, writing_privately
from firsthand.web.server.joining import join
from firsthand.web.server.setup import setup
from firsthand.web.server.starting import sole_use

if TYPE_CHECKING:
    from firsthand.web.server.recovery.replay import ReplayReport


def backup(data: Path, database_url: str, out: Path) -> archive.Manifest:
    if out.exists():
        raise BadInput(f"{out} exists already. Give --out the name of a new file.")
    join(DataFolder.existing(data), database_url=database_url)
    from firsthand.web.server.backups import tables

    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with writing_privately(out) as file:
            return tables.dump(file)
    except OSError as error:
        raise BadInput(f"The backup cannot be written to {out}: {error.strerror}.") from error


def restore(
    file: Path, data: Path, database_url: str, key_file: Path | None, erasures: list[Path]
) -> "tuple[archive.Manifest, ReplayReport]":
    folder = DataFolder(data)
    with (
        archive.unsealed(file, lambda: _key_for(folder, key_file)) as plain,
        archive.opened(plain) as (source, manifest),
    ):
        key = _key_for(folder, key_file)
        copy = _journal(folder, key_file, erasures)
        with sole_use(folder):
            if not database_url and any(folder.path.glob(f"{folder.database.name}*")):
                raise BadInput(
                    f"{folder.path} has a database already, and restore overwrites none. Restore into a new "
                    f"folder, or move the files named {folder.database.name}* out of this one."
                )
            setup(folder.path, database_url=database_url, key=key)
            from firsthand.web.server import database
            from firsthand.web.server.recovery import replay
            from firsthand.web.studies import journal

            journal.check_version(copy or "")
            _load(source, manifest, file)
            write_key(folder.key_file, key)
            database.prepare()
            return manifest, replay.after_restore(copy)


def _load(source: zipfile.ZipFile, manifest: archive.Manifest, file: Path) -> None:
    from django.core.exceptions import ValidationError
    from django.db import DatabaseError

    from firsthand.web.server import database
    from firsthand.web.server.backups import tables

    if manifest.key_check != database.key_check():
        raise BadInput(f"That master key is not the one that {file} was made under. Nothing was restored.")
    with database.filling_an_empty_one():
        try:
            tables.load(source, manifest)
        except BadInput:
            raise
        except (KeyError, TypeError, ValueError, RecursionError, ValidationError, DatabaseError) as error:
            cause = str(error).partition("\n")[0]
            raise BadInput(f"{file} could not be loaded ({cause}). Nothing was restored.") from error


def _key_for(folder: DataFolder, key_file: Path | None) -> bytes:
    own = read_key(folder.key_file) if folder.key_file.exists() else None
    key = read_key(key_file) if key_file else own
    if key is None:
        raise BadInput(f"A backup holds no key. Add --key with your copy of {folder.key_file.name}.")
    if own not in (None, key):
        raise BadInput(f"{folder.path} has another master key already. Restore into a new folder.")
    return key


def _journal(folder: DataFolder, key_file: Path | None, named: list[Path]) -> str | None:
    """Every copy that can be found, together. None if there is none."""
    if missing := [path for path in named if not path.is_file()]:
        raise BadInput(f"There is no file {missing[0]}.")
    beside_key = key_file and key_file.with_name(folder.erasures.name)
    found = {
        path: read_text(path) for path in (*named, beside_key, folder.erasures) if path and path.is_file()
    }
    for path, text in found.items():
        if text.strip() and not re.search(r"^\d+ \S{16}", text, re.MULTILINE):
            raise BadInput(f"{path} is not a journal. Give the {folder.erasures.name} of the data folder.")
    return "\n".join(found.values()) if found else None
