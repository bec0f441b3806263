"""Who is watching the board. Duty lasts only while their board keeps reporting."""

from datetime import timedelta

from django.db.models import BigIntegerField, DateTimeField, Exists, OuterRef, QuerySet

from firsthand.web.core import clock
from firsthand.web.core.queries import Prepared, Slot
from firsthand.web.fieldwork.care import rules
from firsthand.web.fieldwork.care.models import Duty
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Membership, Study

_WRITE_EVERY = timedelta(seconds=20)
# Duty comes back by itself after a lost connection, but not when someone opens a page the next day.
_FORGOTTEN_AFTER = timedelta(hours=1)


def _of_members() -> QuerySet[Duty]:
    return Duty.objects.filter(
        Exists(Membership.objects.filter(study=OuterRef("study"), user=OuterRef("user")))
    )


_STUDY = Slot("study", BigIntegerField())
_duties = Prepared(lambda: _of_members().filter(study=_STUDY).values_list("user", "seen_at"))
_own_beat = Prepared(
    lambda: (
        _of_members()
        .filter(study=_STUDY, user=Slot("user", BigIntegerField()))
        .values_list("seen_at", flat=True)
    )
)
# A row if anyone is on duty in the study of the participant `pk`.
anyone_for_participant = Prepared(
    lambda: (
        _of_members()
        .filter(
            study__participants=Slot("pk", BigIntegerField()), seen_at__gt=Slot("lapsed", DateTimeField())
        )
        .values_list("user")[:1]
    )
)


def on_duty(study: Study) -> list[int]:
    """Their user ids."""
    lapsed = clock.now() - rules.DUTY_LAPSES_AFTER
    return [user for user, seen_at in _duties(study=study.pk) if seen_at > lapsed]


def start(study: Study, user: User) -> None:
    Duty.objects.update_or_create(study=study, user=user, defaults={"seen_at": clock.now()})


def finish(study: Study, user: User) -> None:
    study.duties.filter(user=user).delete()


def beat(study: Study, user: User) -> bool:
    """Whether they are on duty."""
    now, seen_at = clock.now(), _own_beat.first(study=study.pk, user=user.pk)
    if seen_at is None or now - seen_at > _FORGOTTEN_AFTER:
        return False
    if now - seen_at > _WRITE_EVERY:
        study.duties.filter(user=user).update(seen_at=now)
    return True
