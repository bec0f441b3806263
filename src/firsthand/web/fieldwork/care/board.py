"""What the facilitator's board shows: state and distress, and no word of any transcript."""

import mmap
import os
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.queries import Prepared, Slot, together
from firsthand.web.fieldwork.care import duty, flags, places, rules
from firsthand.web.fieldwork.care.models import Alert, Incident, Note, Standing
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, Study

_SHARED_FOR_SECONDS = 2
# A fuller room is listed less often, so that listing it costs the same each second.
_PEOPLE_A_SECOND = 100
MOST_LISTED = 50
MOST_NAMED = 5
_NEED = {"danger": 0, "warning": 1}
_shared: dict[tuple[bytes, int, str], tuple[float, dict[str, Any] | None]] = {}
# Memory that assistants share with the front, by which one process makes the others forget.
_generation = mmap.mmap(-1, 8)
_IN_STUDY = Q(participant__study=Slot("study", BigIntegerField()))
_unclosed_alerts = Prepared(
    lambda: (
        Alert.objects.filter(_IN_STUDY)
        .exclude(stage=Alert.Stage.CLOSED)
        .select_related("participant", "acknowledged_by")
    )
)
_standings = Prepared(
    lambda: (
        Standing.objects.filter(_IN_STUDY)
        .order_by("participant")
        .select_related("participant__keys", "sitting")
    )
)
_notes_in_talks = Prepared(
    lambda: Note.objects.filter(
        participant__in=Standing.objects.filter(_IN_STUDY).exclude(alert=None).values("participant")
    ).values_list("participant", "author")
)
unanswered_levels = Prepared(
    lambda: Alert.objects.filter(_IN_STUDY, stage=Alert.Stage.RAISED).values_list("escalation", flat=True)
)


@dataclass
class Row:
    standing: Standing
    state: str
    # "danger", "warning", "success" or "", for the state and for the distress rating.
    tone: str
    distress_tone: str
    minutes: int | None
    silent_minutes: int


def find_person(study: Study, public_id: str) -> Participant:
    people = study.participants.select_related("keys").filter(erased_at=None)
    person = people.filter(public_id=public_id).first() if public_id.isalnum() else None
    if person is None:
        raise Http404
    return person


def row(standing: Standing, protocol: Protocol, now: datetime) -> Row:
    state, tone = _state(standing, protocol, now)
    response = "carry on"
    if standing.distress is not None:
        response = rules.respond_to_distress(protocol.distress, standing.distress, standing.baseline)
    silence = now - standing.seen_at
    return Row(
        standing,
        state,
        tone,
        distress_tone={"carry on": "", "offer break": "warning"}.get(response, "danger"),
        minutes=int(standing.sitting.seconds // 60) if standing.sitting else None,
        silent_minutes=0
        if (standing.ending and not standing.sitting) or silence < rules.AWAY_AFTER
        else int(silence.total_seconds() // 60),
    )


def _state(standing: Standing, protocol: Protocol, now: datetime) -> tuple[str, str]:
    sitting = standing.sitting
    if standing.alert_id:
        return _("Needs a person"), "danger"
    if standing.ending and not sitting:
        return standing.get_ending_display(), "warning" if standing.ending == "vanished" else ""
    if sitting and now - standing.seen_at > rules.AWAY_AFTER:
        return _("Away"), "warning"
    if standing.pause:
        return _("On a break"), "info"
    if sitting is None:
        return (_("Waiting for a place"), "info") if standing.asked_for_place_at else (_("Getting ready"), "")
    if sitting.seconds - sitting.seconds_at_check_in >= protocol.limits.check_in_minutes * 60:
        return _("At a check-in"), "info"
    if sitting.is_rating:
        return _("Rating"), "success"
    return _("Practising") if sitting.is_practice else _("In the sitting"), "success"


def read(study: Study, *, may_be_shared: bool, wanted: str = "") -> dict[str, Any]:
    """Alerts are always fresh. The rest is slow for a full room, so open boards share it briefly."""
    key, now = (_generation[:], study.pk, get_language()), time.monotonic()
    if any(other[0] != key[0] for other in list(_shared)):
        _shared.clear()
    stale_at, overview = _shared.get(key, (now, None))
    if wanted:
        overview = _overview(study, wanted)
    elif overview is None or not may_be_shared or now > stale_at:
        if overview is not None:
            # Other boards keep the old one meanwhile, or each would make its own.
            _shared[key] = (now + _SHARED_FOR_SECONDS, overview)
        overview = _overview(study)
        seconds = max(_SHARED_FOR_SECONDS, overview["seated"] / _PEOPLE_A_SECOND)
        _shared[key] = (time.monotonic() + seconds, overview)
    alerts, notes = together(_unclosed_alerts, _notes_in_talks, study=study.pk)
    holding = [alert for alert in alerts if alert.stage != Alert.Stage.FOLLOW_UP]
    return {
        **overview,
        "alerts": sorted(holding, key=lambda alert: alert.stage != Alert.Stage.RAISED),
        "wrote_last": {participant for participant, author in dict(notes).items() if author is None},
        "to_follow_up": [alert for alert in alerts if alert.stage == Alert.Stage.FOLLOW_UP],
    }


def withdrawn(study: Study) -> QuerySet[Incident]:
    """Alerts that ended in a withdrawal, of which no facilitator has yet taken note."""
    return study.incidents.filter(kind=Incident.Kind.WITHDREW, by=None)


def to_read(study: Study) -> int:
    return flags.in_state(study, flags.State.WAITING).count()


def _need(each: Row) -> tuple[bool, bool, int, int]:
    standing = each.standing
    tone = min(_NEED.get(each.distress_tone, 2), _NEED.get(each.tone, 2))
    return not standing.alert_id, bool(standing.ending), tone, -(standing.distress or 0)


def forget_shared() -> None:
    _generation[:] = os.urandom(8)
    _shared.clear()


def _names(users: list[int]) -> str:
    """Only the first few, or a large team would push the alerts off the screen."""
    first = User.objects.filter(pk__in=sorted(users)[:MOST_NAMED]).order_by("pk")
    return ", ".join(map(str, first)) + (f" +{len(users) - MOST_NAMED}" if len(users) > MOST_NAMED else "")


def _overview(study: Study, wanted: str = "") -> dict[str, Any]:
    protocol, now = study.protocol, clock.now()
    everyone = _standings(study=study.pk)
    named = [each for each in everyone if wanted.casefold() in each.participant.pseudonym.casefold()]
    rows = [row(standing, protocol, now) for standing in named]
    rows.sort(key=lambda each: (not each.standing.alert_id, bool(each.standing.ending)))
    if len(rows) > MOST_LISTED:
        rows.sort(key=_need)
    listing = {"study": study, "rows": rows[:MOST_LISTED], "total": len(rows), "wanted": wanted}
    seated = sum(each.sitting_id is not None for each in everyone)
    return {
        "people": render_to_string("care/people.html", listing),
        "is_crowded": len(rows) > MOST_LISTED,
        "quiet_seconds": min(30, max(4, seated // 60)),
        "on_duty": _names(duty.on_duty(study)),
        "seated": seated,
        "free": places.free(study, protocol),
        "waiting": places.waiting(study).count(),
    }
