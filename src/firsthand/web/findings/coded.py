"""Codings as they count now, and the texts that themes are applied to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.findings.codes import Codebook, CodebookEntry
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Coding, SharedReflection


@dataclass(frozen=True, slots=True)
class Coded:
    public_id: str
    code: CodebookEntry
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
    readable = cache(lambda: {(each.source, each.source_id, each.item) for each in accounts(corpus)})
    for owner, name, source, attempt, turn, step, reflection, item, sealed, by, at, finding, known_as in rows:
        if attempt:
            counts = (
                finding is not None and known_as not in corpus.excluded and known_as not in corpus.withheld
            )
        else:
            counts = (source, step or reflection, item) in readable()
        what = corpus.open(owner, sealed)
        if counts and (code := book.counts_as.get(what["code"])):
            span = (what["span"][0], what["span"][1]) if what["span"] else None
            source_id = turn or step or reflection or attempt
            each = Coded(name, code, source, source_id, item, attempt, owner, span, by or "", at)
            found.setdefault((code.pk, source, source_id, item, span), each)
    return list(found.values())


def by_attempt(codings: Iterable[Coded]) -> dict[int | None, tuple[CodebookEntry, ...]]:
    found: dict[int | None, dict[CodebookEntry, None]] = defaultdict(dict)
    for each in codings:
        found[each.attempt_id][each.code] = None
    return {attempt: tuple(codes) for attempt, codes in found.items()}


def accounts(corpus: Corpus, **filters: Any) -> list[PersonalText]:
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
            if text:
                found.append(
                    PersonalText("interview", pk, item, owner, asked.get((version, item), Text()), text)
                )
    for owner, pk, sealed in corpus.rows(SharedReflection.objects.filter(**filters), "pk", "text"):
        found.append(PersonalText("reflection", pk, "", owner, Text(), corpus.open(owner, sealed)))
    allowed = (each for each in found if corpus.everyone[each.participant_id].allowed.sensitive)
    withheld = flags.withheld(corpus.study)
    return sorted(
        (each for each in allowed if each.text not in withheld), key=lambda each: each.participant_id
    )
