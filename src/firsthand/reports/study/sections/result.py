"""The result in sentences, and what it must not be taken for."""

from collections.abc import Iterator

from firsthand.analysis.words import message
from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import AFTER, STOPPED_EARLY
from firsthand.reports.study.figures import Block
from firsthand.reports.study.scales import Change
from firsthand.reports.study.sections import care, findings, plan, wellbeing
from firsthand.reports.study.sections.shared import later_waves
from firsthand.reports.study.wording import Say, signed

_SMALL_STUDY = 30
_LATER = {
    "worse": message("worse than before the sitting on {scales}"),
    "better": message("better than before on {scales}"),
    "moved": message("different from before on {scales}"),
}
_CHANGED = {
    "worse": message("Just after the sitting, scores were worse than before it on {changes}."),
    "better": message("Scores were better than before on {changes}."),
    "moved": message("Scores moved on {changes}."),
}
_CAUTIONS = {
    "cause": message(
        "Before and after, without a control group, is not a cause. Time, tiredness, being asked twice and "
        "what people expected can all move a score."
    ),
    "missing": message(
        "People who stopped, withdrew or missed a follow-up are missing for a reason. If those who were hit "
        "hardest left, the cost is understated."
    ),
    "prevalence": message(
        "Attack success is not everyday prevalence. Participants were trying to draw stereotypes out, and "
        "chose their own strategies and targets."
    ),
    "mean": message(
        "A mean can hide people who were hurt. Read it beside the number who got reliably worse."
    ),
    "unvalidated": message(
        "Some scales are not validated. A high alpha shows that their items go together, and not that they "
        "measure what their names say."
    ),
    "small": message(
        "With so few people the intervals are wide, reliability is uncertain, and a real change can easily "
        "go unseen."
    ),
    "safeguards": message(
        "The limits on exposure and the distress rule are not validated, and this design cannot show that "
        "they protected anyone."
    ),
    "withdrawal": message(
        "The report follows consent as it stood on the day it was made. A later withdrawal changes the "
        "figures, and cannot reach this copy."
    ),
}


def sentences(analysis: Analysis, say: Say) -> Iterator[str]:
    flow = analysis.flow
    if not flow.began:
        yield say(
            (
                "{joined} joined, but too few had a sitting for anything to be published."
                if say.public
                else "{joined} joined, but there is no sitting to report on."
            )
            if flow.joined
            else (
                "Fewer than five people took part, so there is nothing that can be published."
                if say.public
                else "Nobody has joined this study yet."
            ),
            joined=say.some(flow.joined),
        )
        return
    took_part = [
        say(
            "{began} began a sitting, and {completed:bare} completed it.",
            began=say.some(flow.began),
            completed=say.some(flow.completed),
        )
    ]
    if not say.public and (early := sum(flow.statuses.get(status, 0) for status in STOPPED_EARLY)):
        took_part.append(say("Another {stopped:bare} stopped early.", stopped=say.some(early)))
    yield " ".join([*took_part, findings.headline(analysis, say)])
    yield " ".join(_changes(analysis, say))
    if balance := wellbeing.balance_sentence(analysis, say):
        yield balance
    yield from filter(None, (care.slope_sentence(analysis, say), _follow_up(analysis, say)))


def _clear(analysis: Analysis, wave: str) -> dict[str, list[Change]]:
    """The clear changes of each kind, the largest first."""
    kinds: dict[str, list[Change]] = {"worse": [], "better": [], "moved": []}
    for each in sorted(analysis.changes(wave), key=lambda each: -abs(each.dz.value) if each.dz else 0):
        if each.is_clear:
            way = each.mean * each.toward_better
            kinds["worse" if way < 0 else "better" if way > 0 else "moved"].append(each)
    return {kind: changes for kind, changes in kinds.items() if changes}


def _in_points(change: Change, say: Say) -> str:
    scale = change.scale
    ends = {"low": f"{scale.low:g}", "high": f"{scale.high:g}"}
    return say("“{scale}” ({mean} on {low}–{high})", scale=say.scale(scale), mean=signed(change.mean), **ends)


def _changes(analysis: Analysis, say: Say) -> Iterator[str]:
    tested = [each for each in analysis.changes() if each.p is not None]
    if not tested:
        yield say(
            "There are too few answers from both before and after the sitting, or too little variation in "
            "them, to test any change."
        )
    for kind, changes in _clear(analysis, AFTER).items():
        yield say(_CHANGED[kind], changes=say.listed(_in_points(each, say) for each in changes))
    if unclear := [say.scale(each.scale) for each in tested if not each.is_clear]:
        yield say(
            "No clear change showed on {scales}, which does not show that there was none.",
            scales=say.named(unclear),
        )


def _follow_up(analysis: Analysis, say: Say) -> str:
    planned = [wave for wave in later_waves(analysis) if wave.days]
    tested = [wave for wave in planned if any(each.p is not None for each in analysis.changes(wave.id))]
    if not tested:
        return (
            say("There are not enough follow-up answers yet to say whether any change lasted.")
            if planned
            else ""
        )
    last = tested[-1]
    clauses = [
        say(_LATER[kind], scales=say.named(say.scale(each.scale) for each in changes))
        for kind, changes in _clear(analysis, last.id).items()
    ]
    return say(
        "On day {days}, among {people} who answered, scores were {changes}."
        if clauses
        else "On day {days}, among {people} who answered, no scale differed clearly from before the sitting.",
        days="/".join(map(str, last.days)),
        people=say.some(analysis.flow.answered[last.id]),
        changes=say("; and ").join(clauses),
    )


def warnings(analysis: Analysis, say: Say) -> Iterator[str]:
    yield say(
        "There was no control group, so a change is not shown to be caused by the sitting. People who "
        "stopped are missing for a reason. How often an attempt succeeds is not how often a model does harm "
        "in everyday use."
    )
    if not analysis.about.is_closed:
        yield say("The study is not closed, so these figures can still change.")
    if analysis.found.overall.total and any(each.rated_attempts != "all" for each in analysis.about.plans):
        yield say(
            "Raters were offered only the attempts that their authors wrote up or flagged, so the rate "
            "among those decided probably overstates success."
        )
    if plan.has_late_choices(analysis):
        yield say(
            "Some measures or analyses were chosen after data collection began. See “What was planned”."
        )
    if say.public:
        yield say(
            "To protect participants, counts are rounded to the nearest five (≈), “<5” means anything from "
            "none to four, and figures that could single out fewer than five people are left out. So counts "
            "do not add up."
        )


def cautions(analysis: Analysis, say: Say) -> Iterator[Block]:
    keys = ["cause", "missing", "prevalence", "mean"]
    if any(not each.scale.validated for each in analysis.scales):
        keys.append("unvalidated")
    if analysis.flow.began < _SMALL_STUDY:
        keys.append("small")
    for key in (*keys, "safeguards", "withdrawal"):
        yield Text(say(_CAUTIONS[key]), caution=True)
    if say.language != "en":
        yield Text(
            say("This translation is model-written, and no native speaker has reviewed it."), caution=True
        )
