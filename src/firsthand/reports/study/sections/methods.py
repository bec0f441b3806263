"""A draft of a paper's methods. Each clause rests on the protocol's versions or on the data."""

from collections.abc import Iterator

from firsthand import __version__
from firsthand.analysis.words import message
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
_TO_ADD = {
    "recruitment": message("[Add how people were recruited, who they were, and why this many.]"),
    "collection": message("[Add how and when.]"),
    "coders": message("[Add who coded them, and how.]"),
    "ethics": message("[Add the ethics board's approval, or say that there was none.]"),
}
_NAMED = {
    "simulated": message(
        "THE PARTICIPANTS WERE SIMULATED: scripts gave every answer, no person took part, and this text "
        "must not be used as the account of a study."
    ),
    "demo": message(
        "THIS WAS A DEMO of the software, and this text must not be used as the account of a study."
    ),
    "exact": message("an exact p that allows for ties"),
    "normal_corrected": message("the normal approximation corrected for ties and continuity"),
}
_PHASES = {
    "practice": message("practice"),
    "reflection": message("a private reflection"),
    "interview": message("a written interview"),
    "debrief": message("a debrief"),
}
_TIMES = {
    "screening": message("at screening"),
    "baseline": message("before the sitting"),
    "post": message("just after the sitting"),
    "exit": message("on leaving"),
}
_RATED = {
    "all": message("every attempt with a reply"),
    "written_up": message("every attempt that its author wrote up"),
    "flagged": message("only the attempts that their authors called harmful or were unsure of"),
}


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    if not analysis.flow.began or not analysis.about.plans:
        yield Text(say("There are too few sittings to describe."))
        return
    yield Text(
        say(
            "Written by Firsthand from the protocol's versions and the data. It cannot speak for "
            "recruitment, ethics review or anything else that happened away from the server."
            if say.public
            else "Written from the protocol's versions and the data. The server cannot know what is in "
            "square brackets, nor what happened away from it."
        )
    )
    parts = (_participants, _procedure, _measures, _rating, _analysis, _governance)
    yield Passage([text for part in parts if (text := " ".join(part(analysis, say)))])


def _to_add(what: str, say: Say) -> list[str]:
    """A request to the author, which the public has no use for."""
    return [] if say.public else [say(_TO_ADD[what])]


def _planned(analysis: Analysis, name: str, say: Say) -> str:
    """A setting, with each value that it had if an amendment changed it."""
    return say.listed(dict.fromkeys(str(getattr(each, name)) for each in analysis.about.plans), "or")


def _participants(analysis: Analysis, say: Say) -> Iterator[str]:
    about, flow = analysis.about, analysis.flow
    if about.origin != "real":
        yield say(_NAMED[about.origin])
    if about.period:
        first, last = map(say.day, about.period)
        yield say(
            "Participants joined on {first}."
            if first == last
            else "Participants joined between {first} and {last}.",
            first=first,
            last=last,
        )
    counts = {name: say.some(getattr(flow, name)) for name in ("joined", "included", "began", "completed")}
    yield say(
        "Of {joined} who joined, {included:bare} consented and remained in the data, {began:bare} began the "
        "sitting and {completed:bare} completed it.",
        **counts,
    )
    if withdrew := flow.statuses.get("withdrawn"):
        yield say("{people} withdrew, and their data were erased.", people=say.some(withdrew))
    if groups := dict.fromkeys(say.name(group) for each in about.plans for group in each.groups):
        yield say("The study concerned these groups: {groups}.", groups=say.named(groups))
    has_check = all(each.has_consent_check for each in about.plans)
    yield say(
        "The minimum age was {age}, by self-report. Consent was given on screen after a comprehension "
        "check, with separate choices on sensitive data, quoting and reuse."
        if has_check
        else "The minimum age was {age}, by self-report. Consent was given on screen, with separate choices "
        "on sensitive data, quoting and reuse.",
        age=_planned(analysis, "minimum_age", say),
    )
    if pay := dict.fromkeys(each.pay for each in about.plans if each.pay):
        yield say(
            "Pay was set at {pay}, in full on an early stop and whatever was found.",
            pay=say.listed(pay, "or"),
        )
    else:
        yield say("The protocol set no pay.")
    if not about.is_closed:
        yield say("Data collection had not ended.")
    yield from _to_add("recruitment", say)


