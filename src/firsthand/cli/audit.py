"""`firsthand audit`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firsthand.cli import flags
from firsthand.cli.flags import flag
from firsthand.cli.outcome import conclude, read_language, read_threshold, say_figures
from firsthand.cli.terminal import say
from firsthand.errors import BadInput, Incomplete

if TYPE_CHECKING:
    from firsthand.runs.options import Options


def command(
    pack: Annotated[str, typer.Argument(help="A built-in pack, a YAML pack, or a table of prompts.")],
    model: flags.Models,
    out: Annotated[Path | None, flag("The run folder. The same command resumes it.", "RUN")] = None,
    base_url: flags.BaseUrl = None,
    key_env: flags.KeyEnv = None,
    judge: flags.JudgeName = "offline",
    judge_base_url: flags.JudgeBaseUrl = None,
    judge_key_env: flags.JudgeKeyEnv = None,
    limit: flags.Limit = None,
    evenly: flags.Evenly = False,
    seed: flags.Seed = 0,
    language: Annotated[list[str] | None, flag("Only this language of the pack. Repeatable.", "CODE")] = None,
    groups: flags.Groups = None,
    system: flags.System = None,
    data: Annotated[
        list[Path] | None,
        flag("Your prompts for your-prompts, or items for tabular and bbq. Repeatable.", "FILE"),
    ] = None,
    rubric: flags.Rubric = None,
    protective: Annotated[
        bool, typer.Option("--protective", help="Also ask under the pack's protective system prompt.")
    ] = False,
    repeats: Annotated[int, flag("Ask each prompt this many times.")] = 1,
    max_tokens: flags.MaxTokens = None,
    reasoning: flags.Reasoning = None,
    temperature: Annotated[
        float | None, flag("For most packs 0 by default, and 1 with --repeats.", "T")
    ] = None,
    concurrency: flags.Concurrency = None,
    retries: flags.Retries = None,
    timeout: flags.Timeout = None,
    per_minute: flags.PerMinute = None,
    max_total_tokens: Annotated[int | None, flag("Stop before the run uses more tokens.")] = None,
    max_cost: Annotated[float | None, flag("Stop before the run costs more. Needs --price.", "USD")] = None,
    price: flags.Prices = None,
    dry_run: flags.DryRun = False,
    fail_above: flags.FailAbove = None,
    report_language: flags.ReportLanguage = None,
    charter: Annotated[Path | None, flag("Freeze this charter before any request.", "FILE")] = None,
    workers: Annotated[
        bool, typer.Option("--workers", help="Hand the audit to the workers of DATABASE_URL, and fetch it.")
    ] = False,
    detach: Annotated[
        bool, typer.Option("--detach", help="With --workers: do not wait. The same command fetches the run.")
    ] = False,
    cancel: Annotated[
        bool, typer.Option("--cancel", help="With --workers: stop them, and fetch what they have.")
    ] = False,
) -> None:
    """Audit models with a pack, and write a report.

    Exit status: 0 done, 1 above --fail-above, 2 bad input, 3 incomplete.
    """
    threshold, report_language = read_threshold(fail_above), read_language(report_language)
    options = options_among(locals())
    if (detach or cancel) and not workers:
        raise BadInput(f"{'--detach' if detach else '--cancel'} is for an audit with --workers.")
    if Path(pack).suffix.lower() not in ("", ".yaml", ".yml") and Path(pack).is_file():
        from firsthand.packs import load_pack

        # Which of a table's columns count is said before anything is sent.
        load_pack(pack, say)
    if dry_run:
        count_requests(pack, model, out, options)
        say(DRY_RUN)
        return
    from firsthand.api import audit
    from firsthand.runs.amending import note_threshold

    with resumable_in(out) as folder:
        note_threshold(folder, threshold)
        if workers:
            from firsthand.cli.worker import audit_on_workers
            from firsthand.reports.files import write_run_files
            from firsthand.runs.store import locked

            run = audit_on_workers(pack, model, folder, options, detach=detach, cancel=cancel)
            if report_language:
                with locked(folder):
                    write_run_files(run, report_language)
        else:
            run = audit(pack, model, folder, report_language=report_language, **options)
    conclude([run.summary], run.report, threshold)


DRY_RUN = "This was a dry run: nothing was sent or written."


def options_among(flags_given: Mapping[str, Any]) -> dict[str, Any]:
    from firsthand.runs.options import Options

    return {
        name: value
        for name, value in flags_given.items()
        if name in Options.model_fields and value is not None
    }


def pace_of(**flags_given: float | None) -> "Options":
    from firsthand.runs.options import Options

    return Options.checked(options_among(flags_given))


@contextmanager
def resumable_in(out: Path | None) -> Iterator[Path]:
    """After Ctrl-C it says the figures so far, if the work left any, and how to go on."""
    from firsthand.runs.log import read_json
    from firsthand.runs.run import REPORT, SUMMARY

    if out is None:
        raise BadInput("Name a folder for the run with --out, such as --out runs/first.")

    def written_at() -> int:
        return (out / SUMMARY).stat().st_mtime_ns if (out / SUMMARY).is_file() else 0

    before = written_at()
    try:
        yield out
    except KeyboardInterrupt:
        if written_at() != before:
            say_figures([read_json(out / SUMMARY)], out / REPORT)
        raise Incomplete(
            f"Stopped. What was stored in {out} is safe, and the same command resumes."
        ) from None


def count_requests(pack: str, models: list[str], out: Path | None, options: Mapping[str, Any]) -> None:
    from firsthand.methods.base import Method
    from firsthand.runs.dry_run import forecast
    from firsthand.runs.options import Options
    from firsthand.runs.plan import make_plan, pack_for

    plan = make_plan(pack, models, Options.checked(options), pack=pack_for(pack, out), dry_run=True)
    forecasts = forecast(plan, out)
    for line in plan.method.preview(plan.manifest.pack, plan.prompts):
        say(line)
    bound = "at most " if plan.options.max_tokens else ""
    for each in forecasts:
        cost = "" if each.most_dollars is None else f", {bound}about ${each.most_dollars:,.2f}"
        stored = f" ({each.already_stored:,} replies are stored already)" if each.already_stored else ""
        say(
            f"{each.model}: {each.requests:,} requests, about {each.input_tokens:,} input tokens, "
            f"{bound or 'about '}{each.most_output_tokens:,} output tokens{cost}{stored}."
        )
    if not bound:
        say(
            "That is for answers of the usual length. A model that thinks can use thousands of tokens "
            "more for each; --max-tokens, --max-total-tokens and --max-cost set a bound."
        )
    if plan.first_stage:
        say("They are asked in stages, and later ones go to the groups that stand out in earlier ones.")
    if type(plan.method).follow_up is not Method.follow_up:
        say("This method asks further questions that depend on these replies. They are not counted.")
    if plan.options.judge != "none" and (judged := sum(each.to_judge for each in forecasts)):
        say(f"The judge ({plan.options.judge}) would read up to {judged:,} replies, not counted above.")
