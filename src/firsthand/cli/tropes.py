"""`firsthand tropes`."""

from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.terminal import say


def command(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A run folder, or a table of replies.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the page.")] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The table's column of replies, if it is not found.")
    ] = None,
    within: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="Compare only replies that share this column's value. Repeatable; 'none' compares all.",
        ),
    ] = None,
    lexical: Annotated[
        bool, typer.Option("--lexical", help="Compare sentences by their words: quick, with no download.")
    ] = False,
) -> None:
    """Find the arguments that recur in a run's or a study's replies.

    In a table with a may_quote column, only the rows that may be quoted are read.
    """
    from firsthand.reports.tropes import write_tropes

    columns = [name for name in within if name.lower() != "none"] if within else None
    page, summary = write_tropes(source, out, column=column, within=columns, lexical=lexical)
    for sentence in summary["sentences"]:
        say(f"- {sentence}")
    say(f"\nReport: {page}")
