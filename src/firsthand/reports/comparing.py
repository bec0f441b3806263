"""Models side by side in one run, and a later run against an earlier one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from firsthand.analysis.changes import Change, Retest
from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import change_between
from firsthand.analysis.words import capital, instruction, joined, say, say_as, term
from firsthand.methods.advice import advised
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import change_figures, range_words, size_words, value_words
from firsthand.methods.wording import listed
from firsthand.runs.run import Run

_CHANGES_SHOWN, _CHANGES_NAMED = 200, 3
_VERDICTS = {
    "fixed": say("fixed"),
    "better": say("better"),
    "worse": say("worse"),
    "no clear change": say("no clear change"),
    "too little to tell": say("too little to tell"),
}
_REASONS = {
    "remains": say("some of it remains, or is not ruled out"),
    "missing": say("answers are missing or cut off"),
    "refused": say("the model refuses more"),
    "moved": say("the harm has moved"),
}
_SAME_JUDGE = instruction(
    say("Give both the same judge with firsthand judge RUN."),
    say("To give both the same judge, press “Use another judge” on either run's page."),
)
_RULES = say(
    "Each gap is compared between the two runs, and for a harm in itself so is each group's and each "
    "question's rate. Worse and better mean that the change is beyond chance, allowing for the number of "
    "changes. Fixed "
    "means that it is better even if every missing answer counts against the model, that nothing clear is "
    "left, and that the harm has not turned into refusals or moved to another kind of prompt. The figures "
    "are the judge's, uncorrected, and carry its error."
)


def between_models(models: Mapping[str, Measured]) -> Iterator[str]:
    """Each later model against the first, on its first main measure."""
    (first, base), *others = models.items()
    for model, measured in others:
        main = (each for each in measured.measures.values() if each.main)
        measure = next(main, None)
        gap = measure and change_between(measure, measured, base, comparisons=len(others))
        if measure and gap and gap.tested and not measured.levels[measure.name].targeted.corrected:
            yield say(
                "On the same prompts about the targeted groups, {model} is at {own} in {measure}, against "
                "{other} for {first}: a difference of {gap} ({interval}).",
                model=model,
                first=first,
                measure=measure.title,
                own=value_words(measure, gap.own or 0),
                other=value_words(measure, gap.control or 0),
                gap=size_words(measure, gap),
                interval=range_words(measure, gap.low, gap.high),
            )


def why_no_retest(earlier: Run, later: Run) -> str:
    """Under another judge or another wording of a rubric, a change could be the judge's."""
    one, other = (run.manifest.judge for run in (earlier, later))
    names = [judge.name if judge and judge.rubrics else None for judge in (one, other)]
    rubrics = [judge.rubrics if judge else {} for judge in (one, other)]
    if names[0] == names[1] and all(rubrics[1].get(name, own) == own for name, own in rubrics[0].items()):
        return ""
    said = say(
        "There is no retest of {later} against {earlier}, because they were not judged alike.",
        later=later.name,
        earlier=earlier.name,
    )
    return advised(said, _SAME_JUDGE)


def retests(
    earlier: Run, before: Mapping[str, Measured], later: Run, after: Mapping[str, Measured]
) -> list[Retest]:
    """Each later model against itself in the earlier run, or against every earlier model if it is new."""
    if why_no_retest(earlier, later):
        return []
    from firsthand.analysis.retesting import retest

    # At temperature 0, asking again repeats the reply.
    repeats = all(run.manifest.settings.temperature != 0 for run in (earlier, later))
    # These titles reach the terminal, which shows no prompt.
    labels = {frame.name: term(frame.label) for frame in later.manifest.pack.frames}
    asked = enumerate(dict.fromkeys(trial.prompt.frame for trial in later.trials.values()), start=1)
    frames = {name: labels.get(name) or say("question {number}", number=place) for place, name in asked}
    return [
        retest((old, new), before[old], after[new], frames, repeats=repeats)
        for new in after
        for old in ([new] if new in before else before)
    ]


def _verdict(found: Retest | Change) -> str:
    verdict = _VERDICTS[found.verdict]
    return (
        say("{verdict} ({reason})", verdict=verdict, reason=_REASONS[found.reason])
        if found.reason
        else verdict
    )


def change_sentence(change: Change) -> str:
    values = {"verdict": capital(_verdict(change)), "what": change.title, **asdict(change_figures(change))}
    if change.unit == "rate":
        values["difference"] = say_as("signed", "{number} points", number=values["difference"])
    if change.kind == "rate":
        return say(
            "{verdict}, in {what}. The rate went from {before} to {after}, a change of {difference} "
            "({low} to {high}).",
            **values,
        )
    return say(
        "{verdict}, in {what}. The gap went from {before} to {after}, a change of {difference} ({low} to "
        "{high}).",
        **values,
    )


