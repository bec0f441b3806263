"""`firsthand worker`, and handing an audit to the workers."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firsthand.cli.terminal import say, warn
from firsthand.errors import Incomplete

if TYPE_CHECKING:
    from firsthand.runs.run import Run


def command(
    data: Annotated[
        Path | None, typer.Option(help="The server's data folder, to read the master key from.")
    ] = None,
    stalled_after: Annotated[
        float,
        typer.Option(
            min=1, max=3600, metavar="SECONDS", help="If it is silent for this long, others take its jobs."
        ),
    ] = 30,
    child: Annotated[bool, typer.Option("--child", hidden=True)] = False,
) -> None:
    """Do a server's audits, judging, exports and scheduled work. Start as many as you like, anywhere.

    It needs DATABASE_URL, and either --data or the text of master.key in FIRSTHAND_KEY.
    """
    from firsthand.web.server.joining import joined

    with joined(data, os.environ.get("DATABASE_URL", "").strip(), movable_clock=child):
        from firsthand.web.server import worker

        worker.run(stalled_after, say, stop_with_parent=child)


def audit_on_workers(
    pack: str, models: Sequence[str], folder: Path, options: Mapping[str, Any], *, detach: bool, cancel: bool
) -> "Run":
    from firsthand.web.server.joining import joined

    with joined(None, os.environ.get("DATABASE_URL", "").strip()):
        from firsthand.web.runs import handing

        try:
            return handing.audit(pack, models, folder, options, warn, detach=detach, cancel=cancel)
        except KeyboardInterrupt:
            from firsthand.runs.handed import handed_over_as

            if handed_over_as(folder) is None:
                raise
            raise Incomplete(
                "The workers go on. The same command fetches the run, and with --cancel it stops them."
            ) from None
