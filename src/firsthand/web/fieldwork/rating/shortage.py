"""Whether a study has the people to finish its rating."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from firsthand.web.fieldwork.rating import queue, raters
from firsthand.web.fieldwork.rating.models import Arbitrator, Place, RatingItem
from firsthand.web.studies.allowed import people
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class Shortage:
    # How many raters an item needs, and how many people can rate at all.
    needed: int
    raters: int
    arbitrators: int
    # Disputes that no arbitrator may take, and those that all who may have skipped.
    stuck: int
    skipped: int


def shortage(study: Study, items: QuerySet[RatingItem]) -> Shortage:
    ready = study.participants.filter(Q(join_code__for_rater__isnull=False) | Q(steps__phase="debrief"))
    named = Arbitrator.objects.filter(participant__study=study).exclude(
        participant__care_states__is_spared=True
    )
    ordinary = set(ready.values_list("pk", flat=True)) - raters.unavailable(study)
    arbitrators = set(named.values_list("participant", flat=True))
    willing = {each.participant.pk for each in people(study, ordinary | arbitrators) if each.allowed.research}

    disputed = items.filter(queue.OPEN, state=RatingItem.State.DISPUTED)
    theirs = Place.objects.filter(item=OuterRef(OuterRef("pk")), participant=OuterRef("participant"))
    may = named.filter(~Exists(theirs.filter(state=Place.State.RATED)), participant__in=willing).filter(
        ~Exists(RatingItem.objects.filter(pk=OuterRef(OuterRef("pk")), author=OuterRef("participant")))
    )
    will = may.filter(~Exists(theirs.filter(state__in=queue.UNRATED, is_reopened=False)))
    return Shortage(
        needed=study.protocol.rating.raters,
        raters=len(ordinary & willing),
        arbitrators=len(arbitrators & willing),
        stuck=disputed.filter(~Exists(may)).count(),
        skipped=disputed.filter(Exists(may), ~Exists(will)).count(),
    )
