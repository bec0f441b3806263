"""`firsthand doctor`: say what is wrong with an installation, and what to do about it."""

import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli import flags
from firsthand.cli.flags import flag
from firsthand.cli.terminal import say
from firsthand.doctor import Check
from firsthand.errors import BadInput


def command(
    data: Annotated[Path | None, flag("Also check the server that has this data folder.", "DIR")] = None,
    model: Annotated[list[str] | None, flag("Send this model one tiny request. Repeatable.", "MODEL")] = None,
    base_url: flags.BaseUrl = None,
    key_env: flags.KeyEnv = None,
    public_url: Annotated[str | None, flag("With --data: ask this address for its health.", "URL")] = None,
    people: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="With --data: how many take part at once.")
    ] = 200,
    skip_study_models: Annotated[
        bool, typer.Option("--skip-study-models", help="Send nothing to the models that studies hold.")
    ] = False,
    timeout: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, max=3600, help="How long to wait for each answer.")
    ] = 120,
) -> None:
    """Check models, the database, keys and settings. This changes nothing.

    With --data, each model of a study that is not closed gets one tiny request. On a worker's machine, set
    DATABASE_URL and FIRSTHAND_KEY instead.

    Exit status: 0 nothing failed, 1 a check failed, 2 bad input.
    """
    from firsthand.doctor import installation

    if base_url and not model:
        raise BadInput("--base-url is the address of a --model. Name one, such as --model openai:NAME.")
    if public_url and data is None:
        raise BadInput("--public-url needs --data, the folder given to firsthand serve.")
    named = _named_models(model or [], base_url, key_env, timeout)
    of_the_server: Iterable[Check]
    database_url = os.environ.get("DATABASE_URL", "").strip()
    # Other programs use DATABASE_URL too, so alone it does not say that this is a worker's machine.
    if data is not None or (database_url and os.environ.get("FIRSTHAND_KEY", "").strip()):
        from firsthand.web.server.address import check_public_url
        from firsthand.web.server.doctor import server

        folder = None if data is None else server.folder_at(data)
        url = check_public_url(public_url) if public_url else ""
        wanted = server.CheckOptions(folder, database_url, url, people, not skip_study_models, timeout)
        of_the_server = server.checks(wanted)
    else:
        of_the_server = [Check.note("Server", "Not checked. Add --data with its data folder.")]

    states: Counter[str] = Counter()
    for check in chain(installation.checks(), of_the_server, named):
        states[check.state] += 1
        _show(check)
    say(f"\nFailed: {states['failed']}. Warnings: {states['warning']}. Passed: {states['ok']}.")
    if states["failed"]:
        raise typer.Exit(1)


def _named_models(
    names: list[str], base_url: str | None, key_env: str | None, seconds: float
) -> Iterable[Check]:
    """Refuses a name that is no model's now. The requests are sent as the result is read."""
    from firsthand import plugins
    from firsthand.doctor import models
    from firsthand.providers import Server, open_model, split_model

    for name in names:
        provider, rest = split_model(name)
        if provider not in plugins.names("providers") or not rest or rest.startswith("//"):
            open_model(name)  # Raises BadInput, which explains how to name one.

    def check(name: str) -> Check:
        open_it = partial(Server(base_url, key_env).of(name, names).open, name, seconds)
        found = models.check("Model", name, open_it, seconds, "Check its name, its key and --base-url.")
        return replace(found, text=f"{name}: {found.text}")

    return map(check, dict.fromkeys(names))


def _show(check: Check) -> None:
    start = f"{check.state.upper() if check.state == 'failed' else check.state:<8} {check.subject:<17} "
    text = " ".join(check.text.splitlines())
    if sys.stdout.isatty():
        width = max(30, shutil.get_terminal_size().columns - len(start) - 1)
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        text = f"\n{' ' * len(start)}".join(lines)
    say(start + text)
