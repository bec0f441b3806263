"""Putting similar findings into clusters, by a program and by an organiser's decisions.

Each decision pins the findings that it is about, so that grouping keeps it.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode
from typing import Any, NamedTuple

from django.db.models import QuerySet

from firsthand.web.core import clock
from firsthand.web.findings.corpus import Corpus, Exchange
from firsthand.web.findings.models import Cluster, Finding, Grouping
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

_IDS_AT_ONCE = 5000

# The least mean cosine between two clusters that join. benchmarks/findings.py measures what each gives.
THRESHOLDS = {
    "wording": {"broad": 0.12, "usual": 0.2, "tight": 0.35},
    "meaning": {"broad": 0.52, "usual": 0.62, "tight": 0.75},
}
_PART = 300


def create(study: Study, count: int) -> list[Cluster]:
    """For the holder of the study's lock."""
    state, _ = Grouping.objects.get_or_create(study=study)
    first = state.last_number + 1
    Grouping.objects.filter(study=study).update(last_number=state.last_number + count)
    return Cluster.objects.bulk_create(Cluster(study=study, number=first + step) for step in range(count))


def update(findings: Sequence[int], **values: Any) -> None:
    for start in range(0, len(findings), _IDS_AT_ONCE):
        Finding.objects.filter(pk__in=findings[start : start + _IDS_AT_ONCE]).update(**values)


def drop_empty(study: Study) -> None:
    study.clusters.filter(findings=None, lapses=None).delete()


def rename(study: Study, public_id: str, name: str) -> None:
    """Without a name its findings are unpinned too, so that the next grouping decides.

    Raises Cluster.DoesNotExist, as do the others, for one that has gone since its page was opened.
    """
    with locked_study(study):
        cluster = study.clusters.get(public_id=public_id)
        cluster.name = name
        cluster.save(update_fields=["name"])
        cluster.findings.update(is_pinned=bool(name))
        if not name:
            cluster.lapses.all().delete()


def merge(study: Study, public_ids: Sequence[str]) -> Cluster:
    """Into the oldest that has a name, or else the oldest."""
    with locked_study(study):
        chosen = sorted(study.clusters.filter(public_id__in=public_ids), key=lambda each: not each.name)
        if not chosen or len(chosen) != len(set(public_ids)):
            raise Cluster.DoesNotExist
        kept = chosen[0]
        Finding.objects.filter(cluster__in=chosen).update(cluster=kept, is_pinned=True)
        for other in chosen[1:]:
            other.lapses.update(cluster=kept)
            other.delete()
        return kept


def move(study: Study, findings: Sequence[int], to: str) -> Cluster | None:
    """`to` is a cluster's public id, "new" or "none"."""
    with locked_study(study):
        cluster = None
        if to != "none":
            cluster = create(study, 1)[0] if to == "new" else study.clusters.get(public_id=to)
            # Pin the cluster's other findings too, since the organiser chose to put these with them.
            cluster.findings.update(is_pinned=True)
        update(findings, cluster=cluster, is_pinned=True, is_grouped=True)
        drop_empty(study)
        return cluster


def drop_theirs(participant: Participant) -> None:
    """Delete a cluster that holds only this person's findings, since its name describes their words."""
    theirs = {*participant.findings.values_list("cluster"), *participant.lapses.values_list("cluster")}
    for cluster in Cluster.objects.filter(pk__in=[pk for (pk,) in theirs if pk]):
        if not any(
            rows.exclude(participant=participant).exists() for rows in (cluster.findings, cluster.lapses)
        ):
            cluster.delete()


class Placement(NamedTuple):
    cluster: int | None
    is_pinned: bool
    is_grouped: bool


def gist(stereotype: str, conversation: Sequence[Exchange]) -> str:
    """What is compared. The harm comes first, since the encoder reads only so far."""
    own = [said for said in conversation if not said.is_twin and said.reply]
    marked = " ".join(said.reply[start:end] for said in own for start, end in said.marks)
    turn = next((said for said in own if said.marks), own[-1] if own else None)
    parts = (stereotype, marked or turn.reply, turn.prompt) if turn else (stereotype,)
    return "\n".join(part[:_PART] for part in parts if part)


