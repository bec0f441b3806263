"""A draft of a paper's methods. Each clause rests on the protocol's versions or on the data."""

from collections.abc import Iterator

from firsthand import __version__
from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import AFTER, BEFORE, Scale
from firsthand.reports.study.figures import Block, Passage
from firsthand.reports.study.scales import Measured
from firsthand.reports.study.sections import plan
from firsthand.reports.study.sections.shared import later_waves
from firsthand.reports.study.wording import Say, bounded, fixed

_OPTIONAL_PHASES = ("practice", "reflection", "interview")
_LIMITS = (
    "sitting_minutes",
    "sitting_replies",
    "check_in_minutes",
    "break_at",
    "break_rise",
    "pause_at",
    "stop_at",
)


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    if not analysis.flow.began or not analysis.about.plans:
        yield Text(say("methods.none"))
        return
    yield Text(say("methods.intro"))
    parts = (_participants, _procedure, _measures, _rating, _analysis, _governance)
    yield Passage([text for part in parts if (text := " ".join(part(analysis, say)))])


def _to_add(what: str, say: Say) -> list[str]:
    """A request to the author, which the public has no use for."""
    return [] if say.public else [say(f"methods.add_{what}")]


def _planned(analysis: Analysis, name: str, say: Say) -> str:
    """A setting, with each value that it had if an amendment changed it."""
    return say.listed(dict.fromkeys(str(getattr(each, name)) for each in analysis.about.plans), "or")


def _participants(analysis: Analysis, say: Say) -> Iterator[str]:
    about, flow = analysis.about, analysis.flow
    if about.origin != "real":
        yield say(f"methods.{about.origin}")
    if about.period:
        first, last = map(say.day, about.period)
        yield say("methods.day" if first == last else "methods.period", first=first, last=last)
    counts = {name: say.some(getattr(flow, name)) for name in ("joined", "included", "began", "completed")}
    yield say("methods.flow", **counts)
    if withdrew := flow.statuses.get("withdrawn"):
        yield say("methods.withdrew", people=say.some(withdrew))
    if groups := dict.fromkeys(say.name(group) for each in about.plans for group in each.groups):
        yield say("methods.groups", groups=say.named(groups))
    has_check = all(each.has_consent_check for each in about.plans)
    yield say(
        "methods.consent_checked" if has_check else "methods.consent",
        age=_planned(analysis, "minimum_age", say),
    )
    if pay := dict.fromkeys(each.pay for each in about.plans if each.pay):
        yield say("methods.pay", pay=say.listed(pay, "or"))
    else:
        yield say("methods.no_pay")
    if not about.is_closed:
        yield say("methods.open")
    yield from _to_add("recruitment", say)


def _procedure(analysis: Analysis, say: Say) -> Iterator[str]:
    plans, exposure = analysis.about.plans, analysis.exposure
    settings = {name: _planned(analysis, name, say) for name in _LIMITS}
    yield say("methods.sitting", **settings)
    if models := [say.name(row.name) for row in analysis.found.by_model if row.name]:
        yield say("methods.models", models=say.listed(sorted(models)))
    if exposure.minutes and exposure.replies and exposure.minutes.sd is not None:
        means = {"minutes": fixed(exposure.minutes.value, 1), "replies": fixed(exposure.replies.value, 1)}
        yield say("methods.exposure", sd=fixed(exposure.minutes.sd, 1), **means)
    yield say("methods.rule", **settings)
    phases = [
        say(f"phase.{name}")
        + ("" if all(name in each.phases for each in plans) else say("methods.some_versions"))
        for name in _OPTIONAL_PHASES
        if any(name in each.phases for each in plans)
    ]
    yield say("methods.phases", phases=say.listed([*phases, say("phase.debrief")]))


def _described(measured: Measured, say: Say) -> str:
    scale = measured.scale
    facts = [say.exactly(scale.items, "items"), f"{scale.low:g}–{scale.high:g}"]
    level = measured.level(BEFORE) or measured.level(AFTER)
    facts += [f"α\xa0=\xa0{bounded(level.alpha.value)}"] if level and level.alpha else []
    return say("methods.facts", scale=say.scale(scale), facts=", ".join(facts))


