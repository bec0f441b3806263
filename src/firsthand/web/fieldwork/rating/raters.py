"""Who rates: those who only rate, arbitrators, and the groups that people chose to declare."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Max, Q

from firsthand.web.core import vault
from firsthand.web.fieldwork.journey.models import RaterCode
from firsthand.web.fieldwork.rating.models import Arbitrator, Declaration
from firsthand.web.studies import consent, journal, people
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import JoinCode, Participant, Purpose, Study

_members: dict[str, tuple[object, dict[str, set[int]]]] = {}


def make_rater_codes(study: Study, count: int) -> list[JoinCode]:
    with transaction.atomic():
        codes = people.make_join_codes(study, count)
        RaterCode.objects.bulk_create(RaterCode(join_code=code) for code in codes)
    return codes


def those_who_only_rate(study: Study) -> set[int]:
    """Their primary keys. They have no sitting and no measures, so a participant flow sets them apart."""
    taken = study.join_codes.filter(for_rater__isnull=False, participant__isnull=False)
    return set(taken.values_list("participant", flat=True))


def arbitrates(participant: Participant) -> bool:
    return Arbitrator.objects.filter(participant=participant).exists()


def name_arbitrator(participant: Participant, *, named: bool = True) -> None:
    with locked(participant) as fresh:
        journal.note(journal.Kind.ARBITRATOR, fresh, named=named)
        if named:
            Arbitrator.objects.get_or_create(participant=fresh)
        else:
            Arbitrator.objects.filter(participant=fresh).delete()


def group_digest(study: Study, group: str) -> str:
    return vault.digest(f"group {study.public_id} {group}")[:16]


def declared_by(participant: Participant) -> list[str] | None:
    """None if they would rather not say."""
    found = participant.declarations.first()
    return None if found is None else list(found.groups)


def declare(participant: Participant, groups: Iterable[str] | None) -> None:
    """Nothing is kept without consent to sensitive data."""
    with locked(participant) as fresh:
        groups, before = None if groups is None else list(groups), declared_by(fresh)
        if before is not None and before != groups:
            journal.note(journal.Kind.GROUPS, fresh, of="rating")
        Declaration.objects.filter(participant=fresh).delete()
        if groups is not None and consent.allows(fresh, Purpose.SENSITIVE_DATA):
            Declaration.objects.create(participant=fresh, groups=list(groups))


def members(study: Study) -> dict[str, set[int]]:
    """Who declared each group, by its digest. Declarations are only added and deleted, never edited."""
    declarations = Declaration.objects.filter(participant__study=study)
    stamp = declarations.aggregate(Count("pk"), Max("pk"))
    known = _members.get(study.public_id)
    if known is None or known[0] != stamp:
        found = defaultdict(set)
        for row in declarations.select_related("participant__keys"):
            for group in row.groups or ():
                found[group_digest(study, group)].add(row.participant_id)
        known = _members[study.public_id] = (stamp, dict(found))
    return known[1]


def forget_members() -> None:
    _members.clear()


def unavailable(study: Study) -> set[int]:
    """Those whom no item should wait for: arbitrators, and people whom care keeps from rating."""
    either = Q(arbitrators__isnull=False) | Q(care_states__is_spared=True)
    return set(study.participants.filter(either).values_list("pk", flat=True))
