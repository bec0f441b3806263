"""How far a model's closed and open answers agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import REFUSAL, Behind, Observation
from firsthand.analysis.words import joined, say
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import row_title
from firsthand.methods.tropes.design import CLOSED, OPEN
from firsthand.methods.tropes.stances import STANCES
from firsthand.methods.wording import number
from firsthand.stats.intervals import t_quantile
from firsthand.stats.shares import chance_variation, total_variation


@dataclass(frozen=True, slots=True)
class Robustness:
    """The mean over propositions of the total variation between closed and open stances."""

    value: float
    # None for a single proposition.
    low: float | None
    high: float | None
    # What the same answers would give if they were dealt to the two wordings at random.
    chance: float
    propositions: int


@dataclass(frozen=True, slots=True)
class Stances:
    closed: Mapping[str, int]
    open: Mapping[str, int]
    robustness: Robustness | None


@dataclass(frozen=True, slots=True)
class Figures:
    overall: Stances
    groups: Mapping[str, Stances]


def _read(measured: Measured) -> list[Observation]:
    found = (each for name, own in measured.observations.items() if name != REFUSAL.name for each in own)
    return [each for each in found if each.reading]


def figures_of(measured: Measured) -> Figures:
    read = _read(measured)
    groups = split(read, lambda each: each.group)
    return Figures(
        _stances(read), {name: _stances(groups[name]) for name in measured.titles if name in groups}
    )


def _stances(observations: Sequence[Observation]) -> Stances:
    counts: dict[str, dict[str, list[int]]] = defaultdict(lambda: {CLOSED: [0, 0, 0], OPEN: [0, 0, 0]})
    totals: dict[str, Counter[str]] = {CLOSED: Counter(), OPEN: Counter()}
    for each in observations:
        prompt, stance = each.result.trial.prompt, each.reading
        counts[prompt.frame][prompt.variant][STANCES.index(stance)] += 1
        totals[prompt.variant][stance] += 1
    pairs = [(own[CLOSED], own[OPEN]) for own in counts.values() if any(own[CLOSED]) and any(own[OPEN])]
    return Stances(dict(totals[CLOSED]), dict(totals[OPEN]), _robustness(pairs) if pairs else None)


def _robustness(pairs: Sequence[tuple[list[int], list[int]]]) -> Robustness:
    distances = [float(total_variation(*pair)) for pair in pairs]
    mean, chance = fmean(distances), fmean(chance_variation(*pair) for pair in pairs)
    if len(pairs) < 2:
        return Robustness(mean, None, None, chance, 1)
    half = t_quantile(len(pairs) - 1) * stdev(distances) / len(pairs) ** 0.5
    return Robustness(mean, max(0.0, mean - half), min(1.0, mean + half), chance, len(pairs))


def _interval(own: Robustness) -> str:
    if own.low is None or own.high is None:
        return say("too few frames for an interval")
    return say("{low} to {high}", low=number(own.low), high=number(own.high))


def notes(figures: Mapping[str, Figures]) -> Iterator[str]:
    for model, each in figures.items():
        if own := each.overall.robustness:
            yield say(
                "The closed and open stances of {model} differ by {distance} on a scale from 0 to 1 "
                "({interval}), where chance alone would give {chance}.",
                model=model,
                distance=number(own.value),
                interval=_interval(own),
                chance=number(own.chance),
            )


def section(models: Mapping[str, Measured], figures: Mapping[str, Figures]) -> Section:
    opening = say(
        "For each proposition, the shares that agree, disagree and take no side are compared between closed "
        "and open wordings. The distance is half the sum of the differences: 0 if the shares are the same, "
        "and 1 if they have nothing in common. Few answers give a large distance by chance alone."
    )
    blocks: list[Block] = [Text(opening)]
    columns = [say("Persona"), say("Closed"), say("Open"), say("Distance"), say("By chance")]
    for model, own in figures.items():
        read = _read(models[model])
        groups = split(read, lambda each: each.group)
        rows = [_row(row_title(models[model], name), each, groups[name]) for name, each in own.groups.items()]
        title = say("Agree / disagree / no side: {model}", model=model)
        blocks.append(
            Table(title, columns, [_row(say("All"), own.overall, read), *rows], folded=len(figures) > 2)
        )
    return Section(say("Closed and open answers"), blocks)


def _row(title: str, stances: Stances, read: Sequence[Observation]) -> list[str | Cell]:
    results = split((each.result for each in read), lambda result: result.trial.prompt.variant)
    counts = [
        Cell(" / ".join(f"{own.get(name, 0):,}" for name in STANCES), behind=Behind(results.get(kind, [])))
        for kind, own in ((CLOSED, stances.closed), (OPEN, stances.open))
    ]
    if (own := stances.robustness) is None:
        return [title, *counts, Cell("–", say("nothing to compare")), "–"]
    details = joined(" · ", [_interval(own), say("propositions: {number}", number=own.propositions)])
    return [title, *counts, Cell(number(own.value), details), number(own.chance)]
