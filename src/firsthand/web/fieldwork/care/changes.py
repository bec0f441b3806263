"""Whether anything has changed for an open page, found for a whole study at once.

A stamp stands for what a page must react to. It says only that something changed: the page then asks the
gate, as it would at a pulse. Stamps are read from the database, so no writer has to remember to announce.
"""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2b

from django.core import signing

from firsthand.web.core import clock, sql, vault
from firsthand.web.fieldwork.care import board, duty, rules
from firsthand.web.fieldwork.care.models import Alert
from firsthand.web.studies.models import Participant, Study

STAFF = "staff"
_PAGE_IS_CLOSED_AFTER = timedelta(minutes=5)
_LASTS = 24 * 3600
_STUDY = f"""
    SELECT is_paused, status, (SELECT MAX(number) FROM studies_protocolversion WHERE study_id = s.id),
        EXISTS (SELECT 1 {duty.SEEN_SINCE})
    FROM studies_study s WHERE id = %(study)s
"""
_IN_STUDY = "JOIN studies_participant p ON p.id = participant_id WHERE p.study_id = %s"
_ALERTS = f"""
    SELECT p.public_id, a.id, stage, cause, escalation, referral
    FROM care_alert a {_IN_STUDY} AND stage <> 'closed' ORDER BY a.id
"""
_NOTES = f"SELECT p.public_id, MAX(n.id) FROM care_note n {_IN_STUDY} GROUP BY p.public_id"
# In a full room nearly everyone is simply in their sitting, and needs no row to say so.
_UNUSUAL = f"""
    SELECT p.public_id, sitting_id, alert_id, pause, ending FROM care_standing {_IN_STUDY}
    AND seen_at > %s AND (sitting_id IS NULL OR alert_id IS NOT NULL OR pause <> '')
"""


def token_for(study: Study, participant: Participant | None = None) -> str:
    """Lets a page listen without a query. It opens nothing else."""
    who = participant.public_id if participant else STAFF
    return signing.TimestampSigner(salt="changes").sign(f"{study.pk}.{who}")


def read_token(token: str) -> tuple[int, str] | None:
    try:
        study, who = signing.TimestampSigner(salt="changes").unsign(token, max_age=_LASTS).split(".")
    except signing.BadSignature:
        return None
    return int(study), who


@dataclass(frozen=True)
class Snapshot:
    everyone: object
    states: dict[str, object]

    def state(self, who: str) -> object:
        return (self.everyone if who != STAFF else None, self.states.get(who))


def stamp(state: object) -> str:
    # Keyed, since a state is easy to guess and a token outlasts a sign-out.
    return blake2b(repr(state).encode(), digest_size=8, key=vault.derived_key("stamps")).hexdigest()


def snapshot(study: int) -> Snapshot:
    now = clock.now()
    everyone = sql.rows(_STUDY, {"study": study, "since": now - rules.DUTY_LAPSES_AFTER})
    if not everyone:
        return Snapshot(None, {})
    alerts, notes = sql.rows(_ALERTS, [study]), dict(sql.rows(_NOTES, [study]))
    own_alert = {alert[0]: alert for alert in alerts}
    rows = {row[0]: row for row in sql.rows(_UNUSUAL, [study, now - _PAGE_IS_CLOSED_AFTER])}
    states: dict[str, object] = {
        who: (rows.get(who), own_alert.get(who), notes.get(who)) for who in {*rows, *own_alert, *notes}
    }
    raised = [alert for alert in alerts if alert[2] == Alert.Stage.RAISED]
    counts = board.counts(study)
    states[STAFF] = (raised, counts.stoppage, counts.to_read, counts.withdrawn)
    return Snapshot((everyone, clock.moved()), states)
