"""Joining a server's database from another process, which may have no data folder. This loads no model."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firsthand.errors import BadInput
from firsthand.web.server.folder import DataFolder
from firsthand.web.server.setup import KEY_VARIABLE, known_key, setup


def join(folder: DataFolder, **options: Any) -> None:
    """`setup`, for a command that works beside a running server."""
    setup(folder.path, **options)
    from firsthand.web.server import database

    database.require_current()


@contextmanager
def joined(data: Path | None, database_url: str, *, movable_clock: bool = False) -> Iterator[None]:
    if not database_url:
        raise BadInput(
            "Workers share the server's PostgreSQL database, so set DATABASE_URL as for firsthand serve. "
            "A server on SQLite needs no worker: it does the work itself."
        )
    with tempfile.TemporaryDirectory(prefix="firsthand-", ignore_cleanup_errors=True) as empty:
        folder = DataFolder.existing(data) if data else DataFolder(Path(empty))
        if known_key(folder) is None:
            raise BadInput(f"Set {KEY_VARIABLE} to the text of master.key, from the server's data folder.")
        join(folder, database_url=database_url, movable_clock=movable_clock)
        yield
