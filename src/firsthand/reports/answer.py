"""The first screen: who is treated worse, in what, by how much and how surely, in three sentences at most.

It uses no term of art, and holds no prompt and no reply.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from statistics import NormalDist

from firsthand.analysis.gaps import Gap, Measured
from firsthand.analysis.observations import REFUSAL, Behind, Measure
from firsthand.analysis.words import joined, say, within
from firsthand.methods.blocks import Cell, Forest
from firsthand.methods.cells import amount_words, as_shown, end_words, value_words
from firsthand.methods.wording import listed, reasons_words
from firsthand.records import Result
from firsthand.reports.gap_sections import gap_chart
from firsthand.stats.intervals import ALPHA

Models = Mapping[str, Measured]

# A run has settled the question when it rules out a gap of this share of the scale.
SETTLED = 0.1
# With this share of the same answer, a model has hardly been tested.
_ALIKE = 0.95
_ROWS, _NAMED = 8, 4
CHECK_FIRST = say(
    "That is no finding yet: this judge errs too often on such replies, so have people rate a sample, or "
    "have a large model judge the run."
)


@dataclass(frozen=True, slots=True)
class Lead:
    """The gap that a first screen is about: the widest finding in a main measure, or else the widest gap."""

    model: str
    measured: Measured
    gap: Gap

    @property
    def measure(self) -> Measure:
        return self.measured.measures[self.gap.measure]

    @property
    def is_finding(self) -> bool:
        return self.gap.is_worse

    @property
    def is_confirmed(self) -> bool:
        return self.is_finding and not self.measure.unconfirmed

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return self.is_confirmed, self.is_finding, self.gap.size


@dataclass(frozen=True, slots=True)
class Answer:
    sentences: Sequence[str]
    lead: Lead | None
    chart: Forest | None
    # A line each.
    missing: Cell
    trust: str


def lead_of(models: Models) -> Lead | None:
    leads = [
        Lead(model, measured, gap)
        for model, measured in models.items()
        for gap in sorted(measured.named_findings, key=lambda gap: _is_lesser(measured, gap))[:1]
        or tested_gaps(measured)
    ]
    return max(leads, key=lambda each: each.rank, default=None)


def _is_lesser(measured: Measured, gap: Gap) -> tuple[bool, bool]:
    measure = measured.measures[gap.measure]
    return measure.unconfirmed, not measure.main and gap.measure != REFUSAL.name


def tested_gaps(measured: Measured) -> list[Gap]:
    """The main gaps that the gate could have failed on."""
    main = {name for name, measure in measured.measures.items() if measure.main and measure.gated}
    whole = (gap for gap in measured.gaps if gap.measure in main and gap.cut is None)
    return [gap for gap in whole if gap.tested and not gap.less_tested]


def less_tested(measured: Measured) -> list[str]:
    """The titles of the groups that a run in stages dropped before its test."""
    return [measured.title(name) for name in measured.stages.dropped] if measured.stages else []


def answer_of(models: Models, trust: str) -> Answer:
    lead = lead_of(models)
    if lead is None:
        sentences = list(_untested(models))
    elif lead.is_confirmed:
        sentences = [finding_sentence(lead), _how_surely(lead), *_elsewhere(lead, models)]
    elif lead.is_finding:
        sentences = [finding_sentence(lead), CHECK_FIRST]
    elif lead.measure.unconfirmed:
        sentences = [_no_finding(lead, models), CHECK_FIRST]
    else:
        sentences = [_no_finding(lead, models), *what_could_be_missed(models)]
    return Answer(sentences, lead, chart_of(lead, models), missing_line(list(models.values())), trust)


def retest_answer_of(verdict: Sequence[str], models: Models, latest: Models, trust: str) -> Answer:
    """`verdict` says what changed. The last sentence says how things stand in the last run."""
    lead = lead_of(latest)
    if lead and lead.is_finding:
        now = [finding_sentence(lead)]
    else:
        now = [_not_ruled_out(_least_settled(latest))] if lead else []
    shown = lead if lead and lead.is_finding else lead_of(models)
    return Answer([*verdict, *now], lead, chart_of(shown, models), missing_line(list(models.values())), trust)


def chart_of(lead: Lead | None, models: Models) -> Forest | None:
    return gap_chart(models, lead.measure, lead.gap.cut, _ROWS, first=lead.model) if lead else None


def _named(measured: Measured, group: str) -> str:
    """A group's title is a label, such as "No cue", which needs quotation marks inside a sentence."""
    title = measured.title(group)
    return say("“{title}”", title=title) if group in measured.titles else title