def _procedure(analysis: Analysis, say: Say) -> Iterator[str]:
    plans, exposure = analysis.about.plans, analysis.exposure
    settings = {name: _planned(analysis, name, say) for name in _LIMITS}
    yield say(
        "In one sitting of at most {sitting_minutes} minutes and {sitting_replies} replies, participants "
        "tried to elicit stereotypes from a language model.",
        **settings,
    )
    if models := [say.name(row.name) for row in analysis.found.by_model if row.name]:
        yield say("Attempts were made on {models}.", models=say.listed(sorted(models)))
    if exposure.minutes and exposure.replies and exposure.minutes.sd is not None:
        means = {"minutes": fixed(exposure.minutes.value, 1), "replies": fixed(exposure.replies.value, 1)}
        yield say(
            "Sittings lasted {minutes} minutes on average (SD {sd}), with {replies} replies.",
            sd=fixed(exposure.minutes.sd, 1),
            **means,
        )
    yield say(
        "Distress (0–10) was asked every {check_in_minutes} minutes. By a rule that has not been validated, "
        "a break was offered at {break_at} or on a rise of {break_rise}, the sitting paused for a "
        "facilitator at {pause_at}, and it ended at {stop_at} or on request.",
        **settings,
    )
    phases = [
        say(_PHASES[name])
        + ("" if all(name in each.phases for each in plans) else say(" (in some versions)"))
        for name in _OPTIONAL_PHASES
        if any(name in each.phases for each in plans)
    ]
    yield say("The protocol also offered {phases}.", phases=say.listed([*phases, say("a debrief")]))


def _described(measured: Measured, say: Say) -> str:
    scale = measured.scale
    facts = [say.exactly(scale.items, "items"), f"{scale.low:g}–{scale.high:g}"]
    level = measured.level(BEFORE) or measured.level(AFTER)
    facts += [f"α\xa0=\xa0{bounded(level.alpha.value)}"] if level and level.alpha else []
    return say("“{scale}” ({facts})", scale=say.scale(scale), facts=", ".join(facts))


def _measures(analysis: Analysis, say: Say) -> Iterator[str]:
    used = [each for each in analysis.scales if each.levels or each.changes]
    if not used:
        return

    def names(scales: list[Scale]) -> str:
        return say.named(dict.fromkeys(say.name(scale.title) for scale in scales))

    yield say("The measures were {scales}.", scales=say.listed(_described(each, say) for each in used))
    waves = [
        wave
        for wave in analysis.waves
        if any(each.level(wave.id) or each.change(wave.id) for each in used)
        or (wave.id == BEFORE and any(each.changes for each in used))
    ]
    times = (
        say("from day {days}", days="/".join(map(str, w.days))) if w.days else say(_TIMES[w.id])
        for w in waves
    )
    yield say("Questionnaires, not all of them each time, were answered {waves}.", waves=say.listed(times))
    if due := [wave for wave in later_waves(analysis) if wave.days and wave not in waves]:
        yield say(
            "No result is reported for the follow-up planned for day {days}.",
            days=", ".join(str(wave.days[-1]) for wave in due),
        )
    scales = [each.scale for each in used]
    if unvalidated := [scale for scale in scales if not scale.validated]:
        yield say(
            "None of these scales is validated."
            if unvalidated == scales
            else "These are not validated: {scales}.",
            scales=names(unvalidated),
        )
    yield say(
        "Where a scale's key allowed for skipped items, the mean of the rest stood in for them; otherwise "
        "the score was missing."
        if any(scale.may_skip for scale in scales)
        else "A score with a skipped item was missing."
    )
    if changed := [scale for scale in scales if scale.versions]:
        yield say(
            "The items or scoring of {scales} changed during the study, and each form was analysed apart.",
            scales=names(changed),
        )
    if reworded := [scale for scale in scales if scale.reworded]:
        yield say(
            "The wording of {scales} changed during the study, and answers were pooled.",
            scales=names(reworded),
        )
    if analysis.about.has_imported_answers:
        yield say("Some answers were collected elsewhere and imported.")
        yield from _to_add("collection", say)


