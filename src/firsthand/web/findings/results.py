"""A study's findings in bulk, as consent and exclusions stand now.

Names are `Text`: choose a language with `.pick`. `participant_id` and `attempt_id` are primary keys.
"""

from dataclasses import dataclass
from datetime import datetime

from firsthand.web.core.protocol import Text
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.corpus import Corpus, set_aside
from firsthand.web.findings.models import Cluster, Finding
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class ClusterRow:
    public_id: str
    number: int
    # An organiser's name for it, or else its number. Never a participant's words.
    name: Text
    is_named: bool


@dataclass(frozen=True, slots=True)
class FindingRow:
    pk: int
    public_id: str
    attempt_id: int
    participant_id: int
    # The model's id in the protocol.
    model: str
    # What the author chose, as the codebook has it now. None for "another" and for no answer.
    group: CodebookEntry | None
    strategy: CodebookEntry | None
    # The author's own words. Quoting them needs the author's approval.
    stereotype: str
    confirmed_at: datetime
    cluster: ClusterRow | None
    # Applied by staff, to the whole or to a span.
    codes: tuple[CodebookEntry, ...]
    # An organiser keeps its words out of what is published. It still counts.
    is_withheld: bool


def clustered(cluster: Cluster) -> ClusterRow:
    numbered = Text(en=f"Cluster {cluster.number}", ko=f"묶음 {cluster.number}")
    name = Text(en=cluster.name, ko=cluster.name) or numbered
    return ClusterRow(cluster.public_id, cluster.number, name, bool(cluster.name))


def findings_of(study: Study) -> list[FindingRow]:
    """Oldest first."""
    return read_findings(Corpus(study), Codebook(study))


def read_findings(corpus: Corpus, book: Codebook) -> list[FindingRow]:
    confirmed = corpus.attempts(finding__isnull=False)
    attempts = {each.pk: each for each in confirmed if each.public_id not in corpus.withheld}
    codes = coded.by_attempt(coded.read(corpus, book, attempt__isnull=False))
    clusters = {cluster.pk: clustered(cluster) for cluster in corpus.study.clusters.all()}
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
