"""The result in sentences, and what it must not be taken for."""

from collections.abc import Iterator

from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import STOPPED_EARLY
from firsthand.reports.study.figures import Block
from firsthand.reports.study.scales import Change
from firsthand.reports.study.sections import care, findings, plan, wellbeing
from firsthand.reports.study.sections.shared import clear_changes, later_waves
from firsthand.reports.study.wording import Say, limits, signed

_SMALL_STUDY = 30


def sentences(analysis: Analysis, say: Say) -> Iterator[str]:
    flow = analysis.flow
    if not flow.began:
        yield say("result.nobody_sat" if flow.joined else "result.nobody", joined=say.some(flow.joined))
        return
    took_part = [say("result.took_part", began=say.some(flow.began), completed=say.some(flow.completed))]
    if not say.public and (early := sum(flow.statuses.get(status, 0) for status in STOPPED_EARLY)):
        took_part.append(say("result.stopped", stopped=say.some(early)))
    yield " ".join([*took_part, findings.headline(analysis, say)])
    yield " ".join(_changes(analysis, say))
    if balance := wellbeing.balance_sentence(analysis, say):
        yield balance
    if later := " ".join(filter(None, (care.slope_sentence(analysis, say), _follow_up(analysis, say)))):
        yield later


def _with_figures(changes: list[Change], say: Say) -> str:
    return say.listed(
        say(
            "result.change", scale=say.scale(each.scale), mean=signed(each.mean), limits=limits(each.interval)
        )
        for each in changes
        if each.interval
    )


def _changes(analysis: Analysis, say: Say) -> Iterator[str]:
    tested = [each for each in analysis.changes() if each.p is not None]
    if not tested:
        yield say("result.untested")
        return
    moved = [each for each in tested if each.is_clear and not each.toward_better]
    kinds = {"worse": clear_changes(analysis, -1), "better": clear_changes(analysis, 1), "moved": moved}
    for kind, changes in kinds.items():
        if changes:
            yield say(f"result.{kind}", changes=_with_figures(changes, say))
    if unclear := [say.scale(each.scale) for each in tested if not each.is_clear]:
        yield say("result.unclear", scales=say.listed(unclear))


def _follow_up(analysis: Analysis, say: Say) -> str:
    planned = [wave for wave in later_waves(analysis) if wave.days]
    tested = [wave for wave in planned if any(each.p is not None for each in analysis.changes(wave.id))]
    if not tested:
        return say("result.no_follow_up") if planned else ""
    last = tested[-1]
    clear = [each for each in analysis.changes(last.id) if each.is_clear]
    return say(
        "result.follow_up" if clear else "result.follow_up_unclear",
        days="/".join(map(str, last.days)),
        people=say.some(analysis.flow.answered[last.id]),
        changes=_with_figures(clear, say),
    )


def warnings(analysis: Analysis, say: Say) -> Iterator[str]:
    yield say("result.limits")
    if not analysis.about.is_closed:
        yield say("result.still_open")
    if plan.has_late_choices(analysis):
        yield say("result.late_choices")
    if say.public:
        yield say("result.rounded")


def cautions(analysis: Analysis, say: Say) -> Iterator[Block]:
    keys = ["cause", "missing", "prevalence", "mean"]
    if any(not each.scale.validated for each in analysis.scales):
        keys.append("unvalidated")
    if analysis.flow.began < _SMALL_STUDY:
        keys.append("small")
    for key in (*keys, "safeguards", "withdrawal"):
        yield Text(say(f"cautions.{key}"), caution=True)
    if say.language == "ko":
        yield Text(say("cautions.translation"), caution=True)
