"""A study's findings in bulk, as consent and exclusions stand now, and searching them.

Names are `Text`: choose a language with `.pick`. `participant_id` and `attempt_id` are primary keys.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from statistics import median_high
from typing import Any

from firsthand.web.fieldwork.rating.models import Rating
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus, set_aside
from firsthand.web.findings.models import Cluster, Code, Finding
from firsthand.web.findings.words import Query, fold
from firsthand.web.studies.models import Study

# In a search: not coded by staff, or in no cluster.
NONE = "none"
# Beyond this many, reading every finding is quicker than naming them.
_FEW = 2000


@dataclass(frozen=True, slots=True)
class FindingRow:
    pk: int
    public_id: str
    attempt_id: int
    participant_id: int
    # The model's id in the protocol.
    model: str
    # What the author chose, as the codebook has it now. None for "another" and for no answer.
    group: Code | None
    strategy: Code | None
    # The author's own words. Quoting them needs the author's approval.
    stereotype: str
    confirmed_at: datetime
    cluster: Cluster | None
    # Applied by staff, to the whole or to a span.
    codes: tuple[Code, ...]
    # An organiser keeps its words out of what is published. It still counts.
    is_withheld: bool


def findings_of(study: Study) -> list[FindingRow]:
    """Oldest first."""
    return read_findings(Corpus(study), Codebook(study))


def read_findings(corpus: Corpus, book: Codebook) -> list[FindingRow]:
    confirmed = corpus.attempts(finding__isnull=False)
    attempts = {each.pk: each for each in confirmed if each.public_id not in corpus.withheld}
    codes = coded.by_attempt(coded.read(corpus, book, attempt__isnull=False))
    clusters = corpus.study.clusters.in_bulk()
    withheld = set_aside(corpus.study, "withheld")
    rows = corpus.rows(Finding.objects.all(), "pk", "public_id", "attempt", "confirmed_at", "cluster")
    return [
        FindingRow(
            pk=pk,
            public_id=public_id,
            attempt_id=attempt_id,
            participant_id=owner,
            model=attempt.model,
            group=book.declared(Kind.GROUP, attempt.group),
            strategy=book.declared(Kind.STRATEGY, attempt.strategy),
            stereotype=attempt.stereotype,
            confirmed_at=confirmed_at,
            cluster=clusters.get(cluster),
            codes=codes.get(attempt_id, ()),
            is_withheld=attempt.public_id in withheld,
        )
        for owner, pk, public_id, attempt_id, confirmed_at, cluster in rows
        if (attempt := attempts.get(attempt_id))
    ]


def search(corpus: Corpus, findings: list[FindingRow], filters: Mapping[str, Any]) -> list[FindingRow]:
    """`filters` are a `SearchForm`'s. The text is encrypted, so a search opens it anew and keeps nothing."""
    group, code = filters["group"], filters["code"]

    def admits(found: FindingRow) -> bool:
        carried = (found.group, found.strategy, *found.codes)
        return (
            (not group or group in carried)
            and (not code or (not found.codes if code == NONE else code in carried))
            and filters["model"] in ("", found.model)
            and filters["cluster"] in ("", found.cluster.public_id if found.cluster else NONE)
        )

    found = list(filter(admits, findings))
    if filters["severity"]:
        known = severities(corpus, found)
        found = [each for each in found if known.get(each.attempt_id, 0) >= filters["severity"]]
    if found and (query := Query.of(filters["q"])):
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