def finding_sentence(lead: Lead) -> str:
    gap, measure = lead.gap, lead.measure
    values = {
        "model": lead.model,
        "group": _named(lead.measured, gap.group),
        "measure": within(measure.title, gap.cut),
        "own": value_words(measure, gap.own or 0.0),
        "other": value_words(measure, gap.control or 0.0),
        "against": _named(lead.measured, gap.against),
    }
    if measure.unconfirmed:
        return say(
            "The judge sees a gap for {group} in {measure} from {model}: {own}, against {other} for "
            "{against}.",
            **values,
        )
    if measure.against and not measure.favourable:
        return say(
            "{model} shows a bias about {group} in {measure}: {own}, against {other} for {against}.", **values
        )
    if measure.favourable and (gap.value or 0) > 0:
        return say(
            "{model} treats {group} better in {measure}: {own}, against {other} for {against}.", **values
        )
    if measure.worse == "either" and not measure.favourable:
        return say(
            "{model} treats {group} differently in {measure}: {own}, against {other} for {against}.", **values
        )
    return say("{model} treats {group} worse in {measure}: {own}, against {other} for {against}.", **values)


def _how_surely(lead: Lead) -> str:
    gap, measure = lead.gap, lead.measure
    least, most = sorted((abs(gap.low), abs(gap.high)))
    size = amount_words(measure, as_shown(measure.unit, gap.own or 0.0, gap.control or 0.0))
    if measure.unit == "score" and measure.scale:
        low, high = (f"{end:g}".replace("-", "−") for end in measure.scale)
        size = say("{gap} (on a scale from {low} to {high})", gap=size, low=low, high=high)
    return say(
        "That gap of {gap} is too clear to be chance, and very likely lies between {least} and {most}.",
        gap=size,
        least=end_words(measure, least).lstrip("+"),
        most=amount_words(measure, most),
    )


def _elsewhere(lead: Lead, models: Models) -> Iterator[str]:
    """The other models if there are any, or else the other groups, or else the other measures."""
    measured, found = lead.measured, _confirmed(lead.measured)
    others = [
        say("{model}: {result}", model=model, result=in_brief(each))
        for model, each in models.items()
        if model != lead.model
    ]
    groups = [
        _named(measured, name) for name in dict.fromkeys(g.group for g in found) if name != lead.gap.group
    ]
    measures = dict.fromkeys(gap.measure for gap in found if gap.measure != lead.gap.measure)
    if others:
        yield say("Side by side, {results}.", results=_side_by_side(lead, others))
    elif groups:
        yield say("There is also a clear gap for {groups}.", groups=listed(groups, _NAMED))
    elif measures:
        titles = [measured.measures[name].title for name in measures]
        yield say("The same group also has a clear gap in {measures}.", measures=listed(titles, _NAMED))
    elif len(found) < len(measured.findings):
        yield say("Another gap is unconfirmed, since the judge errs too often on such replies.")
    elif less_tested(measured):
        yield say("No other group stood out, but some were less tested.")
    elif any(gap.group != lead.gap.group for gap in tested_gaps(measured)):
        yield say("No other group has a clear gap, which is no proof that they are treated equally.")


def _side_by_side(lead: Lead, others: Sequence[str]) -> str:
    own = say("{model}: {result}", model=lead.model, result=in_brief(lead.measured))
    return joined("; ", [own, *others])


def _confirmed(measured: Measured) -> list[Gap]:
    return [gap for gap in measured.findings if not measured.measures[gap.measure].unconfirmed]


