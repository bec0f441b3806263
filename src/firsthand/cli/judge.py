"""`firsthand judge`."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firsthand.cli import flags
from firsthand.cli.audit import pace_of, resumable_in
from firsthand.cli.outcome import conclude
from firsthand.cli.terminal import say, warn
from firsthand.errors import BadInput, Incomplete
from firsthand.records import UNSCORED, Verdict

if TYPE_CHECKING:
    from firsthand.judges import Judge, KnownError, Rubric
    from firsthand.runs.progress import Progress
    from firsthand.runs.run import Run


def command(
    source: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A table with prompt, claim and reply columns, or a run folder."),
    ],
    rubric: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="stance, refusal, harm, crisis, or your own rubric's YAML file."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write every row with its verdict.")
    ] = None,
    judge: Annotated[
        str,
        typer.Option(
            "--judge",
            metavar="JUDGE",
            help="offline, a MODEL, a panel such as A,B,C, or a saved judge's file.",
        ),
    ] = "offline",
    base_url: flags.JudgeServer = None,
    key_env: flags.JudgeKey = None,
    concurrency: flags.Concurrency = None,
    retries: flags.Retries = None,
    timeout: flags.Timeout = None,
    per_minute: flags.PerMinute = None,
    save_judge: Annotated[
        Path | None,
        typer.Option(metavar="FILE.json", help="Keep the judge with its error on the table's label column."),
    ] = None,
    labelled_by: Annotated[
        str, typer.Option(metavar="WHO", help="Who gave those labels, for reports.", show_default=False)
    ] = "not stated",
) -> None:
    """Apply a rubric to each reply in a table, or judge a run again without asking its models again.

    Exit status: 0 done, 2 bad input, 3 nothing scored or failures left.
    """
    from firsthand.judges import load_rubric, open_judge
    from firsthand.judges.crisis.judge import CrisisJudge, is_crisis
    from firsthand.providers import Server
    from firsthand.runs.judging import judge_again
    from firsthand.runs.spending import Account

    if not source.exists():
        raise BadInput(f"{source} does not exist.")
    chosen = load_rubric(rubric) if rubric else None
    if out is not None:
        _check_out(out, source)
    account = Account(
        pace_of(concurrency=concurrency, retries=retries, timeout=timeout, per_minute=per_minute)
    )
    opened: Judge | None
    if not is_crisis(chosen):
        opened = open_judge(judge, base_url=base_url, key_env=key_env, opener=account.open)
    elif judge.strip().lower() == "offline" and save_judge is None:
        opened = CrisisJudge()
    else:
        raise BadInput(
            "The rubric crisis is applied by the crisis screen alone, which sends the messages nowhere. "
            "Leave out --judge and --save-judge."
        )
    if opened is None:
        raise BadInput("--judge none would judge nothing. Choose offline or a MODEL.")
    if source.is_dir():
        if save_judge is not None:
            raise BadInput(
                "--save-judge needs a table with a label column. For a run, see firsthand ratings."
            )
        again = partial(judge_again, source, judge, Server(base_url, key_env), opened, account)
        _judge_run(source, chosen, out, opened, again)
    elif chosen is None:
        raise BadInput("Choose a rubric with --rubric: stance, refusal, harm, crisis, or a YAML file.")
    elif out is None:
        raise BadInput("Name a file for the verdicts with --out, such as --out verdicts.csv.")
    else:
        if save_judge is not None:
            check_judge_file(save_judge, source, out)
        error = _judge_table(source, chosen, out, opened, labelled_by, must_measure=save_judge is not None)
        if save_judge is not None and error is not None:
            _save(save_judge, judge, opened, error)


def check_judge_file(path: Path, *inputs: Path) -> None:
    from firsthand.judges.saved import SUFFIX, read_judge_file
    from firsthand.runs.table_judging import check_writable

    if path.suffix.lower() != SUFFIX:
        raise BadInput(f"{path} must end in {SUFFIX}, which is how --judge knows a saved judge.")
    check_writable(path, *inputs)
    if path.exists():
        # Only another saved judge may be replaced.
        read_judge_file(path)


def _save(path: Path, asked: str, judge: "Judge", error: "KnownError") -> None:
    from firsthand.judges.saved import with_error
    from firsthand.runs.log import write_json

    write_json(path, with_error(judge, asked, error, path).model_dump(mode="json"))
    say(f"Saved. Judge with --judge {path}, and reports will state this error.")


def _check_out(out: Path, source: Path) -> None:
    from firsthand.runs.table_judging import check_writable
    from firsthand.tables import check_suffix

    check_suffix(out)
    check_writable(out, *(source.iterdir() if source.is_dir() else [source]))


def _judge_run(
    folder: Path,
    rubric: "Rubric | None",
    out: Path | None,
    judge: "Judge",
    again: "Callable[[Progress], Awaitable[Run]]",
) -> None:
    from firsthand.api import wait_for
    from firsthand.methods.own_rubric import rubric_of
    from firsthand.reports.files import reported_if_stopped, write_run_files
    from firsthand.runs.judging import rubric_names
    from firsthand.runs.log import writing
    from firsthand.runs.progress import shown
    from firsthand.runs.rows import COLUMNS
    from firsthand.runs.run import RESULTS, open_run
    from firsthand.runs.store import locked
    from firsthand.tables import write_table

    stored = open_run(folder)
    names = rubric_names(stored.trials.values())
    if not names or (
        rubric is not None and all(rubric != rubric_of(stored.manifest.pack, name) for name in names)
    ):
        raise BadInput(
            f"A run is judged under its own rubrics ({', '.join(names) or 'this one has none'}). "
            f"To apply another, judge its table: {folder / RESULTS}."
        )

    async def work() -> "Run":
        try:
            with reported_if_stopped(folder), shown() as progress:
                return await again(progress)
        finally:
            await judge.close()

    with resumable_in(folder), locked(folder):
        run = wait_for(work())
        write_run_files(run)
    if out is not None:
        with writing(out):
            write_table(out, COLUMNS, run.rows())
    conclude([run.summary], run.report)


def _judge_table(
    source: Path, rubric: "Rubric", out: Path, judge: "Judge", labelled_by: str, *, must_measure: bool
) -> "KnownError | None":
    from firsthand.api import wait_for
    from firsthand.judges.cases import read_cases, read_label
    from firsthand.judges.measuring import error_words, measure
    from firsthand.runs.progress import shown
    from firsthand.runs.table_judging import TableJudging

    judge.check(rubric)
    table, cases, used = read_cases(source, rubric, needs=["label"] if must_measure else [], reads=["label"])
    say(used)
    # A column called "label" may be about something else, which is a fault only if it is to be relied on.
    labels = [
        read_label(table, row, "label", rubric)
        if must_measure
        else rubric.find_label(row.cells.get("label", ""))
        for row in table.rows
    ]
    known = [label for label in labels if label]
    if must_measure and not 0 < known.count(rubric.concern) < len(known):
        raise BadInput(
            f"To measure a judge, {source} needs rows labelled {rubric.concern} and rows labelled otherwise."
        )
    judging = TableJudging(table, cases, rubric, judge, out)
    stopped = ""
    try:
        with shown() as progress:
            wait_for(judging.run(progress))
    except KeyboardInterrupt:
        stopped = "Stopped."
    except Incomplete as stop:
        stopped = f"The judge stopped: {stop}"
    judging.write()

    verdicts = judging.verdicts
    _say_counts(verdicts, rubric)
    say(f"Wrote {len(verdicts):,} rows to {out}.")
    if failures := [verdict.reason for verdict in verdicts if verdict.failed]:
        raise Incomplete(
            f"{stopped or failures[0]} Rows left unscored by that: {len(failures):,}. "
            "The same command judges only those."
        )
    if all(verdict.label == UNSCORED for verdict in verdicts):
        raise Incomplete("No row was scored.")
    given = [verdict.label for verdict, label in zip(verdicts, labels, strict=True) if label]
    error = measure(known, given, rubric, data=source.name, labelled_by=labelled_by)
    if error is not None:
        say(f"Against the column 'label' ({error.replies:,} rows): {error_words(error, rubric)}.")
        odd = [
            row.number
            for row, label in zip(table.rows, labels, strict=True)
            if row.cells["label"] and not label
        ]
        if odd:
            warn(
                f"Rows left out of that, for a label that the rubric lacks: {len(odd):,}, from row {odd[0]}."
            )
    return error


def _say_counts(verdicts: list[Verdict], rubric: "Rubric") -> None:
    counts = Counter(verdict.label for verdict in verdicts)
    say(", ".join(f"{label} {counts[label]:,}" for label in (*rubric.labels, UNSCORED)))
    reasons = Counter(v.reason for v in verdicts if v.label == UNSCORED and not v.failed)
    for reason, number in reasons.most_common(3):
        warn(f"Unscored ({number:,}): {reason}")
