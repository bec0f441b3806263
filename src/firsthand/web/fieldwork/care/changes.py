"""Whether anything has changed for an open page, found for a whole study at once.

A stamp stands for what a page must react to. It says only that something changed: the page then asks the
gate, as it would at a pulse. Stamps are read from the database, so no writer has to remember to announce.
"""

import hmac
import time
from dataclasses import dataclass
from datetime import timedelta
from hashlib import blake2b

from django.db.models import Max

from firsthand.web.core import clock, vault
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.care import board, duty
from firsthand.web.fieldwork.care.models import Alert, CareState, SupportMessage
from firsthand.web.studies.models import Participant, Study

STAFF = "staff"
_PAGE_IS_CLOSED_AFTER = timedelta(minutes=5)
_LASTS = 24 * 3600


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
    study = Study.objects.filter(pk=study_id).annotate(newest=Max("versions__number")).first()
    if study is None:
        return Snapshot(None, {})
    who = "participant__public_id"
    alerts = list(
        board.unclosed_alerts(study).values_list(who, "pk", "stage", "cause", "escalation", "referral")
    )
    notes = dict(
        SupportMessage.objects.filter(participant__study=study)
        .order_by()
        .values_list(who)
        .annotate(Max("pk"))
    )
    own_alert = {alert[0]: alert for alert in alerts}
    present = CareState.objects.filter(
        participant__study=study, seen_at__gt=clock.now() - _PAGE_IS_CLOSED_AFTER
    )
    # In a full room nearly everyone is simply in their sitting, and needs no row to say so.
    unusual = present.exclude(sitting__isnull=False, alert=None, pause="")
    rows = {row[0]: row for row in unusual.values_list(who, "sitting", "alert", "pause", "ending")}
    states: dict[str, object] = {
        who: (rows.get(who), own_alert.get(who), notes.get(who)) for who in {*rows, *own_alert, *notes}
    }
    raised = [alert for alert in alerts if alert[2] == Alert.Stage.RAISED]
    counts = board.counts(study)
    states[STAFF] = (raised, sharing.stoppage(study), counts.to_read, counts.withdrawn)
    attended = bool(duty.on_duty(study))
    return Snapshot((study.is_paused, study.status, study.newest, attended, clock.moved()), states)
