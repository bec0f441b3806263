"""Periodic care: escalating alerts, and ending the sittings of people who have left."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import alerts, gate, rules
from firsthand.web.fieldwork.care.models import Alert, CareState, Ending, Incident
from firsthand.web.studies import mail
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import absolute


def escalate() -> None:
    """Call the organisers about an alert that nobody has acknowledged, and later call them once more."""
    raised = Alert.objects.filter(stage=Alert.Stage.RAISED, escalation__lt=2, participant__is_preview=False)
    to_tell = set()
    for found in (each for each in raised if each.raised_at <= clock.now() - timedelta(minutes=1)):
        with suppress(Erased), gate.visit(found.participant_id, present=False) as visit:
            alert = visit.alert
            if alert is None or alert.stage != Alert.Stage.RAISED:
                continue
            step = timedelta(minutes=visit.protocol.care.escalate_minutes)
            level = min(2, (visit.now - alert.raised_at) // step)
            if level > alert.escalation:
                alert.escalation = level
                alert.save(update_fields=["escalation"])
                visit.log(Incident.Kind.ESCALATED, cause=alert.cause)
                to_tell.add(visit.participant.study)
    for study in to_tell:
        _tell_organisers(study)


def raise_forgotten() -> None:
    """Sound an acknowledged alert again if its facilitator has done nothing for a long time."""
    waiting = Alert.objects.filter(stage=Alert.Stage.ASSESSING)
    for found in (each for each in waiting if each.acknowledged_at < clock.now() - timedelta(minutes=5)):
        with suppress(Erased), gate.visit(found.participant_id, present=False) as visit:
            alert = visit.alert
            if alert is None or alert.stage != Alert.Stage.ASSESSING or alert.acknowledged_at is None:
                continue
            written = [note.at for note in visit.participant.notes.exclude(author=None)]
            silence = visit.now - max([alert.acknowledged_at, *written])
            if silence >= 5 * timedelta(minutes=visit.protocol.care.escalate_minutes):
                alerts.call_again(visit, alert)
                visit.log(Incident.Kind.RAISED, cause=alert.cause)


def _tell_organisers(study: Study) -> None:
    """By mail, for those whose user name is an address. It names no participant."""
    with translation.override(study.language):
        subject = _("An alert is unanswered: %(study)s") % {"study": study.title}
        body = _(
            "A participant is waiting for a person, and nobody has answered. Please open the live view now:"
        )
    link = absolute(reverse("care:board", args=[study.public_id]))
    for name in study.memberships.filter(role=Role.ORGANISER).values_list("user__username", flat=True):
        if mail.is_address(name):
            mail.send(name, subject, f"{body}\n{link}\n")


def notice_absences() -> None:
    """End the sittings of people who have gone, and of a study that closed, which frees their places."""
    now = clock.now()
    due = Q(participant__study__status=Study.Status.CLOSED) & (Q(ending="") | Q(sitting__isnull=False))
    due |= Q(sitting__isnull=False, pause="", seen_at__lt=now - rules.AWAY_AFTER)
    seated = CareState.objects.filter(sitting__isnull=False).values("participant__study")
    for study in Study.objects.filter(pk__in=seated):
        gone = now - timedelta(minutes=study.protocol.limits.vanished_minutes)
        due |= Q(participant__study=study, sitting__isnull=False, seen_at__lt=gone)
    for participant in CareState.objects.filter(due).values_list("participant", flat=True):
        with suppress(Erased), gate.visit(participant, present=False) as visit:
            limit = timedelta(minutes=visit.protocol.limits.vanished_minutes)
            if visit.sitting and now - visit.care_state.seen_at > limit:
                # Only a practice is still open by now. It can be taken up again another day.
                visit.finish_sitting(Ending.VANISHED)
