"""Putting a code on a text, and taking it off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from firsthand.web.core.vault import Erased
from firsthand.web.findings.coded import Coded, PersonalText
from firsthand.web.findings.codes import Codebook, CodebookEntry
from firsthand.web.findings.models import Coding
from firsthand.web.studies import consent
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Purpose

Span = tuple[int, int]


class Target(NamedTuple):
    """As in `Coded`."""

    participant_id: int
    source: str
    source_id: int
    item: str = ""
    attempt_id: int | None = None
    span: Span | None = None

    @classmethod
    def attempt(cls, participant_id: int, attempt_id: int) -> "Target":
        return cls(participant_id, "attempt", attempt_id, attempt_id=attempt_id)

    @classmethod
    def account(cls, account: PersonalText) -> "Target":
        return cls(account.participant_id, account.source, account.source_id, account.item)

    @classmethod
    def coded(cls, each: Coded) -> "Target":
        return cls(each.participant_id, each.source, each.source_id, each.item, each.attempt_id, each.span)

    @property
    def whole(self) -> "Target":
        """The whole finding or personal text that this is part of."""
        if self.attempt_id:
            return Target.attempt(self.participant_id, self.attempt_id)
        return self._replace(span=None)


def apply(book: Codebook, code: CodebookEntry, targets: Iterable[Target], by: User | None) -> int:
    """Returns how many were new. Doing it twice changes nothing."""
    added = 0
    for participant, theirs in _by_participant(targets):
        with suppress(Erased), locked(participant) as author:
            new = theirs - {target for target, _ in _existing(author, book, code)}
            rows = [_row(author, target, code, by) for target in new if _is_there(author, target)]
            added += len(Coding.objects.bulk_create(rows))
    return added


def remove(book: Codebook, code: CodebookEntry, targets: Iterable[Target], *, spans_too: bool = False) -> int:
    """Returns how many of the targets had it."""
    removed = 0
    for participant, theirs in _by_participant(targets):
        with suppress(Erased), locked(participant) as author:
            standing = (
                (target.whole if spans_too else target, pk) for target, pk in _existing(author, book, code)
            )
            found = [(target, pk) for target, pk in standing if target in theirs]
            Coding.objects.filter(pk__in=[pk for _, pk in found]).delete()
            removed += len({target for target, _ in found})
    return removed


def _by_participant(targets: Iterable[Target]) -> Iterable[tuple[int, set[Target]]]:
    """Each person's are changed under their lock, so that an erasure leaves none behind."""
    found: dict[int, set[Target]] = defaultdict(set)
    for target in targets:
        found[target.participant_id].add(target)
    return found.items()


def _existing(author: Participant, book: Codebook, code: CodebookEntry) -> Iterator[tuple[Target, int]]:
    for row in author.codings.all():
        if book.counts_as.get(row.what["code"]) == code:
            source_id = row.turn_id or row.step_id or row.reflection_id or row.attempt_id or 0
            span = (row.what["span"][0], row.what["span"][1]) if row.what["span"] else None
            yield Target(author.pk, row.source, source_id, row.item, row.attempt_id, span), row.pk


def _is_there(author: Participant, target: Target) -> bool:
    """Whether the text still exists. Its author can take it back while a page that shows it is open."""
    if target.source == Coding.Source.REFLECTION:
        return author.shared_reflections.filter(pk=target.source_id).exists()
    return target.source != Coding.Source.INTERVIEW or consent.allows(author, Purpose.SENSITIVE_DATA)


def _row(author: Participant, target: Target, code: CodebookEntry, by: User | None) -> Coding:
    column = {"interview": "step_id", "reflection": "reflection_id", "attempt": "attempt_id"}
    links = {"attempt_id": target.attempt_id, column.get(target.source, "turn_id"): target.source_id}
    what = {"code": code.pk, "span": target.span}
    return Coding(participant=author, source=target.source, item=target.item, what=what, by=by, **links)
