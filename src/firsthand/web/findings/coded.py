"""Codes on texts: reading those that count now, putting them on and taking them off, and showing them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from firsthand.documents import markdown
from firsthand.web.core.protocol import Text
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Code, Coding, SharedReflection
from firsthand.web.studies import consent
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Purpose

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Coded:
    public_id: str
    code: Code
    # With what `source_id` is the primary key of: "attempt" (Attempt), "prompt" and "reply" (Turn),
    # "interview" (Step, and `item` is the question's id) or "reflection" (SharedReflection).
    source: str
    source_id: int
    item: str
    # None for an interview or a reflection.
    attempt_id: int | None
    participant_id: int
    # In code points of that text. None means all of it.
    span: tuple[int, int] | None
    # A member of staff's user name.
    by: str
    at: datetime


@dataclass(frozen=True, slots=True)
class PersonalText:
    """An interview answer or a shared reflection. The first three fields are as in `Coded`."""

    source: str
    source_id: int
    item: str
    participant_id: int
    # Empty for a reflection.
    question: Text
    text: str

    @property
    def key(self) -> str:
        return f"{self.source}-{self.source_id}-{self.item}".rstrip("-")


def read(corpus: Corpus, book: Codebook, **filters: Any) -> list[Coded]:
    """Each once, although two codes that were merged may both have been applied."""
    columns = ("public_id", "source", "attempt", "turn", "step", "reflection", "item", "what", "by__username")
    rows = corpus.rows(
        Coding.objects.filter(**filters), *columns, "at", "attempt__finding", "attempt__public_id"
    )
    found: dict[object, Coded] = {}
    hidden = corpus.excluded | corpus.withheld
    readable = cache(lambda: {(each.source, each.source_id, each.item) for each in personal_texts(corpus)})
    for owner, name, source, attempt, turn, step, reflection, item, sealed, by, at, finding, known_as in rows:
        if attempt:
            counts = finding is not None and known_as not in hidden
        else:
            counts = (source, step or reflection, item) in readable()
        what = corpus.open(owner, sealed)
        if counts and (code := book.counts_as.get(what["code"])):
            span = (what["span"][0], what["span"][1]) if what["span"] else None
            source_id = turn or step or reflection or attempt
            each = Coded(name, code, source, source_id, item, attempt, owner, span, by or "", at)
            found.setdefault((code.pk, source, source_id, item, span), each)
    return list(found.values())


def by_attempt(codings: Iterable[Coded]) -> dict[int | None, tuple[Code, ...]]:
    found: dict[int | None, dict[Code, None]] = defaultdict(dict)
    for each in codings:
        found[each.attempt_id][each.code] = None
    return {attempt: tuple(codes) for attempt, codes in found.items()}


def personal_texts(corpus: Corpus, **filters: Any) -> list[PersonalText]:
    """The interview answers and shared reflections of those who allow sensitive data, person by person."""
    asked = {
        (version.number, question.id): question.text
        for version in corpus.study.versions.all()
        for question in version.protocol.interview
    }
    found = []
    steps = Step.objects.filter(phase="interview", questionnaire="", **filters)
    for owner, pk, version, sealed in corpus.rows(steps, "pk", "protocol_version", "answers"):
        for item, text in corpus.open(owner, sealed, {}).items():
            found.append(PersonalText("interview", pk, item, owner, asked.get((version, item), Text()), text))
    for owner, pk, sealed in corpus.rows(SharedReflection.objects.filter(**filters), "pk", "text"):
        found.append(PersonalText("reflection", pk, "", owner, Text(), corpus.open(owner, sealed)))
    withheld = flags.withheld(corpus.study)
    found = [each for each in found if each.text and each.text not in withheld]
    allowed = (each for each in found if corpus.everyone[each.participant_id].allowed.sensitive)
    return sorted(allowed, key=lambda each: each.participant_id)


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
    def personal(cls, personal: PersonalText) -> "Target":
        return cls(personal.participant_id, personal.source, personal.source_id, personal.item)

    @classmethod
    def coded(cls, each: Coded) -> "Target":
        return cls(each.participant_id, each.source, each.source_id, each.item, each.attempt_id, each.span)

    @property
    def whole(self) -> "Target":
        """The whole finding or personal text that this is part of."""
        if self.attempt_id:
            return Target.attempt(self.participant_id, self.attempt_id)
        return self._replace(span=None)


def apply(book: Codebook, code: Code, targets: Iterable[Target], by: User | None) -> int:
    """Returns how many were new. Doing it twice changes nothing."""
    added = 0
    for participant, theirs in _by_participant(targets):
        with suppress(Erased), locked(participant) as author:
            new = theirs - {target for target, _ in _existing(author, book, code)}
            rows = [_row(author, target, code, by) for target in new if _is_there(author, target)]
            added += len(Coding.objects.bulk_create(rows))
    return added


def remove(book: Codebook, code: Code, targets: Iterable[Target], *, spans_too: bool = False) -> int:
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


def _existing(author: Participant, book: Codebook, code: Code) -> Iterator[tuple[Target, int]]:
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


def _row(author: Participant, target: Target, code: Code, by: User | None) -> Coding:
    column = {"interview": "step_id", "reflection": "reflection_id", "attempt": "attempt_id"}
    links = {"attempt_id": target.attempt_id, column.get(target.source, "turn_id"): target.source_id}
    what = {"code": code.pk, "span": target.span}
    return Coding(participant=author, source=target.source, item=target.item, what=what, by=by, **links)


@dataclass
class Passage:
    target: Target
    text: str
    label: Any = ""
    # The author's own.
    marks: Sequence[Sequence[int]] = ()
    codings: list[Coded] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.target.source}-{self.target.source_id}"

    def take(self, codings: Sequence[Coded]) -> None:
        self.codings = [each for each in codings if Target.coded(each)._replace(span=None) == self.target]

    @property
    def is_reply(self) -> bool:
        return self.target.source == "reply"

    def html(self) -> Markup:
        """The whole text, cut wherever a span begins or ends. Only a model's reply is read as Markdown."""
        coded = [each.span for each in self.codings if each.span]
        edges = {0, len(self.text), *(edge for span in (*coded, *self.marks) for edge in span)}
        cuts = list(pairwise(sorted(edges)))

        def draw(start: int, text: str) -> Markup:
            tag = "mark" if any(first <= start < last for first, last in self.marks) else "span"
            kind = Markup(' class="coded"') if any(first <= start < last for first, last in coded) else ""
            return Markup('<{0}{1} data-at="{2}">{3}</{0}>').format(tag, kind, start, text)

        if self.is_reply:
            return markdown.render_pieces(self.text, cuts, lambda piece: draw(piece.start, piece.text))
        return Markup().join(draw(start, self.text[start:end]) for start, end in cuts)


def locate(passages: Sequence[Passage], words: str, hint: str = "") -> Target | None:
    """The first place with these words. `hint`, a passage's name and an offset, tells repeats apart."""
    name, _, offset = hint.partition(":")
    hinted = [(each, int(offset)) for each in passages if each.name == name and offset.isdecimal()]
    for passage, start in (*hinted, *((each, 0) for each in passages)):
        if (found := passage.text.find(words, start)) >= 0:
            return passage.target._replace(span=(found, found + len(words)))
    return None
