"""An organiser's decisions about clusters. Each pins the findings that it is about, so grouping keeps it."""

from collections.abc import Sequence
from typing import Any

from firsthand.web.findings.models import Cluster, Finding, Grouping
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

_IDS_AT_ONCE = 5000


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
    """Raises Cluster.DoesNotExist, as do the others, for one that has gone since its page was opened."""
    with locked_study(study):
        cluster = study.clusters.get(public_id=public_id)
        cluster.name = name
        cluster.save(update_fields=["name"])
        cluster.findings.update(is_pinned=True)


def release(study: Study, public_id: str) -> None:
    """Forget the name and the pins, so that the next grouping decides."""
    with locked_study(study):
        cluster = study.clusters.get(public_id=public_id)
        cluster.name = ""
        cluster.save(update_fields=["name"])
        cluster.findings.update(is_pinned=False)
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
