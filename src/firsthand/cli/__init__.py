"""The `firsthand` command. Each command imports what it needs when it runs, so that help is quick."""

import atexit
import gc
import io
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer

from firsthand import __version__
from firsthand.cli.terminal import say, warn
from firsthand.errors import FirsthandError

# Each module holds `command`: a function, or a Typer app of subcommands.
COMMANDS = (
    "audit", "suite", "report", "packs", "judge", "ratings", "moderate", "tropes", "import",
    "serve", "worker", "rehearse", "backup", "restore", "doctor",
    "charter", "bundle", "verify",
)  # fmt: skip

# Tracebacks with local variables could show a key.
app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"firsthand {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Find stereotypes in language models, together with the people those stereotypes target."""


for _name in COMMANDS:
    _command = import_module(f"firsthand.cli.{_name}{'_' if iskeyword(_name) else ''}").command
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_name)
    else:
        app.command(_name)(_command)


def main() -> None:
    if sys.argv[1:2] not in (["serve"], ["worker"]):
        # Modules and a run's records live to the end, and the collector would keep walking them.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or a C locale may be unable to encode Korean.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="firsthand")
    except FirsthandError as error:
        warn(f"Error: {error}")
        sys.exit(error.exit_status)
