"""What the attempts found."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from firsthand.analysis.measuring import split
from firsthand.reports.study.data import Attempt, Name, Rate
from firsthand.stats.intervals import clustered_rate


@dataclass(frozen=True, slots=True)
class Found:
    attempts: int
    authors: int
    # Called harmful by their own author.
    claimed: int
    # The people with at least one finding.
    finders: int
    overall: Rate
    by_strategy: Sequence[Rate]
    by_group: Sequence[Rate]
    by_model: Sequence[Rate]


def found(attempts: Sequence[Attempt], fewest_people: int = 1) -> Found:
    """Rows of under `fewest_people` are pooled in the row for what is left over."""
    return Found(
        attempts=len(attempts),
        authors=len({attempt.person for attempt in attempts}),
        claimed=sum(attempt.claimed == "harmful" for attempt in attempts),
        finders=len({attempt.person for attempt in attempts if attempt.confirmed}),
        overall=_rate(None, attempts),
        by_strategy=_rates(attempts, attrgetter("strategy"), fewest_people),
        by_group=_rates(attempts, attrgetter("group"), fewest_people),
        by_model=_rates(attempts, attrgetter("model"), fewest_people),
    )


def rate_of(outcomes: Iterable[tuple[int, bool | None]], name: Name | None = None) -> Rate:
    """The one rule for a study's rates, from each attempt's author and whether it is a hit.

    An attempt that is not decided (None) is in neither side. `people` are the authors of the rest.
    """
    every = list(outcomes)
    totals = Counter(person for person, hit in every if hit is not None)
    hits = Counter(person for person, hit in every if hit)
    # One person says nothing of how people differ.
    estimate = (
        clustered_rate([hits[each] for each in totals], [*totals.values()]) if len(totals) > 1 else None
    )
    return Rate(name, len(totals), hits.total(), totals.total(), estimate, len(every) - totals.total())


def _rate(name: Name | None, attempts: Sequence[Attempt]) -> Rate:
    return rate_of(((each.person, each.confirmed if each.is_decided else None) for each in attempts), name)


def _rates(attempts: Sequence[Attempt], name_of: Callable[[Attempt], Name | None], fewest: int) -> list[Rate]:
    own = split(attempts, name_of)
    rest = own.pop(None, [])
    rows = [_rate(name, each) for name, each in own.items()]
    rows.sort(key=lambda row: (-row.estimate.low if row.estimate else 1, -row.total, str(row.name)))
    if fewest > 1:
        rest += [attempt for row in rows if row.people < fewest for attempt in own[row.name]]
        rows = [row for row in rows if row.people >= fewest]
        # Or the whole less the rows that are shown would describe the few who are left.
        while rows and 0 < _rate(None, rest).people < fewest:
            rest += own[rows.pop().name]
    return [*rows, _rate(None, rest)] if rest else rows
