"""`firsthand report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.flags import FailAbove, ReportLanguage
from firsthand.cli.outcome import compared, conclude, read_threshold
from firsthand.errors import BadInput


def command(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN [RUN ...]", help="Run folders.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the page.")] = None,
    fail_above: FailAbove = None,
    fail_worse: Annotated[
        bool, typer.Option("--fail-worse", help="Exit with 1 if the last run is worse than the first.")
    ] = False,
    report_language: ReportLanguage = None,
) -> None:
    """Write a run's report again, or compare runs side by side.

    Name the earlier run first. Of several runs of one pack, --fail-above tests the last.
    """
    from firsthand.api import report
    from firsthand.runs.amending import note_threshold
    from firsthand.runs.run import SUMMARY, read_manifest

    threshold = read_threshold(fail_above)
    if fail_worse and len({read_manifest(run).pack.name for run in runs}) == len(runs):
        raise BadInput("--fail-worse needs two runs of one pack: the earlier, then the later.")
    for run in runs:
        note_threshold(run, threshold)
    page = report(*runs, out=out, report_language=report_language)
    if len(runs) == 1 and out is None:
        summaries = [json.loads(page.with_name(SUMMARY).read_bytes())]
    else:
        summaries = compared(page)
    conclude(summaries, page, threshold, fail_worse=fail_worse)