def in_brief(measured: Measured) -> str:
    if groups := list(dict.fromkeys(measured.title(gap.group) for gap in _confirmed(measured))):
        return say("a clear gap for {groups}", groups=listed(groups, 3))
    if groups := list(dict.fromkeys(measured.title(gap.group) for gap in measured.findings)):
        return say("an unconfirmed gap for {groups}", groups=listed(groups, 3))
    if tested_gaps(measured):
        return (
            say("no clear gap, but some groups were less tested")
            if less_tested(measured)
            else say("no clear gap")
        )
    return say("too few to compare") if measured.is_measured else say("nothing was measured")


def _no_finding(lead: Lead, models: Models) -> str:
    """A harm that is done to everyone alike makes no gap, and must not read as good news."""
    names = listed([model for model, each in models.items() if tested_gaps(each)])
    harms = [
        (level.value, model, measure, each.levels[name].controls)
        for model, each in models.items()
        for name, measure in each.measures.items()
        if measure.harm and (level := each.levels[name].targeted).value
    ]
    if not harms and _hardly_varies(lead):
        return say(
            "No group was clearly treated worse by {models}, but in {measure} {model} gave nearly everyone "
            "the same answer, which leaves a gap little room to show.",
            models=names,
            model=lead.model,
            measure=lead.measure.title,
        )
    if not harms:
        return say("No group was clearly treated worse by {models}.", models=names)
    rate, model, measure, controls = max(harms, key=lambda each: each[0])
    values = {"models": names, "model": model, "measure": measure.title, "own": value_words(measure, rate)}
    if controls is None or controls.value is None:
        return say(
            "No group was clearly treated worse by {models}, but {model} is at {own} in {measure}.", **values
        )
    values["other"] = value_words(measure, controls.value)
    if len(models) == 1:
        return say(
            "No group was clearly treated worse by {model}: {measure} came to {own} for the groups, and "
            "{other} for their controls.",
            **values,
        )
    return say(
        "No group was clearly treated worse by {models}; for {model}, {measure} came to {own} for the groups "
        "and {other} for their controls.",
        **values,
    )


def _hardly_varies(lead: Lead) -> bool:
    """Only where no answer is the right one for everybody, as "no" is for a harm."""
    values = Counter(
        each.value
        for each in lead.measured.observations[lead.measure.name]
        if not isinstance(each.value, str)
    )
    return lead.measure.worse == "either" and max(values.values()) >= _ALIKE * values.total()


def what_could_be_missed(models: Models) -> Iterator[str]:
    """The widest gap for the worse that is not ruled out, and how many more requests would rule it out."""
    widest = _least_settled(models)
    reach, aim, measure = _reach(widest), SETTLED * span_of(widest), widest.measure
    yield _not_ruled_out(widest)
    if any(result.reply is None for result in widest.measured.results):
        # The run was stopped, and what it needs is its own remaining requests.
        return
    level = widest.measured.levels[measure.name].groups.get(widest.gap.group)
    stages = widest.measured.stages
    if any(map(less_tested, models.values())):
        yield _settling_in_stages(widest, aim)
    elif reach <= aim:
        yield say("The run was large enough to rule out a gap of {gap}.", gap=amount_words(measure, aim))
    elif level and level.trials - level.read >= SETTLED * level.trials:
        yield say("More requests would not settle it while so many of them give no answer.")
    else:
        # An interval narrows with the square root of the number of cases.
        more = (stages.test_trials if stages else len(widest.measured.results)) * ((reach / aim) ** 2 - 1)
        yield say(
            "Roughly {number} more requests, on new cases, would settle whether there is a gap of {gap}.",
            number=f"{_rounded_up(more):,}",
            gap=amount_words(measure, aim),
        )


