"""The result in sentences, and what it must not be taken for."""

from collections.abc import Iterator

from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import AFTER, STOPPED_EARLY
from firsthand.reports.study.figures import Block
from firsthand.reports.study.scales import Change
from firsthand.reports.study.sections import care, findings, plan, wellbeing
from firsthand.reports.study.sections.shared import later_waves
from firsthand.reports.study.wording import Say, signed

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
    return say("result.change", scale=say.scale(scale), mean=signed(change.mean), **ends)


def _changes(analysis: Analysis, say: Say) -> Iterator[str]:
    tested = [each for each in analysis.changes() if each.p is not None]
    if not tested:
        yield say("result.untested")
    for kind, changes in _clear(analysis, AFTER).items():
        yield say(f"result.{kind}", changes=say.listed(_in_points(each, say) for each in changes))
    if unclear := [say.scale(each.scale) for each in tested if not each.is_clear]:
        yield say("result.unclear", scales=say.named(unclear))


def _follow_up(analysis: Analysis, say: Say) -> str:
    planned = [wave for wave in later_waves(analysis) if wave.days]
    tested = [wave for wave in planned if any(each.p is not None for each in analysis.changes(wave.id))]
    if not tested:
        return say("result.no_follow_up") if planned else ""
    last = tested[-1]
    clauses = [
        say(f"result.later_{kind}", scales=say.named(say.scale(each.scale) for each in changes))
        for kind, changes in _clear(analysis, last.id).items()
    ]
    return say(
        "result.follow_up" if clauses else "result.follow_up_unclear",
        days="/".join(map(str, last.days)),
        people=say.some(analysis.flow.answered[last.id]),
        changes=say("result.between").join(clauses),
    )


def warnings(analysis: Analysis, say: Say) -> Iterator[str]:
    yield say("result.limits")
    if not analysis.about.is_closed:
        yield say("result.still_open")
    if analysis.found.overall.total and any(each.rated_attempts != "all" for each in analysis.about.plans):
        yield say("attempts.flagged")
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
