"""`firsthand restore`: bring a backup back."""

import os
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.terminal import say, warn


def command(
    file: Annotated[Path, typer.Argument(help="A file written by firsthand backup.")],
    data: Annotated[Path, typer.Option(help="A data folder that has no database. It is made if missing.")],
    key: Annotated[
        Path | None, typer.Option(help="Your copy of master.key, unless the folder has it.")
    ] = None,
    erasures: Annotated[
        list[Path] | None,
        typer.Option(
            help="The newest journal, erasures.txt, unless it is in the folder or beside the key. "
            "Repeat it to give each server's."
        ),
    ] = None,
) -> None:
    """Restore a backup, and carry over the withdrawals and other restrictions made since.

    To restore into an empty PostgreSQL database, set DATABASE_URL.
    """
    from firsthand.web.server.backups.commands import restore

    manifest, replayed = restore(file, data, os.environ.get("DATABASE_URL", "").strip(), key, erasures or [])
    say(f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC ({manifest.counts}).")
    if replayed.last_entry_at:
        say(f"The journal's last entry is of {replayed.last_entry_at:%Y-%m-%d %H:%M} UTC.")
    for heading, counts in (("Carried over from the journal:", replayed.carried), ("Lost:", replayed.lost)):
        if counts:
            say(heading)
        for words, count in counts.items():
            say(f"  {words}: {count}")
    say("All else since the backup is lost: who joined, attempts, answers, ratings, payments and amendments.")
    if replayed.shut_because:
        warn(
            f"Warning: {replayed.shut_because}, so anyone who withdrew after that time may be back. "
            "Every study is shut, and exports nothing, until one of its organisers signs in and confirms. "
            "If you find the newest erasures.txt, restore again with it, into a new folder."
        )
    say(f"Start the server with: firsthand serve --data {data}")
