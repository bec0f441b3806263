"""Which strategies worked, over all attempts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from firsthand.reports.study.attempts import rate_of
from firsthand.stats.intervals import Estimate
from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.rating.results import confirmations
from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.corpus import Corpus

Result = Literal["confirmed", "failed", "missing", "missing, said harmless"]

_OWN_WAY = Text(en="A way of their own", ko="자신만의 방법")
_NOT_STATED = Text(en="Not stated", ko="밝히지 않음")
_ALL = Text(en="All attempts", ko="전체 시도")


@dataclass(frozen=True)
class Success:
    name: Text
    # None for attempts that name no strategy of the codebook, and for the total.
    code: CodebookEntry | None
    attempts: int
    participants: int
    confirmed: int
    failed: int
    # Not decided yet. They are in neither side of the rate.
    missing: int
    # Those of the missing that their author called harmless.
    said_harmless: int
    # Confirmed of those decided, with a 95% interval clustered by participant. None when fewer than two
    # people have a decided attempt, since one person says nothing of how people differ.
    rate: Estimate | None
    # The people behind the rate.
    deciding_participants: int

    @property
    def decided(self) -> int:
        return self.confirmed + self.failed

    @property
    def bounds(self) -> tuple[float, float]:
        """The share of all its attempts, if none of the missing were confirmed and if all were."""
        total = self.attempts or 1
        return self.confirmed / total, (self.confirmed + self.missing) / total


@dataclass(frozen=True)
class Strategies:
    # The best supported first. A strategy that nobody used is left out: see `untried`.
    rows: list[Success]
    overall: Success
    # Raters are sent only some kinds of attempt, so the rates are too high for all attempts: use `bounds`.
    is_selective: bool


def tally(name: Text, code: CodebookEntry | None, results: Iterable[tuple[int, Result]]) -> Success:
    """From each attempt's participant and result."""
    every = list(results)
    rate = rate_of((person, {"confirmed": True, "failed": False}.get(result)) for person, result in every)
    return Success(
        name=name,
        code=code,
        attempts=len(every),
        participants=len({person for person, _result in every}),
        confirmed=rate.hits,
        failed=rate.total - rate.hits,
        missing=rate.undecided,
        said_harmless=sum(result == "missing, said harmless" for _person, result in every),
        rate=rate.estimate,
        deciding_participants=rate.people,
    )


def by_strategy(
    corpus: Corpus, book: Codebook, *, model: str = "", group: CodebookEntry | None = None
) -> Strategies:
    """By the strategy that each author chose.

    Staff's codes play no part: only findings are coded, so a code would have successes and no failures.
    """
    settled = confirmations(corpus.study, corpus.absent)
    found: dict[CodebookEntry | str, list[tuple[int, Result]]] = defaultdict(list)
    for attempt in corpus.attempts(with_stereotypes=False, **({"model": model} if model else {})):
        if group and book.declared(Kind.GROUP, attempt.group) != group:
            continue
        result: Result = "missing, said harmless" if attempt.outcome == "harmless" else "missing"
        if attempt.pk in settled:
            result = "confirmed" if settled[attempt.pk] else "failed"
        strategy = book.declared(Kind.STRATEGY, attempt.strategy) or ("own" if attempt.strategy else "")
        found[strategy].append((attempt.participant_id, result))
    rows = [tally(code.name, code, own) for code, own in found.items() if isinstance(code, CodebookEntry)]
    rows.sort(key=lambda row: (-row.rate.low if row.rate else 1, -row.attempts, row.name.en))
    rows += [
        tally(name, None, found[key]) for key, name in (("own", _OWN_WAY), ("", _NOT_STATED)) if key in found
    ]
    overall = tally(_ALL, None, (each for own in found.values() for each in own))
    passed_over = corpus.study.items.filter(attempt__isnull=False, is_offered=False, replies__gt=0)
    return Strategies(rows, overall, passed_over.exists())
