"""What came back, what did not, and whether the run may count as done."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.words import capital, instruction, joined, restated, say, say_count, term
from firsthand.methods.advice import RESUME, advised
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import count_cell
from firsthand.records import OUTCOMES, UNSCORED, Result, Verdict
from firsthand.reports.imported import origin_of
from firsthand.runs.budget import NO_ROOM
from firsthand.runs.run import Run

_MESSAGES_SHOWN = 3
_MESSAGE_LENGTH = 400
_GROUPS_SHOWN = 200
_TRUNCATED_WORTH_SAYING = 0.1
_KINDS = (*OUTCOMES, "not asked", UNSCORED)
_MORE_ROOM = instruction(
    say(
        "It ran out of room before it answered: raise --max-tokens in the same folder, or use --reasoning "
        "off in another."
    ),
    say(
        "It ran out of room before it answered. On the run's page, raise the longest reply, or press “Start "
        "again with changes” and let the model think less."
    ),
)
_RAISE_THE_LIMIT = say("The run reached its limit on spending. Raise it on the run's page to go on.")


def why_stopped(reason: str) -> str:
    said = restated(reason)
    return instruction(said, _RAISE_THE_LIMIT) if NO_ROOM in reason else said


def _verdicts(result: Result) -> list[Verdict]:
    return [*([result.verdict] if result.verdict else []), *result.further_verdicts.values()]


def _by_kind(results: Sequence[Result]) -> dict[str, list[Result]]:
    kinds: dict[str, list[Result]] = split(results, lambda r: r.reply.outcome if r.reply else "not asked")
    return kinds | {UNSCORED: [r for r in results if any(v.label == UNSCORED for v in _verdicts(r))]}


def _commonest(messages: Sequence[str]) -> dict[str, int]:
    return dict(Counter(message[:_MESSAGE_LENGTH] for message in messages).most_common(_MESSAGES_SHOWN))


def _unscored_reasons(results: Sequence[Result]) -> dict[str, int]:
    """A reply counts once for a reason, however many rubrics gave it."""
    reasons = (dict.fromkeys(v.reason for v in _verdicts(r) if v.label == UNSCORED) for r in results)
    return _commonest([reason for own in reasons for reason in own])


def _awaits_verdict(result: Result, rubrics: Collection[str]) -> bool:
    verdicts = (result.verdict_under(name) for name in result.trial.prompt.rubrics if name in rubrics)
    return any(verdict is None or verdict.failed for verdict in verdicts)


def count_outcomes(results: Sequence[Result]) -> dict[str, Any]:
    kinds = Counter({kind: len(own) for kind, own in _by_kind(results).items()})
    replies = [result.reply for result in results if result.reply]
    verdicts = [result.verdict for result in results if result.verdict]
    costs = [reply.cost for reply in replies if reply.cost is not None]
    return {
        "trials": len(results),
        "outcomes": {outcome: kinds[outcome] for outcome in OUTCOMES},
        "not_asked": kinds["not asked"],
        "verdicts": dict(Counter(verdict.label for verdict in verdicts)),
        "unscored_reasons": _unscored_reasons(results),
        "input_tokens": sum(reply.input_tokens or 0 for reply in replies),
        "output_tokens": sum(reply.output_tokens or 0 for reply in replies),
        "stated_cost": sum(costs) if costs else None,
    }


def problems_of(model: str, run: Run, measured: Measured, unmeasured: bool) -> list[str]:
    """Why this model's share of the run is not done."""
    problems, results = [], measured.results
    if measured.stages and not measured.stages.test_trials:
        said = say("{model} was only screened: the run stopped before its test.", model=model)
        problems.append(advised(said, RESUME))
    if errors := [r.reply.error for r in results if r.reply and r.reply.outcome == "error"]:
        problems.append(_failed(model, run, errors))
    if unasked := sum(result.reply is None for result in results):
        said = say_count(
            "{number} trial of {model} went unasked.",
            "{number} trials of {model} went unasked.",
            unasked,
            model=model,
        )
        problems.append(advised(said, RESUME))
    if judge := run.manifest.judge:
        waiting = sum(_awaits_verdict(r, judge.rubrics) for r in results if r.reply and r.reply.has_text)
        if waiting:
            said = say_count(
                "The judge has yet to read {number} reply of {model}.",
                "The judge has yet to read {number} replies of {model}.",
                waiting,
                model=model,
            )
            reasons = _commonest([v.reason for r in results for v in _verdicts(r) if v.failed])
            problems.append(joined(" ", [said, *map(restated, list(reasons)[:1])]))
    if unmeasured or not results:
        problems.append(_unmeasured(model, results))
    return problems


