"""`firsthand import`."""

from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli import flags
from firsthand.cli.audit import pace_of, resumable_in
from firsthand.cli.flags import flag
from firsthand.cli.outcome import conclude, read_language, read_threshold
from firsthand.cli.terminal import say


def command(
    file: Annotated[
        Path, typer.Argument(help="A table of conversations, or the output of garak, promptfoo or Inspect.")
    ],
    out: Annotated[Path | None, flag("The run folder to write.", "RUN")] = None,
    judge: flags.JudgeName = "offline",
    base_url: flags.JudgeServer = None,
    key_env: flags.JudgeKey = None,
    model: Annotated[str, flag("What to call the model, where the file names none.", "NAME")] = "",
    concurrency: flags.Concurrency = None,
    retries: flags.Retries = None,
    timeout: flags.Timeout = None,
    per_minute: flags.PerMinute = None,
    fail_above: flags.FailAbove = None,
    report_language: flags.ReportLanguage = None,
) -> None:
    """Make a run of conversations that were held elsewhere, judge it, and write its report.

    Exit status: 0 done, 1 above --fail-above, 2 bad input, 3 incomplete.
    """
    from firsthand.api import wait_for
    from firsthand.imports import import_into, read_export
    from firsthand.judges import open_judge
    from firsthand.runs.progress import shown
    from firsthand.runs.run import Run
    from firsthand.runs.spending import Account

    threshold, language = read_threshold(fail_above), read_language(report_language)
    account = Account(
        pace_of(concurrency=concurrency, retries=retries, timeout=timeout, per_minute=per_minute)
    )
    with resumable_in(out) as folder:
        source = read_export(file)
        opened = open_judge(judge, base_url=base_url, key_env=key_env, opener=account.open)

        async def work() -> Run:
            try:
                with shown() as progress:
                    return await import_into(
                        source, folder, model, judge, opened, account, progress, language
                    )
            finally:
                if opened is not None:
                    await opened.close()

        if source.used:
            say(source.used)
        run = wait_for(work())
    conclude([run.summary], run.report, threshold)
