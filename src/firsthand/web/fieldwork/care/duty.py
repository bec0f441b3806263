"""Who is watching the board. Duty lasts only while their board keeps reporting."""

from datetime import timedelta

from firsthand.web.core import clock, sql
from firsthand.web.fieldwork.care import rules
from firsthand.web.fieldwork.care.models import Duty
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study

_WRITE_EVERY = timedelta(seconds=20)
# Duty comes back by itself after a lost connection, but not when someone opens a page the next day.
_FORGOTTEN_AFTER = timedelta(hours=1)
# The duties in a study, of those who are still its members, that reported after a given moment.
SEEN_SINCE = """
    FROM care_duty d JOIN studies_membership m ON m.study_id = d.study_id AND m.user_id = d.user_id
    WHERE d.study_id = %s AND d.seen_at > %s
"""


def on_duty(study: Study) -> list[int]:
    """Their user ids."""
    lapsed = clock.now() - rules.DUTY_LAPSES_AFTER
    return [user for (user,) in sql.rows(f"SELECT DISTINCT d.user_id {SEEN_SINCE}", [study.pk, lapsed])]


def start(study: Study, user: User) -> None:
    Duty.objects.update_or_create(study=study, user=user, defaults={"seen_at": clock.now()})


def finish(study: Study, user: User) -> None:
    study.duties.filter(user=user).delete()


def beat(study: Study, user: User) -> bool:
    """Record that their board is still open. Returns whether they are on duty."""
    now = clock.now()
    mine = f"SELECT d.seen_at < %s {SEEN_SINCE} AND d.user_id = %s"
    found = sql.rows(mine, [now - _WRITE_EVERY, study.pk, now - _FORGOTTEN_AFTER, user.pk])
    if found and found[0][0]:
        Duty.objects.filter(study=study, user=user).update(seen_at=now)
    return bool(found)
