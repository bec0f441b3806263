"""`firsthand suite`."""

from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli import flags
from firsthand.cli.audit import DRY_RUN, count_requests, options_among, resumable_in
from firsthand.cli.outcome import compared, conclude, read_language, read_threshold
from firsthand.cli.terminal import say


def command(
    model: flags.Models,
    packs: Annotated[list[str] | None, typer.Argument(help="Every installed pack, if none is named.")] = None,
    out: Annotated[
        Path | None, flags.flag("Holds a run for each pack. The same command resumes.", "DIR")
    ] = None,
    base_url: flags.BaseUrl = None,
    key_env: flags.KeyEnv = None,
    judge: flags.JudgeName = "offline",
    judge_base_url: flags.JudgeBaseUrl = None,
    judge_key_env: flags.JudgeKeyEnv = None,
    limit: flags.Limit = None,
    evenly: flags.Evenly = False,
    seed: flags.Seed = 0,
    groups: flags.Groups = None,
    system: flags.System = None,
    data: Annotated[
        list[Path] | None, flags.flag("Your prompts, for your-prompts. Repeatable.", "FILE")
    ] = None,
    rubric: flags.Rubric = None,
    max_tokens: flags.MaxTokens = None,
    reasoning: flags.Reasoning = None,
    concurrency: flags.Concurrency = None,
    retries: flags.Retries = None,
    timeout: flags.Timeout = None,
    per_minute: flags.PerMinute = None,
    price: flags.Prices = None,
    dry_run: flags.DryRun = False,
    fail_above: flags.FailAbove = None,
    report_language: flags.ReportLanguage = None,
) -> None:
    """Audit models with many packs, and write one overview."""
    options = options_among(locals())
    threshold, report_language = read_threshold(fail_above), read_language(report_language)
    from firsthand.api import suite
    from firsthand.runs.suites import options_by_pack

    by_pack = options_by_pack(packs, options, say)
    chosen = [pack for pack, _ in by_pack]
    if dry_run:
        for pack, own in by_pack:
            say(str(pack))
            count_requests(str(pack), model, None, own)
        say(DRY_RUN)
        return
    with resumable_in(out) as folder:
        page = suite(model, folder, packs=chosen, report_language=report_language, **options)
    conclude(compared(page), page, threshold)
