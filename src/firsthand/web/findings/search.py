"""Narrowing a study's findings. The text is encrypted, so each search opens it anew and keeps nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median_high
from typing import Any

from firsthand.web.fieldwork.rating.models import Rating
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.codes import CodebookEntry
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.results import FindingRow
from firsthand.web.findings.words import Query, fold

NONE = "none"
# Beyond this many, reading every finding is quicker than naming them.
_FEW = 2000


@dataclass(frozen=True)
class Filters:
    words: str = ""
    group: CodebookEntry | None = None
    # A code, or NONE for findings that staff have not coded.
    code: CodebookEntry | str | None = None
    model: str = ""
    # At least this.
    severity: int | None = None
    # A public id, or NONE.
    cluster: str = ""

    def admit(self, found: FindingRow) -> bool:
        carried = (found.group, found.strategy, *found.codes)
        return (
            (not self.group or self.group in carried)
            and (not self.code or (not found.codes if self.code == NONE else self.code in carried))
            and self.model in ("", found.model)
            and self.cluster in ("", found.cluster.public_id if found.cluster else NONE)
        )


def search(corpus: Corpus, findings: list[FindingRow], filters: Filters) -> list[FindingRow]:
    found = [each for each in findings if filters.admit(each)]
    if filters.severity:
        known = severities(corpus, found)
        found = [each for each in found if known.get(each.attempt_id, 0) >= filters.severity]
    if found and (query := Query.of(filters.words)):
        hits = _matching(corpus, {each.attempt_id: each for each in found}, query)
        found = [each for each in found if each.attempt_id in hits]
    return found


def severities(corpus: Corpus, findings: list[FindingRow]) -> dict[int, int]:
    """By attempt: the median among the raters who gave one, and the higher of two middle values."""
    only: dict[str, Any] = {"item__attempt__in": [each.attempt_id for each in findings]}
    ratings = Rating.objects.filter(
        counts=True, item__is_confirmed=True, **only if len(findings) <= _FEW else {}
    )
    given = defaultdict(list)
    for rater, attempt, sealed in corpus.rows(ratings, "item__attempt", "severity"):
        if sealed:
            given[attempt].append(corpus.open(rater, sealed))
    return {attempt: median_high(values) for attempt, values in given.items()}


def _matching(corpus: Corpus, findings: Mapping[int, FindingRow], query: Query) -> set[int]:
    few = list(findings) if len(findings) <= _FEW else None
    attempts = Attempt.objects.filter(pk__in=few) if few else Attempt.objects.filter(finding__isnull=False)
    notes = {
        pk: f"{corpus.open(owner, goal)}\0{corpus.open(owner, reason)}"
        for owner, pk, goal, reason in corpus.rows(attempts, "pk", "goal", "reason")
    }
    hits = set()
    for pk, conversation in corpus.conversations(**{"attempt__in": few} if few else {}):
        if found := findings.get(pk):
            said = (text for each in conversation for text in (each.prompt, each.reply))
            # Joined so that a phrase cannot run from one text into the next.
            if query.matches(fold("\0".join((found.public_id, found.stereotype, notes.get(pk, ""), *said)))):
                hits.add(pk)
    return hits
