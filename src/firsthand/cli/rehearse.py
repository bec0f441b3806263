import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli import flags


def command(
    model: Annotated[str, typer.Option(help="The model that they chat with, such as openai:gpt-4o-mini.")],
    out: Annotated[Path, typer.Option(help="The folder for the results. The tables go in its exports/.")],
    people: Annotated[int, typer.Option(min=1, max=5000, help="How many scripted participants.")] = 6,
    base_url: Annotated[str, typer.Option(help="The address of an OpenAI-compatible server.")] = "",
    key_env: flags.KeyEnv = None,
    protocol: Annotated[
        str, typer.Option(help="Your protocol's YAML file, or college-prestige or mental-health.")
    ] = "college-prestige",
) -> None:
    """Take scripted participants through a whole throwaway study, and export its tables.

    The first becomes distressed, the second drops out and the third withdraws. From 6 people up, the rest
    rate and arbitrate. One effect is planted in their answers. No real data is touched.
    """
    from firsthand.cli.terminal import say
    from firsthand.providers import Server
    from firsthand.web.server.rehearsal.running import rehearse

    # Leave by the usual way, which stops the server and deletes its folder.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    rehearse(
        people=people, model=model, reached=Server(base_url, key_env), protocol=protocol, out=out, say=say
    )