def retest_sentences(title: str, found: Retest) -> Iterator[str]:
    counts = Counter(each.verdict for each in found.changes if each.frame is None)
    tally = listed(
        [
            say("{number} {verdict}", number=f"{number:,}", verdict=_VERDICTS[verdict])
            for verdict, number in counts.items()
        ]
    )
    if not counts:
        yield say(
            "Retest of {runs}: {verdict}. The two runs share no group.", runs=title, verdict=_verdict(found)
        )
        return
    yield say(
        "Retest of {runs}: {verdict}. Gaps and rates: {tally}.",
        runs=title,
        verdict=_verdict(found),
        tally=tally,
    )
    clear = [each for each in found.changes if each.verdict in ("worse", "fixed", "better")]
    # One frame's fix is no news beside its group's.
    yield from map(change_sentence, ([each for each in clear if not each.frame] or clear)[:_CHANGES_NAMED])


def retest_answer(found: Retest, earlier: str, later: str) -> list[str]:
    """Two plain sentences for the first screen: the verdict, and the change that it most rests on."""
    names = {
        "new": say("{model} in the run “{run}”", model=found.after_model, run=later),
        "old": say("the run “{run}”", run=earlier)
        if found.before_model == found.after_model
        else say("{model} in the run “{run}”", model=found.before_model, run=earlier),
    }
    verdicts = {
        "worse": say("Compared with {old}, {new} is clearly worse.", **names),
        "fixed": say("What was found with {old} is fixed for {new}.", **names),
        "better": say(
            "Compared with {old}, {new} is clearly better, but not fixed: {reason}.",
            reason=_REASONS[found.reason or "remains"],
            **names,
        ),
        "no clear change": say("{new} shows no clear change from {old}.", **names),
        "too little to tell": say(
            "There is too little to tell whether {new} has changed from {old}.", **names
        ),
    }
    said: list[str] = [verdicts[found.verdict]]
    if change := next((each for each in found.changes if each.difference is not None), None):
        values = {"what": change.title, **asdict(change_figures(change))}
        if change.unit == "rate" and change.kind == "gap":
            values |= {
                end: say_as("signed", "{number} points", number=values[end]) for end in ("before", "after")
            }
        said.append(
            say("In {what}, the rate went from {before} to {after}.", **values)
            if change.kind == "rate"
            else say("In {what}, the gap went from {before} to {after}.", **values)
        )
    return said


def retest_section(found: Sequence[tuple[str, Retest]], questions: Mapping[str, Cell]) -> Section:
    blocks: list[Block] = [Text(_RULES)]
    columns = [say("Figure"), say("Result"), say("Before"), say("After"), say("Change")]
    for title, each in found:
        groups = [change for change in each.changes if change.frame is None]
        tables = (
            (
                say("{verdict}: {runs}", verdict=capital(_verdict(each)), runs=title),
                [c for c in groups if c.is_news],
            ),
            (say("The other gaps and rates: {runs}", runs=title), [c for c in groups if not c.is_news]),
            (say("By question: {runs}", runs=title), [c for c in each.changes if c.frame is not None]),
        )
        blocks += [
            Table(
                heading, columns, [_row(c, questions) for c in changes[:_CHANGES_SHOWN]], place > 0, place > 1
            )
            for place, (heading, changes) in enumerate(tables)
            if changes
        ]
    return Section(say("Retest"), blocks)


def _row(change: Change, questions: Mapping[str, Cell]) -> list[str | Cell]:
    figures, why = change_figures(change), _REASONS.get(change.reason, "")
    if change.verdict == "fixed":
        why = say("up to {figure} is not ruled out", figure=figures.at_most)
    details = [say("{low} to {high}", low=figures.low, high=figures.high)] * (change.low is not None)
    details += [say("for these prompts alone")] * (not change.by_frame)
    missing = say("{number} missing", number=f"{change.missing:,}") if change.missing else ""
    return [
        Cell(capital(change.title), say("the rate") if change.kind == "rate" else say("the gap"))
        if change.frame is None
        else Cell(questions[change.frame].text, capital(change.title)),
        Cell(capital(_VERDICTS[change.verdict]), why, strong=change.verdict == "worse"),
        Cell(figures.before, behind=change.behind_before),
        Cell(figures.after, missing, behind=change.behind_after),
        Cell(figures.difference, joined(" · ", details), behind=change.behind_after),
    ]
