"""Whether anything has changed for an open page, found for a whole study at once.

A stamp stands for what a page must react to. It says only that something changed: the page then asks the
gate, as it would at a pulse. Stamps are read from the database, so no writer has to remember to announce.
"""

import hmac
import time
from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2b

from django.db.models import BigIntegerField, DateTimeField, Max, Q

from firsthand.web.core import clock, vault
from firsthand.web.core.queries import Prepared, Slot
from firsthand.web.fieldwork.capacity import lines
from firsthand.web.fieldwork.care import board, duty
from firsthand.web.fieldwork.care.models import Alert, Note, Standing
from firsthand.web.studies.models import Participant, Study

STAFF = "staff"
_PAGE_IS_CLOSED_AFTER = timedelta(minutes=5)
_LASTS = 24 * 3600
_STUDY = Slot("study", BigIntegerField())
_IN_STUDY = Q(participant__study=_STUDY)
_study = Prepared(lambda: Study.objects.filter(pk=_STUDY).annotate(newest=Max("versions__number")))
# In a full room nearly everyone is simply in their sitting, and needs no row to say so.
_standings = Prepared(
    lambda: (
        Standing.objects.filter(_IN_STUDY, seen_at__gt=Slot("since", DateTimeField()))
        .exclude(sitting__isnull=False, alert=None, pause="")
        .values_list("participant__public_id", "sitting", "alert", "pause", "ending")
    )
)
_alerts = Prepared(
    lambda: (
        Alert.objects.filter(_IN_STUDY)
        .exclude(stage=Alert.Stage.CLOSED)
        .values_list("participant__public_id", "pk", "stage", "cause", "escalation", "referral")
    )
)
_last_notes = Prepared(
    lambda: (
        Note.objects.filter(_IN_STUDY).order_by().values_list("participant__public_id").annotate(Max("pk"))
    )
)


def token_for(study: Study, participant: Participant | None = None) -> str:
    """Lets a page listen without a query. It opens nothing else."""
    claim = f"{study.pk}.{participant.public_id if participant else STAFF}.{int(time.time()) + _LASTS}"
    return f"{claim}.{vault.digest(f'changes {claim}')[:32]}"


def read_token(token: str) -> tuple[int, str] | None:
    claim, _, signature = token.rpartition(".")
    if not token.isascii() or not hmac.compare_digest(signature, vault.digest(f"changes {claim}")[:32]):
        return None
    study, who, until = claim.split(".")
    return (int(study), who) if int(until) > time.time() else None


@dataclass(frozen=True)
class Snapshot:
    everyone: object
    states: dict[str, object]

    def state(self, who: str) -> object:
        return (self.everyone if who != STAFF else None, self.states.get(who))


def stamp(state: object) -> str:
    # Keyed, since a state is easy to guess and a token outlasts a sign-out.
    return blake2b(repr(state).encode(), digest_size=8, key=vault.derived_key("stamps")).hexdigest()


def snapshot(study_id: int) -> Snapshot:
    study = _study.first(study=study_id)
    if study is None:
        return Snapshot(None, {})
    alerts, notes = _alerts(study=study_id), dict(_last_notes(study=study_id))
    own_alert = {alert[0]: alert for alert in alerts}
    rows = {row[0]: row for row in _standings(study=study_id, since=clock.now() - _PAGE_IS_CLOSED_AFTER)}
    states: dict[str, object] = {
        who: (rows.get(who), own_alert.get(who), notes.get(who)) for who in {*rows, *own_alert, *notes}
    }
    raised = [alert for alert in alerts if alert[2] == Alert.Stage.RAISED]
    states[STAFF] = (raised, lines.holdup(study), board.to_read(study), board.withdrawn(study).count())
    attended = bool(duty.on_duty(study))
    return Snapshot((study.is_paused, study.status, study.newest, attended, clock.moved()), states)