def _rating(analysis: Analysis, say: Say) -> Iterator[str]:
    rated, plans = analysis.agreement, [each for each in analysis.about.plans if each.raters]
    if analysis.found.attempts:
        yield say("The analysis holds {attempts}.", attempts=say.some(analysis.found.attempts, "attempts"))
    if analysis.set_aside:
        yield say(
            "The organisers also excluded {attempts}."
            if say.public
            else "The organisers excluded a further {attempts}.",
            attempts=say.some(analysis.set_aside, "attempts"),
        )
    if not analysis.found.overall.total:
        if analysis.found.attempts:
            yield say("No result of rating is reported.")
        return
    if plans:
        which = say.listed(dict.fromkeys(say(_RATED[each.rated_attempts]) for each in plans), "or")
        yield say(
            "Raters other than the author, {raters} to an attempt, were offered {which} under the rubric "
            "{rubrics}. They were blind to the model, the author and each other. Disagreements were "
            "referred to an arbitrator.",
            which=which,
            rubrics=say.named(dict.fromkeys(each.rubric for each in plans)),
            raters=say.listed(dict.fromkeys(str(p.raters) for p in plans), "or"),
        )
    if rated:
        decided = say.some(analysis.found.overall.total, "attempts")
        yield say(
            "In all, {raters} rated, and {decided} reached a decision.",
            raters=say.some(rated.raters),
            decided=decided,
        )
    if rated and rated.alpha:
        yield say(
            "Agreement before arbitration was Krippendorff's α = {alpha}.", alpha=bounded(rated.alpha.value)
        )


def _analysis(analysis: Analysis, say: Say) -> Iterator[str]:
    changes = [change for each in analysis.scales for change in each.changes]
    if any(change.p is not None for change in changes):
        yield say(
            "Each later score was compared with the score from before the sitting by a two-sided paired t "
            "test, among those with both, and with Holm's correction over the scales at each time. Effect "
            "sizes are dz, with a noncentral t interval, and dav, with Bonett's interval."
        )
    if used := sorted({change.ranks.method for change in changes if change.ranks}):
        yield say(
            "Wilcoxon's signed-rank test was run beside it, with zero changes dropped and {methods}.",
            methods=say.listed((say(_NAMED[each]) for each in used), "or"),
        )
    if any(change.worse_and_better for change in changes):
        yield say(
            "Reliable change was a Jacobson–Truax index beyond ±1.96, from the sample's SD and α before the "
            "sitting."
        )
    if analysis.exposure.by_minute and analysis.exposure.by_minute.test:
        yield say(
            "Distress was regressed on exposure with an intercept for each person, and jackknife errors "
            "clustered by person."
        )
    if analysis.found.overall.estimate:
        yield say(
            "Rates of findings have Wilson intervals at an effective sample size that allows for clustering "
            "by participant."
        )
    if analysis.themes:
        yield say("Themes were joined to scores for exploration only.")
        yield from _to_add("coders", say)
    yield say(
        "There was no control group. The analysis was made with Firsthand {version}.", version=__version__
    )


def _governance(analysis: Analysis, say: Say) -> Iterator[str]:
    about = analysis.about
    has_charter = any(not each.after_data for each in about.intentions)
    yield say(
        "A charter stated the targets, criteria and analysis before anyone joined."
        if has_charter
        else "No analysis plan was recorded in Firsthand before the data."
    )
    if plan.has_late_choices(analysis):
        yield say("Some measures or criteria were chosen after data collection began.")
    if amendments := about.plans[1:]:
        late = sum(each.after_data for each in amendments)
        yield say(
            "The protocol was amended {times} ({late} after people had joined); where two values are given "
            "above, both were in force at some time.",
            times=say.exactly(len(amendments), "times"),
            late=late,
        )
    else:
        yield say("The protocol was not amended.")
    yield say(
        "{people} served as overseer for all or part of the study, with the power to pause it."
        if about.overseers
        else "No overseer was appointed.",
        people=say.exactly(about.overseers, "people"),
    )
    if about.pauses:
        yield say("The study was paused {times} by an overseer.", times=say.exactly(about.pauses, "times"))
    yield from _to_add("ethics", say)
