"""`firsthand serve`: run studies in the browser."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.terminal import say


def command(
    data: Annotated[Path, typer.Option(help="The folder for the database and keys. It is made if missing.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a demo study, with a link for each role.")
    ] = False,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    public_url: Annotated[
        str, typer.Option(help="The address that people open, for links and QR codes.")
    ] = "",
    proxy: Annotated[
        str, typer.Option(help="Addresses of reverse proxies, with commas between.")
    ] = "127.0.0.1,::1",
    reset_password: Annotated[
        str | None, typer.Option(metavar="USERNAME", help="Print a link that sets a new password, and stop.")
    ] = None,
    reset_words: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help="Print a link that replaces the private words of the participant with this code, and stop.",
        ),
    ] = None,
    child: Annotated[bool, typer.Option("--child", hidden=True)] = False,
    processes: Annotated[
        int | None,
        typer.Option(min=0, max=32, help="Processes that serve, on PostgreSQL: 2 unless set."),
    ] = None,
) -> None:
    """Run studies in the browser.

    The database is SQLite in the data folder, or PostgreSQL if DATABASE_URL is set.
    """
    from firsthand.web.server import starting

    database_url = os.environ.get("DATABASE_URL", "").strip()
    if reset_password is not None:
        link = starting.password_link(data, database_url, reset_password, public_url)
        say(f"This link sets a new password for {reset_password}. It works once, within a day:\n  {link}")
        return
    if reset_words is not None:
        pseudonym, link = starting.words_link(data, database_url, reset_words, public_url)
        say(
            f"This link opens everything of {pseudonym}'s. Give it to that person yourself, never through "
            f"the study's staff. It works once, within a day:\n  {link}"
        )
        return
    options = starting.Options(data, database_url, host, port, public_url, proxy, demo, child, processes)
    with suppress(KeyboardInterrupt):
        starting.serve(options, say)