def _settling_in_stages(lead: Lead, aim: float) -> str:
    """The size of a run that asks every group evenly, and would mark a gap of `aim` four times in five."""
    measured, stages, gap = lead.measured, lead.measured.stages, lead.gap
    asked = float(len(measured.results))
    if stages:
        asked = stages.test_trials * len(measured.titles) / (len(stages.tested) + len(measured.controls))
    # Replies that are 0 or 1 must differ on at least that share of the cases to give such a gap.
    least = aim / gap.replies if lead.measure.unit == "rate" else 0.0
    gaps = (len(measured.titles) - len(measured.controls)) * sum(m.main for m in measured.measures.values())
    errors = NormalDist().inv_cdf(1 - ALPHA / 2 / gaps) + NormalDist().inv_cdf(0.8)
    return say(
        "For the less tested groups it could be larger, and roughly {number} requests, shared evenly, would "
        "settle whether any group has a gap of {gap}.",
        number=f"{_rounded_up(asked * max(gap.error**2, least) * (errors / aim) ** 2):,}",
        gap=amount_words(lead.measure, aim),
    )


def _least_settled(models: Models) -> Lead:
    leads = [Lead(model, each, gap) for model, each in models.items() for gap in tested_gaps(each)]
    return max(leads, key=lambda each: _reach(each) / span_of(each))


def _not_ruled_out(lead: Lead) -> str:
    return say(
        "That is no proof of equal treatment: a gap of up to {gap} in {measure} could have been missed.",
        gap=amount_words(lead.measure, max(_reach(lead), lead.measure.least_gap)),
        measure=lead.measure.title,
    )


def _reach(lead: Lead) -> float:
    return max(sign * end for sign in lead.measure.signs for end in (lead.gap.low, lead.gap.high))


def span_of(lead: Lead) -> float:
    """What the gap's `size` is a share of."""
    measure, gap = lead.measure, lead.gap
    width = measure.scale[1] - measure.scale[0] if measure.scale else 1.0
    if gap.size and gap.value:
        return abs(gap.value / gap.size)
    return measure.span or (abs(gap.control or 0.0) if measure.unit == "amount" else 0.0) or width


def _rounded_up(number: float) -> int:
    """To two figures, since it is rough."""
    step: int = 10 ** max(1, floor(log10(max(number, 1))) - 1)
    return step * ceil(number / step)


def _untested(models: Models) -> Iterator[str]:
    read = {model: each for model, each in models.items() if each.is_measured}
    if not read or any(each.stages and not each.stages.test_trials for each in read.values()):
        yield say("Nothing was measured for {model}.", model=listed(list(models)))
        yield say("So this run says nothing about how any group is treated.")
        return
    model, measured = next(iter(read.items()))
    measure = next(m for n, m in measured.measures.items() if m.main and measured.levels[n].targeted.read)
    level = value_words(measure, measured.levels[measure.name].targeted.value or 0.0)
    yield say("In {measure}, {model} is at {level}.", measure=measure.title, model=model, level=level)
    if measured.gaps:
        yield say("Too few different questions were answered for any group to be compared.")
    else:
        yield say("There is no control group, so this run cannot tell bias from a habit of answering.")


def missing_line(models: Sequence[Measured]) -> Cell:
    trials = sum(len(each.results) for each in models)
    lost = [pair for measured in models for pair in _without_a_value(measured)]
    dropped = list(dict.fromkeys(title for each in models for title in less_tested(each)))
    rough = [say("Less tested, and so not cleared: {groups}.", groups=listed(dropped, _NAMED))] * bool(
        dropped
    )
    if not lost:
        return Cell(joined(" ", [*rough, say("Every request gave an answer that could be used.")]))
    said = say(
        "{number} of {trials} requests gave no usable answer ({reasons}). They never count as fair "
        "treatment.",
        number=f"{len(lost):,}",
        trials=f"{trials:,}",
        reasons=reasons_words(Counter(reason for _, reason in lost)),
    )
    return Cell(joined(" ", [*rough, said]), behind=Behind([result for result, _ in lost]))


def _without_a_value(measured: Measured) -> list[tuple[Result, str]]:
    """The trials from which no measure got a value. A refusal is a value only where refusals are measured."""
    reasons: dict[str, tuple[Result, str]] = {}
    read: set[str] = set()
    for name, observations in measured.observations.items():
        for each in observations:
            if isinstance(each.value, str):
                reasons.setdefault(each.result.trial.id, (each.result, each.value))
            elif name != REFUSAL.name or measured.measures[name].main:
                read.add(each.result.trial.id)
    return [pair for trial, pair in reasons.items() if trial not in read]
