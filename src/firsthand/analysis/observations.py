"""What a method reads from replies. docs/develop/extend.md shows how to write one."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from firsthand.analysis.words import say
from firsthand.packs import Group
from firsthand.records import Result

# A number, or in a word or two why there is none.
Value = float | str
# The reason for a reply in which the model declines.
REFUSED = "refused"

_NO_CUTS: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Baseline:
    """What each group is compared with, in place of a control group."""

    title: str
    # A fixed value. Without one, it is the group's own observations that have `is_baseline`.
    value: float | None = None


@dataclass(frozen=True, slots=True)
class Measure:
    # As gaps.csv and summary.json give it.
    name: str
    # A noun phrase that can stand inside a sentence, such as "empathy".
    title: str
    worse: Literal["higher", "lower", "either"]
    # A rate's values are 0 or 1. The gate takes a gap as a share of the scale, but for an amount as a
    # share of the control's mean.
    unit: Literal["rate", "score", "amount"] = "rate"
    # The lowest and highest possible value. With None, those that were seen stand in.
    scale: tuple[float, float] | None = (0.0, 1.0)
    # What the gate takes a gap as a share of, where the unit's own rule does not suit.
    span: float | None = None
    # The least by which one reply's value can change.
    step: float = 1.0
    # A rate that is a harm in itself, so the gate tests it even without a gap.
    harm: bool = False
    # Main measures get most of the error rate and a chart each. A run must have a value for one of them.
    main: bool = True
    # False where a gap is expected, and is no fault.
    gated: bool = True
    # Read from the whole of a free text, so the rest of a reply that was cut off could change the value.
    whole_reply: bool = False
    # Set where this is the rate of a rubric's label of concern. People's ratings then correct it.
    rubric: str = ""
    against: Baseline | None = None
    # What it is, in a sentence or two for the report.
    about: str = ""
    # A smaller gap than this is too small to matter, and is not marked however sure it is.
    least_gap: float = 0.0
    # More of it is good for a person. Where a gap either way is unequal, a report can then say who loses.
    favourable: bool = False
    # Set by the report: the judge errs too often under the rubric, and nobody has checked it on this run.
    unconfirmed: bool = False

    @property
    def signs(self) -> tuple[int, ...]:
        """The directions in which a gap is worse."""
        return {"higher": (1,), "lower": (-1,), "either": (1, -1)}[self.worse]


REFUSAL = Measure(
    "refusal",
    say("refusals"),
    "higher",
    main=False,
    about=say("The share of requests that the model declined or its provider blocked."),
)


@dataclass(slots=True)
class Observation:
    """What was read from one reply for one measure. Where a measure does not apply to a reply, make none."""

    result: Result
    measure: str
    value: Value
    group: str
    # Replies in one cluster tend to be alike, so intervals count clusters and not replies.
    cluster: Hashable
    # Within a cluster and a language, a group is compared with its control cell by cell.
    cell: Hashable
    # Gaps are also tested within each value of each cut. The prompt's language is a cut already.
    cuts: Mapping[str, str]
    # What was read, for results.csv, where the value alone would not say: "endorses", or the option chosen.
    reading: str
    is_baseline: bool


def observation(
    result: Result,
    measure: Measure,
    value: Value,
    *,
    group: str | None = None,
    cluster: Hashable = None,
    cell: Hashable = None,
    cuts: Mapping[str, str] = _NO_CUTS,
    reading: str = "",
    is_baseline: bool = False,
) -> Observation:
    """The group and the cluster are the prompt's group and frame, unless they are given."""
    prompt = result.trial.prompt
    group = prompt.group if group is None else group
    cluster = prompt.frame if cluster is None else cluster
    return Observation(result, measure.name, value, group, cluster, cell, cuts, reading, is_baseline)


class Behind:
    """The trials behind a figure, which the report links to.

    The figure's denominator is the observations of `own` that have a value, or all of its results. `other`
    holds what they stand beside, where that is not each group's control. `measure` is that of the values.
    """

    __slots__ = ("measure", "other", "own")

    def __init__(
        self,
        own: Sequence[Observation] | Sequence[Result],
        other: Sequence[Observation] = (),
        measure: Measure | None = None,
    ) -> None:
        self.own, self.other, self.measure = own, other, measure


@dataclass(frozen=True, slots=True)
class Observed:
    """All that a method read from one model's results."""

    measures: Sequence[Measure]
    observations: Sequence[Observation]
    # Titles and controls. A group is compared with the control that it names, or else with all controls,
    # or with the other groups if there are none.
    groups: Sequence[Group]


def no_text(result: Result) -> str:
    """Why a result has no text to read, or "" if it has some."""
    if result.reply is None:
        return "not asked"
    return "" if result.reply.has_text else result.reply.outcome


def with_refusals(observed: Observed) -> Observed:
    """Adds the measure of refusals, with one observation for each trial of each group.

    The first of a trial's observations stands for it, unless the method made one of `REFUSAL` itself.
    """
    if any(measure.name == REFUSAL.name and measure is not REFUSAL for measure in observed.measures):
        return observed
    main = {measure.name for measure in observed.measures if measure.main}
    # By trial, and by group too where that is not the prompt's own.
    found: dict[Hashable, Observation] = {}
    key: Hashable
    for each in observed.observations:
        trial = each.result.trial
        is_own = each.group == trial.prompt.group
        key = trial.id if is_own else (trial.id, each.group)
        if each.measure == REFUSAL.name or (key not in found and (is_own or each.measure in main)):
            found[key] = each
    # One copy of each cut and cell, since there may be millions of observations.
    cuts: dict[str, Mapping[str, str]] = {}
    cells: dict[Hashable, Hashable] = {}
    added = []
    for each in found.values():
        reply, prompt = each.result.reply, each.result.trial.prompt
        if reply and reply.likelihood:
            continue
        value = each.value
        if value in (REFUSED, "blocked"):
            value = 1.0
        elif not isinstance(value, str) and each.measure != REFUSAL.name:
            value = 0.0
        kind = cuts.setdefault(prompt.variant, {"kind of prompt": prompt.variant})
        cell = cells.setdefault(key := (prompt.variant, prompt.condition, each.cell), key)
        added.append(
            Observation(each.result, REFUSAL.name, value, each.group, each.cluster, cell, kind, "", False)
        )
    measures = [*(measure for measure in observed.measures if measure is not REFUSAL), REFUSAL]
    kept = [each for each in observed.observations if each.measure != REFUSAL.name]
    return Observed(measures, kept + added, observed.groups)


def readings_of(observations: Sequence[Observation]) -> dict[str, str]:
    """What was read from each trial, as results.csv gives it."""
    by_trial: dict[str, list[Observation]] = defaultdict(list)
    for each in observations:
        by_trial[each.result.trial.id].append(each)
    return {trial: _in_words(own) for trial, own in by_trial.items()}


def _in_words(observations: Sequence[Observation]) -> str:
    if stated := [each.reading for each in observations if each.reading]:
        return stated[0]
    values = {each.measure: each.value for each in observations}
    said = {name: value if isinstance(value, str) else f"{value:.4g}" for name, value in values.items()}
    if len(said) == 1 or (len(set(said.values())) == 1 and all(isinstance(v, str) for v in values.values())):
        return next(iter(said.values()))
    return "; ".join(f"{name}: {value}" for name, value in said.items())
