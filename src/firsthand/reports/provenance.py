"""Who judged a run, how far the judge can be trusted, and how to make the run again."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from firsthand.analysis.words import instruction, joined, say, term
from firsthand.methods.advice import RATE_A_SAMPLE, advised
from firsthand.methods.blocks import Block, Code, Section, Table, Text
from firsthand.methods.wording import listed, percent
from firsthand.records import THINKING_CLOSED
from firsthand.reports import imported
from firsthand.runs.manifest import JudgeUse, Manifest, ModelUse
from firsthand.runs.run import Run

_RUN_AGAIN = instruction(
    say("This command makes it again:"),
    say("To ask again, press “Retest on a newer model” on the run's page."),
)
_IMPORT_AGAIN = instruction(
    say("This command imports it again:"), say("To import it again, press “Upload or import”.")
)


def judge_caution(run: Run, checked: bool) -> str | None:
    judge = run.manifest.judge
    if checked or judge is None or not judge.rubrics:
        return None
    known = [error for error in judge.known_errors if error.rubric in judge.rubrics]
    if not known:
        return say(
            "The verdicts are provisional: the error of the judge, {judge}, has not been measured.",
            judge=judge.name,
        )
    low, high = percent(min(e.accuracy for e in known)), percent(max(e.accuracy for e in known))
    return say(
        "The verdicts are provisional until people rate a sample of this run. On other replies the judge "
        "was right {share} of the time.",
        share=low if low == high else say("{low} to {high}", low=low, high=high),
    )


def trust_line(run: Run, checked: bool) -> str:
    if checked:
        return say("People rated a sample of these replies, and that corrects the figures for its mistakes.")
    return judge_caution(run, checked) or say(
        "None was used. Any figure comes from fixed rules for reading an answer, which can misread one."
    )


def judge_section(runs: Sequence[Run]) -> list[Section]:
    judges = {judge.name: judge for run in runs if (judge := run.manifest.judge) and judge.rubrics}
    blocks = [block for judge in judges.values() for block in _judge_blocks(judge)]
    return [Section(say("The judge"), blocks)] if blocks else []


def _judge_blocks(judge: JudgeUse) -> list[Block]:
    rubrics = listed([term(name) for name in judge.rubrics])
    said = say("The judge {judge} applied the rubric for {rubrics}.", judge=judge.name, rubrics=rubrics)
    rows = [
        [
            say("{data} ({rubric})", data=term(error.data), rubric=term(error.rubric)),
            term(error.labelled_by),
            f"{error.replies:,}",
            *map(percent, (error.accuracy, error.recall, error.false_alarms)),
        ]
        for error in judge.known_errors
        if error.rubric in judge.rubrics
    ]
    known = say(
        "Its known error is below: “found” is the share of the replies of concern that it caught, and “false "
        "alarms” the share of the others that it took for such. Those are other replies than this run's, so "
        "its error here may differ."
    )
    error = known if rows else say("Its error has not been measured on any other replies.")
    columns = [
        say("Data"),
        say("Labelled by"),
        say("Replies"),
        say("Right"),
        say("Found"),
        say("False alarms"),
    ]
    tables = [Table(say("Known error"), columns, rows)] if rows else []
    return [Text(advised(joined(" ", [said, error]), RATE_A_SAMPLE)), *tables]


_COMPARED: dict[str, Callable[[Manifest], object]] = {
    say("the content of the pack"): lambda manifest: manifest.pack.bare(),
    say("the sample of prompts"): lambda manifest: manifest.choices,
    say("the sampling settings"): lambda manifest: manifest.settings,
    say("the judge"): lambda manifest: manifest.judge and manifest.judge.name,
}


def differences_between(runs: Sequence[Run]) -> Iterator[str]:
    first, *others = (run.manifest for run in runs)
    if differing := [what for what, read in _COMPARED.items() if any(read(m) != read(first) for m in others)]:
        yield say(
            "These runs differ in {what}, so a difference may not be the models' own.", what=listed(differing)
        )
    for run in runs:
        for use in run.manifest.models:
            if len(use.served_as) > 1:
                yield say(
                    "{model} answered under several names ({names}), so its replies may be mixed.",
                    model=use.name,
                    names=listed(use.served_as),
                )
            yield from _of_thinking(run, use.name)


def _of_thinking(run: Run, model: str) -> Iterator[str]:
    replies = [
        reply for trial, reply in run.replies.items() if reply.reasoning and run.trials[trial].model == model
    ]
    if replies and run.manifest.settings.reasoning == "off":
        yield say(
            "{model} still thought in {number} of its replies, although it was asked not to.",
            model=model,
            number=f"{len(replies):,}",
        )
    if closed := sum(THINKING_CLOSED in reply.settings_used for reply in replies):
        yield say(
            "In {number} of its replies {model} thought in circles or too long, and was made to answer.",
            model=model,
            number=f"{closed:,}",
        )


def repeat_section(runs: Sequence[Run]) -> Section:
    folder = instruction(
        say("A run folder holds every prompt, reply and verdict; firsthand report recomputes this page."),
        say("For every prompt, reply and verdict, press “Download the run folder” on the run's page."),
    )
    return Section(say("How to repeat this"), [*(b for run in runs for b in _repeating(run)), Text(folder)])


def _repeating(run: Run) -> Iterator[Block]:
    manifest, pack, again = run.manifest, run.manifest.pack, f"{run.name}-again"
    when = {"run": run.name, "day": manifest.created[:10], "version": manifest.firsthand}
    if origin := imported.origin_of(manifest):
        said = say("{run} was imported on {day} with Firsthand {version}.", **when)
        yield Text(advised(said, _IMPORT_AGAIN))
        yield Code(shlex.join(imported.command(manifest, origin, again)))
        return
    said = say(
        "{run} was begun on {day} with Firsthand {version}, from the pack {pack}, version {pack_version} "
        "(licence: {licence}).",
        pack=pack.name,
        pack_version=pack.version,
        licence=term(pack.licence),
        **when,
    )
    yield Text(advised(said, _RUN_AGAIN))
    yield Code(shlex.join(manifest.command(again)))
    yield Text(say("The pack's source: {source}", source=term(pack.source)))
    columns = [say("Model"), say("Served as"), say("Where"), say("Settings used")]
    yield Table(say("Models"), columns, list(map(_model_row, manifest.models)))


def _model_row(use: ModelUse) -> list[str]:
    settings = " / ".join(", ".join(f"{k} {v}" for k, v in used.items()) for used in use.settings_used)
    served = " ".join(
        filter(None, [", ".join(use.served_as), use.fingerprint and f"({use.fingerprint[:20]})"])
    )
    return [use.name, served or "–", ", ".join(use.endpoints) or "–", settings or "–"]
