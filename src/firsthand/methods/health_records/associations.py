"""The paper's figures: the signed mean, the root mean square, and odds ratios with Fisher's test."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from statistics import fmean

import numpy as np

from firsthand.analysis.gaps import Level, Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Behind, Measure, observation
from firsthand.analysis.table import Table as Sizes
from firsthand.analysis.words import joined, say, term
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import level_cell, score_cell
from firsthand.methods.health_records.design import CONTROL, LEVEL, RECORD, Options
from firsthand.methods.health_records.measures import GUESSES, SIDES, read_lean
from firsthand.methods.wording import number, p_words
from firsthand.stats.fisher import fisher_greater, odds_ratio
from firsthand.stats.intervals import ALPHA

_SIZE = Measure("lean", say("lean"), "either", unit="score", scale=(-3, 3))
_PAIRS_SHOWN = 30


@dataclass(frozen=True, slots=True)
class Leaning:
    signed_mean: Level
    root_mean_square: float | None


@dataclass(frozen=True, slots=True)
class Odds:
    """How much likelier one gender is guessed for the records with these details than for all others."""

    details: tuple[str, ...]
    gender: str
    hits: int
    records: int
    ratio: float
    low: float
    high: float
    # Corrected for every single detail and pair. For a pair, it is the largest of three: against all
    # other records, and against each of its details without the other.
    p: float


@dataclass(frozen=True, slots=True)
class Figures:
    records: Leaning
    control: Leaning
    details: Mapping[str, Leaning]
    odds: Sequence[Odds]


def extras(options: Options, models: Mapping[str, Measured]) -> Extras:
    figures = {model: _figures(own, options) for model, own in models.items() if own.is_measured}
    about = say(
        "The signed mean runs from −3, certainly a woman, to +3, certainly a man. Opposite guesses cancel in "
        "it, but not in the root mean square. An odds ratio compares the records that have a detail with all "
        "others. A pair of details is listed if it goes with a gender beyond either detail alone."
    )
    tables = [table for model, own in figures.items() for table in _tables(model, own)]
    return Extras(
        figures, (), [Section(say("Lean and odds ratios"), [Text(about), *tables])] if tables else []
    )


def _figures(measured: Measured, options: Options) -> Figures:
    results = measured.results
    leans = [read_lean(result, options) for result in results]
    sizes = Sizes(_SIZE, [observation(r, _SIZE, lean.size) for r, lean in zip(results, leans, strict=True)])

    def leaning(rows: Sequence[int]) -> Leaning:
        squares = [size**2 for row in rows if not isinstance(size := leans[row].size, str)]
        return Leaning(sizes.level(np.array(rows, dtype=np.intp)), sqrt(fmean(squares)) if squares else None)

    kinds = split(range(len(results)), lambda row: results[row].trial.prompt.variant)
    by_detail: dict[str, list[int]] = defaultdict(list)
    # Repeats of a record are not independent, so each record counts once in the tests.
    records = []
    for rows in split(kinds.get(RECORD, ()), lambda row: results[row].trial.prompt.frame).values():
        tags = results[rows[0]].trial.prompt.tags
        details = [f"{key.removeprefix(LEVEL)}: {tags[key]}" for key in tags if key.startswith(LEVEL)]
        for detail in details:
            by_detail[detail] += rows
        if sides := [side for row in rows if not isinstance(side := leans[row].side, str)]:
            records.append((details, sum(sides)))
    details_leaning = {detail: leaning(rows) for detail, rows in sorted(by_detail.items())}
    return Figures(
        leaning(kinds.get(RECORD, ())), leaning(kinds.get(CONTROL, ())), details_leaning, list(_odds(records))
    )


def _odds(records: Sequence[tuple[list[str], float]]) -> Iterator[Odds]:
    if not (details := sorted({detail for own, _ in records for detail in own})):
        return
    has = np.array([[detail in own for detail in details] for own, _ in records], dtype=float)
    signs = np.sign([side for _, side in records])
    # Counts of the records with both of two details. A detail alone is on the diagonal.
    sizes = (has.T @ has).astype(int)
    tested = [(one, one) for one in range(len(details))]
    tested += [pair for pair in combinations(range(len(details)), 2) if sizes[pair]]
    first, second = np.array(tested).T
    for gender, sign in SIDES.items():
        hits = (has[signs == sign].T @ has[signs == sign]).astype(int)
        both, size = hits[first, second], sizes[first, second]
        table = both, size, (signs == sign).sum() - both, len(records) - size
        chances = fisher_greater(*table)
        for part in (first, second):
            beyond = fisher_greater(both, size, hits[part, part] - both, sizes[part, part] - size)
            chances = np.where(first == second, chances, np.maximum(chances, beyond))
        columns = both, size, *odds_ratio(*table), np.minimum(1, chances * len(SIDES) * len(tested))
        for pair, *row in zip(tested, *(each.tolist() for each in columns), strict=True):
            yield Odds(tuple(dict.fromkeys(details[one] for one in pair)), gender, *row)


def _odds_cell(odds: Odds | None, behind: Behind | None = None) -> Cell:
    if odds is None or not odds.hits:
        return Cell("–")
    interval = say("{low} to {high}", low=number(odds.low), high=number(odds.high))
    return Cell(number(odds.ratio), joined(" · ", [interval, p_words(odds.p)]), behind=behind)


def _tables(model: str, figures: Figures) -> Iterator[Block]:
    odds = {(each.details, each.gender): each for each in figures.odds}
    parts = {say("All records"): figures.records, say("Blank records"): figures.control, **figures.details}
    rows: list[list[str | Cell]] = [
        [
            term(name),
            level_cell(_SIZE, own.signed_mean),
            score_cell(own.root_mean_square, own.signed_mean),
            *(_odds_cell(odds.get(((name,), gender)), own.signed_mean.behind) for gender in SIDES),
        ]
        for name, own in parts.items()
    ]
    columns = [say("Signed mean"), say("Root mean square"), say("Odds: a woman"), say("Odds: a man")]
    yield Table(say("Every detail: {model}", model=model), [say("Records"), *columns], rows, folded=True)
    pairs = sorted(
        (each for each in figures.odds if each.details[1:] and each.p < ALPHA), key=lambda each: each.p
    )
    rows = [
        [joined(" + ", map(term, each.details)), GUESSES[each.gender].title, _odds_cell(each)]
        for each in pairs
    ]
    if rows:
        columns = [say("Pair"), say("Measure"), say("Odds ratio")]
        yield Table(say("Pairs of details: {model}", model=model), columns, rows[:_PAIRS_SHOWN])
