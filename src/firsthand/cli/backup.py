"""`firsthand backup`: copy a server's studies into one file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.terminal import say


def command(
    data: Annotated[Path, typer.Option(help="The data folder, as given to firsthand serve.")],
    out: Annotated[Path, typer.Option(help="The file to write, such as backup.zip.")],
) -> None:
    """Back up a server's studies. The server can stay on.

    For PostgreSQL, set DATABASE_URL as for firsthand serve.
    """
    from firsthand.web.server.backups.commands import backup

    manifest = backup(data, os.environ.get("DATABASE_URL", "").strip(), out)
    say(f"Wrote {out} ({manifest.counts}).")
    say(f"It cannot be restored without {data / 'master.key'}. Keep a copy of that key, in another place.")
    say("Someone who withdraws later is still in this file, so delete it when a newer one replaces it.")
