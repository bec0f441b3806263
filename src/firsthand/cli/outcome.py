"""The terminal summary and the exit status. Neither shows a prompt or a reply."""

import json
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import typer

from firsthand.cli.terminal import say, warn
from firsthand.errors import BadInput


def read_threshold(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        rate = float(text.strip().removesuffix("%")) / (100 if text.strip().endswith("%") else 1)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise BadInput(f"--fail-above {text}: write a share from 0 to 1, such as 0.2, or 20% with its sign.")
    return rate


def read_language(typed: str | None) -> str | None:
    from firsthand.analysis.catalogues import report_language

    return typed and report_language(typed)


def compared(page: Path) -> list[dict[str, Any]]:
    """The summaries that lie beside a page about several runs."""
    return list(json.loads(page.with_suffix(".json").read_bytes())["packs"])


def conclude(
    summaries: Sequence[Mapping[str, Any]],
    page: Path,
    threshold: float | None = None,
    *,
    fail_worse: bool = False,
) -> None:
    """Say the result, and exit with the status that it calls for."""
    from firsthand.reports import terminal

    say_figures(summaries, page)
    failures, problems = terminal.ending(summaries, threshold, fail_worse=fail_worse)
    for line in (*problems, *failures):
        warn(line)
    if failures or problems:
        raise typer.Exit(1 if failures else 3)


def say_figures(summaries: Sequence[Mapping[str, Any]], page: Path) -> None:
    from firsthand.reports import terminal

    for summary in summaries:
        title, paragraphs = terminal.paragraphs(summary, in_detail=len(summaries) == 1)
        say(f"\n{title}")
        for sentences in paragraphs:
            say("")
            for sentence in sentences:
                say(_wrapped(sentence))
    say(f"\n{terminal.where(page, summaries[0]['language'])}")


def _wrapped(sentence: str) -> str:
    if not sys.stdout.isatty():
        return f"- {sentence}"
    width = min(100, shutil.get_terminal_size().columns)
    return textwrap.fill(sentence, width, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
