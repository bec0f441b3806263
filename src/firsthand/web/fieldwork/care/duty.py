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
    WHERE d.study_id = %(study)s AND d.seen_at > %(since)s
"""


def on_duty(study: Study) -> list[int]:
    """Their user ids."""
    values = {"study": study.pk, "since": clock.now() - rules.DUTY_LAPSES_AFTER}
    return [user for (user,) in sql.rows(f"SELECT DISTINCT d.user_id {SEEN_SINCE}", values)]


def start(study: Study, user: User) -> None:
    Duty.objects.update_or_create(study=study, user=user, defaults={"seen_at": clock.now()})


def finish(study: Study, user: User) -> None:
    study.duties.filter(user=user).delete()


def beat(study: Study, user: User) -> bool:
    """Record that their board is still open. Returns whether they are on duty."""
    now = clock.now()
    values = {"study": study.pk, "user": user.pk, "since": now - _FORGOTTEN_AFTER, "due": now - _WRITE_EVERY}
    found = sql.rows(f"SELECT d.id, d.seen_at < %(due)s {SEEN_SINCE} AND d.user_id = %(user)s", values)
    if found and found[0][1]:
        sql.execute("UPDATE care_duty SET seen_at = %s WHERE id = %s", [now, found[0][0]])
    return bool(found)