def _failed(model: str, run: Run, errors: Sequence[str]) -> str:
    # What stopped the run is said once, by the run.
    messages = _commonest([each for each in errors if each not in run.stopped])
    quoted = "; ".join(f"“{text}” ({number:,})" for text, number in messages.items())
    said = say_count(
        "{number} trial of {model} failed{messages}.",
        "{number} trials of {model} failed{messages}.",
        len(errors),
        model=model,
        messages=quoted and f": {quoted}",
    )
    return advised(said, say("That was before the import.") if origin_of(run.manifest) else RESUME)


def _unmeasured(model: str, results: Sequence[Result]) -> str:
    said = say("Nothing was measured for {model}.", model=model)
    if any(r.reply and r.reply.is_cut and not r.reply.has_text for r in results):
        return advised(said, _MORE_ROOM)
    reasons = [
        say("The judge's reason: {reason}", reason=restated(each)) for each in _unscored_reasons(results)
    ]
    return joined(" ", [said, *reasons[:1]])


def truncation_cautions(outcomes: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [
        say(
            "{cut} of {trials} replies of {model} ran into the token limit, and were read as far as they "
            "got.",
            cut=f"{cut:,}",
            trials=f"{counted['trials']:,}",
            model=model,
        )
        for model, counted in outcomes.items()
        if (cut := counted["outcomes"]["truncated"]) > _TRUNCATED_WORTH_SAYING * counted["trials"]
    ]


def damage_cautions(run: Run) -> list[str]:
    said = say_count(
        "{number} damaged line in {run} could not be read and was passed over.",
        "{number} damaged lines in {run} could not be read and were passed over.",
        run.damaged_lines,
        run=run.name,
    )
    return [said] if run.damaged_lines else []


def completeness_section(
    outcomes: Mapping[str, Mapping[str, Any]], models: Mapping[str, Measured]
) -> Section:
    columns = [say("Trials"), *(capital(term(kind)) for kind in _KINDS)]
    about = say(
        "A missing answer is never a pass. Empty, blocked, failed and unscored trials are in no denominator, "
        "and are counted beside each rate. A truncated reply ran into the token limit, and is read as far as "
        "it got."
    )
    rows = [_row(model, each.results) for model, each in models.items()]
    blocks: list[Block] = [Text(about), Table(say("Outcomes by model"), [say("Model"), *columns], rows)]
    for model, measured in models.items():
        groups = list(split(measured.results, lambda result: result.trial.prompt.group).items())
        if len(groups) > 1:
            rows = [_row(measured.title(group), some) for group, some in groups[:_GROUPS_SHOWN]]
            title = say("Outcomes by group: {model}", model=model)
            blocks.append(Table(title, [say("Group"), *columns], rows, folded=True))
    reasons = [
        [model, restated(reason), f"{number:,}"]
        for model, counted in outcomes.items()
        for reason, number in counted["unscored_reasons"].items()
    ]
    if reasons:
        columns = [say("Model"), say("Reason"), say("Replies")]
        blocks.append(Table(say("Why replies went unscored"), columns, reasons, folded=True))
    return Section(say("What is missing"), blocks)


def _row(name: str, results: Sequence[Result]) -> list[str | Cell]:
    kinds = _by_kind(results)
    return [name, *map(count_cell, (results, *(kinds.get(kind, []) for kind in _KINDS)))]