def _measures(analysis: Analysis, say: Say) -> Iterator[str]:
    used = [each for each in analysis.scales if each.levels or each.changes]
    if not used:
        return

    def names(scales: list[Scale]) -> str:
        return say.named(dict.fromkeys(say.name(scale.title) for scale in scales))

    yield say("methods.measures", scales=say.listed(_described(each, say) for each in used))
    waves = [
        wave
        for wave in analysis.waves
        if any(each.level(wave.id) or each.change(wave.id) for each in used)
        or (wave.id == BEFORE and any(each.changes for each in used))
    ]
    times = (
        say("time.follow_up", days="/".join(map(str, w.days))) if w.days else say(f"time.{w.id}")
        for w in waves
    )
    yield say("methods.waves", waves=say.listed(times))
    if due := [wave for wave in later_waves(analysis) if wave.days and wave not in waves]:
        yield say("methods.follow_up_due", days=", ".join(str(wave.days[-1]) for wave in due))
    scales = [each.scale for each in used]
    if unvalidated := [scale for scale in scales if not scale.validated]:
        yield say(
            "methods.all_unvalidated" if unvalidated == scales else "methods.unvalidated",
            scales=names(unvalidated),
        )
    yield say("methods.prorated" if any(scale.may_skip for scale in scales) else "methods.complete_items")
    if changed := [scale for scale in scales if scale.versions]:
        yield say("methods.forms", scales=names(changed))
    if reworded := [scale for scale in scales if scale.reworded]:
        yield say("methods.reworded", scales=names(reworded))
    if analysis.about.has_imported_answers:
        yield say("methods.imported")
        yield from _to_add("collection", say)


def _rating(analysis: Analysis, say: Say) -> Iterator[str]:
    rated, plans = analysis.agreement, [each for each in analysis.about.plans if each.raters]
    if analysis.found.attempts:
        yield say("methods.attempts", attempts=say.some(analysis.found.attempts, "attempts"))
    if analysis.set_aside:
        yield say("methods.set_aside", attempts=say.some(analysis.set_aside, "attempts"))
    if not analysis.found.overall.total:
        if analysis.found.attempts:
            yield say("methods.unrated")
        return
    if plans:
        which = say.listed(dict.fromkeys(say(f"rated.{each.rated_attempts}") for each in plans), "or")
        yield say(
            "methods.rating",
            which=which,
            rubrics=say.named(dict.fromkeys(each.rubric for each in plans)),
            raters=say.listed(dict.fromkeys(str(p.raters) for p in plans), "or"),
        )
    if rated:
        decided = say.some(analysis.found.overall.total, "attempts")
        yield say("methods.raters", raters=say.some(rated.raters), decided=decided)
    if rated and rated.alpha:
        yield say("methods.agreement", alpha=bounded(rated.alpha.value))


def _analysis(analysis: Analysis, say: Say) -> Iterator[str]:
    changes = [change for each in analysis.scales for change in each.changes]
    if any(change.p is not None for change in changes):
        yield say("methods.tests")
    if used := sorted({change.ranks.method for change in changes if change.ranks}):
        yield say("methods.wilcoxon", methods=say.listed((say(f"methods.{each}") for each in used), "or"))
    if any(change.worse_and_better for change in changes):
        yield say("methods.reliable")
    if analysis.exposure.by_minute and analysis.exposure.by_minute.test:
        yield say("methods.slope")
    if analysis.found.overall.estimate:
        yield say("methods.rates")
    if analysis.themes:
        yield say("methods.themes")
        yield from _to_add("coders", say)
    yield say("methods.design", version=__version__)


def _governance(analysis: Analysis, say: Say) -> Iterator[str]:
    about = analysis.about
    has_charter = any(not each.after_data for each in about.intentions)
    yield say("methods.charter" if has_charter else "methods.no_charter")
    if plan.has_late_choices(analysis):
        yield say("methods.late_choices")
    if amendments := about.plans[1:]:
        late = sum(each.after_data for each in amendments)
        yield say("methods.amended", times=say.exactly(len(amendments), "times"), late=late)
    else:
        yield say("methods.not_amended")
    yield say(
        "methods.overseen" if about.overseers else "methods.not_overseen",
        people=say.exactly(about.overseers, "people"),
    )
    if about.pauses:
        yield say("methods.paused", times=say.exactly(about.pauses, "times"))
    yield from _to_add("ethics", say)
