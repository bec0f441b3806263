"""Who is watching the board. Duty lasts only while their board keeps reporting."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet

from firsthand.web.core import clock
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


def on_duty(study: Study) -> list[int]:
    """Their user ids."""
    lapsed = clock.now() - rules.DUTY_LAPSES_AFTER
    return list(_of_members().filter(study=study, seen_at__gt=lapsed).values_list("user", flat=True))


def start(study: Study, user: User) -> None:
    Duty.objects.update_or_create(study=study, user=user, defaults={"seen_at": clock.now()})


def finish(study: Study, user: User) -> None:
    study.duties.filter(user=user).delete()


def beat(study: Study, user: User) -> bool:
    """Whether they are on duty."""
    now = clock.now()
    seen_at = _of_members().filter(study=study, user=user).values_list("seen_at", flat=True).first()
    if seen_at is None or now - seen_at > _FORGOTTEN_AFTER:
        return False
    if now - seen_at > _WRITE_EVERY:
        study.duties.filter(user=user).update(seen_at=now)
    return True