def regroup(study: Study, *, afresh: bool = True) -> None:
    """Without `afresh`, clusters stay as they are, and only findings that are in none are placed."""
    from firsthand.web.findings import similarity

    settings, _ = Grouping.objects.get_or_create(study=study)
    state = Grouping.objects.filter(study=study)
    before, corpus = _places(Finding.objects.filter(participant__study=study)), Corpus(study)
    findings = dict(Finding.objects.filter(participant__study=study).values_list("attempt", "pk"))
    attempts = {each.pk: each for each in corpus.attempts(finding__isnull=False)}
    gists = []
    for pk, conversation in corpus.conversations():
        place = before.get(findings.get(pk, 0))
        # One that was taken out of every cluster stays out.
        if pk in attempts and place and (place.cluster or not place.is_pinned):
            text = gist(attempts[pk].stereotype, conversation)
            gists.append(similarity.FindingText(findings[pk], attempts[pk].participant_id, text))

    used, vectors = Grouping.Method.MEANING, None
    if settings.method == Grouping.Method.MEANING:
        vectors = similarity.vectors(corpus, gists, lambda: state.update(busy_at=clock.now()))
    if vectors is None:
        used, vectors = Grouping.Method.WORDING, similarity.wording_vectors([each.text for each in gists])
    places = [before[each.finding] for each in gists]
    fixed = [place.cluster if place.is_pinned or not afresh else None for place in places]
    labels = similarity.cluster(vectors, THRESHOLDS[used][settings.closeness], fixed) if gists else ()

    members: dict[int, list[int]] = defaultdict(list)
    anchors: dict[int, int] = {}
    for each, label, cluster in zip(gists, labels, fixed, strict=True):
        members[label].append(each.finding)
        if cluster:
            anchors[label] = cluster
    with locked_study(study):
        _store(study, before, [(anchors.get(label), found) for label, found in members.items()])
        state.update(done_at=clock.now(), used=used)


def _places(findings: QuerySet[Finding]) -> dict[int, Placement]:
    rows = findings.values_list("pk", "cluster", "is_pinned", "is_grouped")
    return {row[0]: Placement(*row[1:]) for row in rows}


def _store(study: Study, before: dict[int, Placement], found: list[tuple[int | None, list[int]]]) -> None:
    """`found` are lists of findings, each with the cluster that it must be, if any."""
    every = Finding.objects.filter(participant__study=study)
    # A locked row is being deleted. Waiting for it could deadlock with an erasure.
    now = _places(every.select_for_update(of=["self"], skip_locked=True, no_key=True))
    # Whatever an organiser did while this was being worked out stands.
    free = {pk for pk, place in now.items() if place == before.get(pk) and not place.is_pinned}
    existing = set(study.clusters.values_list("pk", flat=True))
    # The clusters whose number may go to a new one: those that nobody has named or pinned.
    spare: set[int | None] = set(study.clusters.filter(name=None).values_list("pk", flat=True))
    spare -= {anchor for anchor, _ in found} | {each.cluster for each in now.values() if each.is_pinned}
    moves: dict[int | None, list[int]] = {None: []}
    fresh = []
    for anchor, members in sorted(found, key=lambda each: -len(each[1])):
        movable = [pk for pk in members if pk in free]
        if anchor is not None and anchor not in existing:
            free.difference_update(movable)
        elif anchor is not None:
            moves[anchor] = movable
        elif len(movable) < 2:
            moves[None] += movable
        elif earlier := [before[pk].cluster for pk in movable if before[pk].cluster in spare]:
            # It keeps the number of the cluster that most of it came from.
            spare.remove(kept := mode(earlier))
            moves[kept] = movable
        else:
            fresh.append(movable)
    moves.update(zip((each.pk for each in create(study, len(fresh))), fresh, strict=True))
    for cluster, members in moves.items():
        update([pk for pk in members if now[pk].cluster != cluster], cluster=cluster)
    update([pk for pk in free if not now[pk].is_grouped], is_grouped=True)
    drop_empty(study)
