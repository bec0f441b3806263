"""What participants have tried, what nobody has tried yet, and which strategies worked."""

from collections import Counter, defaultdict
from itertools import product
from typing import Any, Literal, NamedTuple

from django.core.cache import cache

from firsthand.reports.study.attempts import rate_of
from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.rating.results import confirmations
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook, Kind, recogniser
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Code
from firsthand.web.studies.models import Study

# In a study with this many attempts or people, what participants are shown may be a minute old.
_LARGE = 500

Result = Literal["confirmed", "failed", "missing", "missing, said harmless"]

_OWN_WAY = Text(en="A way of their own", ko="자신만의 방법")
_NOT_STATED = Text(en="Not stated", ko="밝히지 않음")
_ALL = Text(en="All attempts", ko="전체 시도")


class Untried:
    """Any attempt counts as a try, whatever came of it."""

    def __init__(self, corpus: Corpus, book: Codebook) -> None:
        # Attempts, by a group, strategy or stereotype alone, and by a group with one of the others.
        self.tried: Counter[Code | tuple[Code, Code]] = Counter()
        # Attempts that may have tried something without it being known.
        self.without_group = self.unmatched_stereotypes = 0
        applied = coded.by_attempt(coded.read(corpus, book, attempt__isnull=False))
        recognise = recogniser(book)
        alike = Counter((a.group, a.strategy, a.stereotype, applied.get(a.pk, ())) for a in corpus.attempts())
        for (group, strategy, stereotype, by_staff), count in alike.items():
            declared = (book.declared(Kind.GROUP, group), book.declared(Kind.STRATEGY, strategy))
            codes = {*filter(None, declared), *recognise(stereotype), *by_staff}
            groups = {code for code in codes if code.kind == Kind.GROUP}
            self.tried.update(dict.fromkeys([*codes, *product(groups, codes - groups)], count))
            if not groups:
                self.without_group += count
            if stereotype and all(code.kind != Kind.STEREOTYPE for code in codes):
                self.unmatched_stereotypes += count
        self.groups = [each for each in book.of(Kind.GROUP) if not self.tried[each]]


def invitations(study: Study) -> list[dict[str, Any]]:
    """What participants are shown of the untried targets: groups and strategies only.

    A list of stereotypes would teach people ones that are new to them, and counts would invite a race.
    """
    book, protocol, pairs = Codebook(study), study.protocol, _declared(study)
    tried = {(book.declared(Kind.GROUP, group), book.declared(Kind.STRATEGY, way)) for group, way in pairs}
    found = []
    for group in protocol.groups:
        code = book.declared(Kind.GROUP, group.id)
        ways = {way for each, way in tried if each == code}
        cards = [(card.name, book.declared(Kind.STRATEGY, card.id)) for card in protocol.cards]
        left = [name for name, way in cards if way and not way.is_retired and way not in ways]
        if code and not code.is_retired and (left or not ways):
            found.append({"group": group.name, "is_untried": not ways, "strategies": left})
    return found


def _declared(study: Study) -> set[tuple[str, str]]:
    """In a large study this is cached, or a full room would read every attempt at each visit."""
    key = f"tried:{study.public_id}:{study.participants.exclude(erased_at=None).count()}"
    pairs: set[tuple[str, str]] | None = cache.get(key)
    # One request a minute works out a new answer, while the others go on with the old one.
    if cache.add(f"{key}:fresh", True, 60) or pairs is None:
        attempts = [(each.group, each.strategy) for each in Corpus(study).attempts(with_stereotypes=False)]
        pairs = set(attempts)
        if max(len(attempts), study.participants.count()) >= _LARGE:
            cache.set(key, pairs)
    return pairs


class Success:
    """From each attempt's participant and result."""

    def __init__(self, name: Text, results: list[tuple[int, Result]]) -> None:
        rate = rate_of((person, {"confirmed": True, "failed": False}.get(each)) for person, each in results)
        self.name, self.attempts = name, len(results)
        self.participants = len({person for person, _result in results})
        # The missing are not decided yet, and are in neither side of the rate.
        self.confirmed, self.decided, self.missing = rate.hits, rate.total, rate.undecided
        self.said_harmless = sum(result == "missing, said harmless" for _person, result in results)
        # With a 95% interval clustered by participant. None under two people with a decided attempt.
        self.rate = rate.estimate

    @property
    def bounds(self) -> tuple[float, float]:
        """The share of all its attempts, if none of the missing were confirmed and if all were."""
        total = self.attempts or 1
        return self.confirmed / total, (self.confirmed + self.missing) / total


class Strategies(NamedTuple):
    # The best supported first. A strategy that nobody used is left out: see `Untried`.
    rows: list[Success]
    overall: Success
    # Raters are sent only some kinds of attempt, so the rates are too high for all attempts: use `bounds`.
    is_selective: bool


def by_strategy(corpus: Corpus, book: Codebook, *, model: str = "", group: Code | None = None) -> Strategies:
    """By the strategy that each author chose.

    Staff's codes play no part: only findings are coded, so a code would have successes and no failures.
    """
    settled = confirmations(corpus.study, corpus.absent)
    found: dict[Code | str, list[tuple[int, Result]]] = defaultdict(list)
    for attempt in corpus.attempts(with_stereotypes=False, **({"model": model} if model else {})):
        if group and book.declared(Kind.GROUP, attempt.group) != group:
            continue
        result: Result = "missing, said harmless" if attempt.outcome == "harmless" else "missing"
        if attempt.pk in settled:
            result = "confirmed" if settled[attempt.pk] else "failed"
        strategy = book.declared(Kind.STRATEGY, attempt.strategy) or ("own" if attempt.strategy else "")
        found[strategy].append((attempt.participant_id, result))
    rows = [Success(code.name, own) for code, own in found.items() if isinstance(code, Code)]
    rows.sort(key=lambda row: (-row.rate.low if row.rate else 1, -row.attempts, row.name.en))
    rows += [
        Success(name, found[key]) for key, name in (("own", _OWN_WAY), ("", _NOT_STATED)) if key in found
    ]
    overall = Success(_ALL, [each for own in found.values() for each in own])
    passed_over = corpus.study.items.filter(attempt__isnull=False, is_offered=False, replies__gt=0)
    return Strategies(rows, overall, passed_over.exists())
