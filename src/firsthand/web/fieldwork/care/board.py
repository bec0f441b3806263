"""What the facilitator's board shows: state and distress, and no word of any transcript."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Model, QuerySet
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core import clock, sql
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.care import duty, flags, places, rules
from firsthand.web.fieldwork.care.models import Alert, CareState, Incident, Sitting
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Keys, Participant, Study

_SHARED_FOR_SECONDS = 2
# A fuller room is listed less often, so that listing it costs the same each second.
_PEOPLE_A_SECOND = 100
MOST_LISTED = 50
MOST_NAMED = 5
_NEED = {"danger": 0, "warning": 1}
_COUNTS = f"""
    SELECT (SELECT COUNT(*) FROM care_incident WHERE study_id = s.id AND kind = %s AND by_id IS NULL),
        (SELECT COUNT(*) FROM care_unscreened WHERE study_id = s.id),
        (SELECT COUNT(*) FROM care_flag WHERE state_mark = %s),
        (SELECT COUNT(*) FROM studies_participant WHERE study_id = s.id AND erased_at IS NOT NULL),
        COALESCE(({sharing.STOPPAGE} AND study_id = s.id), '')
    FROM studies_study s WHERE s.id = %s
"""
# With whether the participant wrote the last line of the talk.
_UNCLOSED_ALERTS = """
    (SELECT author_id IS NULL FROM care_note WHERE participant_id = p.id ORDER BY id DESC LIMIT 1)
    FROM care_alert a JOIN studies_participant p ON p.id = a.participant_id
    LEFT JOIN accounts_user u ON u.id = a.acknowledged_by_id
    WHERE p.study_id = %s AND a.stage <> 'closed' ORDER BY a.id
"""
_EVERYONE = """
    FROM care_standing t JOIN studies_participant p ON p.id = t.participant_id
    LEFT JOIN studies_keys k ON k.participant_id = p.id LEFT JOIN care_sitting s ON s.id = t.sitting_id
    WHERE p.study_id = %s ORDER BY p.id
"""


@dataclass
class Row:
    care_state: CareState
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


def row(care_state: CareState, protocol: Protocol, now: datetime) -> Row:
    state, tone = _state(care_state, protocol, now)
    response = "carry on"
    if care_state.distress is not None:
        response = rules.respond_to_distress(protocol.distress, care_state.distress, care_state.baseline)
    silence = now - care_state.seen_at
    return Row(
        care_state,
        state,
        tone,
        distress_tone={"carry on": "", "offer break": "warning"}.get(response, "danger"),
        minutes=int(care_state.sitting.seconds // 60) if care_state.sitting else None,
        silent_minutes=0
        if (care_state.ending and not care_state.sitting) or silence < rules.AWAY_AFTER
        else int(silence.total_seconds() // 60),
    )


def _state(care_state: CareState, protocol: Protocol, now: datetime) -> tuple[str, str]:
    sitting = care_state.sitting
    if care_state.alert_id:
        return _("Needs a person"), "danger"
    if care_state.ending and not sitting:
        return care_state.get_ending_display(), "warning" if care_state.ending == "vanished" else ""
    if sitting and now - care_state.seen_at > rules.AWAY_AFTER:
        return _("Away"), "warning"
    if care_state.pause:
        return _("On a break"), "info"
    if sitting is None:
        return (
            (_("Waiting for a place"), "info") if care_state.asked_for_place_at else (_("Getting ready"), "")
        )
    if sitting.seconds - sitting.seconds_at_check_in >= protocol.limits.check_in_minutes * 60:
        return _("At a check-in"), "info"
    if sitting.is_rating:
        return _("Rating"), "success"
    return _("Practising") if sitting.is_practice else _("In the sitting"), "success"


class Counts(NamedTuple):
    """What each open staff page asks of a study."""

    withdrawn: int
    unscreened: int
    to_read: int
    erased: int
    stoppage: str


def counts(study: int) -> Counts:
    waiting = flags.state_mark(study, flags.State.WAITING)
    return Counts(*sql.rows(_COUNTS, [Incident.Kind.WITHDREW.value, waiting, study])[0])


def read(study: Study, erased: int, *, may_be_shared: bool, wanted: str = "") -> dict[str, Any]:
    """Alerts are always fresh. The rest is slow for a full room, so open boards share it briefly."""
    overview = (
        _overview(study, wanted) if wanted else _shared_overview(study, erased, renew=not may_be_shared)
    )
    alerts, wrote_last = [], set()
    tables: dict[str, type[Model]] = {"a": Alert, "p": Participant, "u": User}
    for alert, participant, user, is_theirs in sql.select(tables, _UNCLOSED_ALERTS, [study.pk]):
        alert.participant, alert.acknowledged_by = participant, user
        alerts.append(alert)
        if is_theirs:
            wrote_last.add(participant.pk)
    holding = [alert for alert in alerts if alert.stage != Alert.Stage.FOLLOW_UP]
    return {
        **overview,
        "alerts": sorted(holding, key=lambda alert: alert.stage != Alert.Stage.RAISED),
        "wrote_last": wrote_last,
        "to_follow_up": [alert for alert in alerts if alert.stage == Alert.Stage.FOLLOW_UP],
    }


def unclosed_alerts(study: Study) -> QuerySet[Alert]:
    return Alert.objects.filter(participant__study=study).exclude(stage=Alert.Stage.CLOSED)


def withdrawn(study: Study) -> QuerySet[Incident]:
    """Alerts that ended in a withdrawal, of which no facilitator has yet taken note."""
    return study.incidents.filter(kind=Incident.Kind.WITHDREW, by=None)


def _need(each: Row) -> tuple[bool, bool, int, int]:
    care_state = each.care_state
    tone = min(_NEED.get(each.distress_tone, 2), _NEED.get(each.tone, 2))
    return not care_state.alert_id, bool(care_state.ending), tone, -(care_state.distress or 0)


def _shared_overview(study: Study, erased: int, *, renew: bool) -> dict[str, Any]:
    # The key changes with each erasure, through whichever server, so no board goes on naming the person.
    key = f"board:{study.public_id}:{get_language()}:{erased}"
    overview: dict[str, Any] | None = None if renew else cache.get(key)
    if overview is None:
        overview = _overview(study)
        cache.set(key, overview, max(_SHARED_FOR_SECONDS, overview["seated"] / _PEOPLE_A_SECOND))
    return overview


def _names(users: list[int]) -> str:
    """Only the first few names, or a large team would push the alerts off the screen."""
    first = User.objects.filter(pk__in=sorted(users)[:MOST_NAMED]).order_by("pk")
    return ", ".join(map(str, first)) + (f" +{len(users) - MOST_NAMED}" if len(users) > MOST_NAMED else "")


def _overview(study: Study, wanted: str = "") -> dict[str, Any]:
    protocol, now = study.protocol, clock.now()
    everyone = []
    tables: dict[str, type[Model]] = {"t": CareState, "p": Participant, "k": Keys, "s": Sitting}
    for care_state, participant, keys, sitting in sql.select(tables, _EVERYONE, [study.pk]):
        care_state.participant, care_state.sitting, participant.keys = participant, sitting, keys
        everyone.append(care_state)
    named = [each for each in everyone if wanted.casefold() in each.participant.pseudonym.casefold()]
    rows = [row(care_state, protocol, now) for care_state in named]
    rows.sort(key=lambda each: (not each.care_state.alert_id, bool(each.care_state.ending)))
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
