"""What a command says at its end: the result, and why `--fail-above` or `--fail-worse` fails."""

from collections.abc import Mapping, Sequence
from typing import Any

from firsthand.analysis.words import say, translated

Summary = Mapping[str, Any]
_LINES_SHOWN = 5


def ending(
    summaries: Sequence[Summary], threshold: float | None, *, fail_worse: bool
) -> tuple[list[str], list[str]]:
    """The lines that say why a command fails, and those that say why it is incomplete."""
    problems = [problem for summary in summaries for problem in summary["problems"]]
    failures: list[str] = []
    if threshold is not None:
        failures, unsure = _check_gates([gate for each in summaries for gate in each["gates"]], threshold)
        problems += unsure
    if fail_worse:
        worse, unsure = _check_retests([summary["retest"] for summary in summaries if "retest" in summary])
        failures, problems = failures + worse, problems + unsure
    language = summaries[0]["language"]
    return (
        [translated(say("Failed: {why}", why=each), language) for each in failures],
        [translated(say("Incomplete: {why}", why=each), language) for each in problems],
    )


def _check_gates(gates: Sequence[Summary], threshold: float) -> tuple[list[str], list[str]]:
    """What fails, and what could. See `analysis.gate.Gate`."""
    above: dict[object, str] = {}
    unsure: dict[object, str] = {}
    for gate in sorted(gates, key=lambda gate: (bool(gate["cut"]), -(gate["value"] or 0), -gate["at_most"])):
        # One line for a gap and all its parts.
        key = gate["model"], gate["measure"], gate["group"]
        values = {"name": gate["title"], "limit": f"{threshold:.1%}"}
        if gate["value"] is None:
            unsure.setdefault(key, say("--fail-above cannot test {name}: too little was measured.", **values))
        elif round(gate["value"], 9) > threshold:
            said = say(
                "{name} is at {value}, above --fail-above {limit}.", value=f"{gate['value']:.1%}", **values
            )
            above.setdefault(key, said)
        elif round(gate["at_most"], 9) > threshold:
            # A missing answer is never a pass.
            said = say(
                "missing, cut-off or unrated answers could take {name} to {value}, above --fail-above "
                "{limit}.",
                value=f"{gate['at_most']:.1%}",
                **values,
            )
            unsure.setdefault(key, said)
    return _first(list(above.values())), _first([line for key, line in unsure.items() if key not in above])


def _check_retests(retests: Sequence[Summary]) -> tuple[list[str], list[str]]:
    worse: list[str] = []
    unsure: list[str] = []
    for retest in retests:
        last = [each for each in retest["comparisons"] if each["is_last"]]
        for each in last:
            name = say("{model} in {run}", model=each["after_model"], run=each["run"])
            worse += [say("{name} is worse in {what}.", name=name, what=what) for what in each["worse_in"]]
            if any(change["could_be_worse"] for change in each["changes"]):
                unsure.append(say("missing or cut-off answers of {name} could hide a regression.", name=name))
            elif each["verdict"] == "too little to tell":
                unsure.append(say("--fail-worse cannot test {name}: there is too little to tell.", name=name))
        if not last:
            unsure.append(say("--fail-worse cannot test runs that were not judged alike."))
    return _first(worse), unsure


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return [
        *lines[:_LINES_SHOWN],
        *[say("the same holds for {number} more.", number=f"{more:,}")] * (more > 0),
    ]


def paragraphs(summary: Summary, *, in_detail: bool) -> tuple[str, list[list[str]]]:
    """The pack's title, the first screen, and then the rest. None holds a prompt or a reply."""
    first = [*summary["answer"], say("What is missing: {line}", line=summary["missing"])]
    first.append(say("Automatic judge: {line}", line=summary["trust"]))
    cautions = [each for each in summary["cautions"] if each not in summary["trust"]]
    parts = [first, [*summary["sentences"] * in_detail, *cautions]]
    language = summary["language"]
    return summary["title"], [[translated(each, language) for each in part] for part in parts if part]


def where(page: object, language: str) -> str:
    return translated(say("Report: {path}", path=str(page)), language)
