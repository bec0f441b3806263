"""Mail to those who agreed to follow-up and left an address. It holds nothing that they wrote."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.protocol.journey import FollowUp
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import CareState
from firsthand.web.fieldwork.journey import plan, progress
from firsthand.web.fieldwork.journey.models import Letter, Step
from firsthand.web.studies import mail, people
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin.links import return_link

# Long enough to reach the debrief unprompted.
_DEBRIEF_AFTER = timedelta(minutes=30)
_TRY_AGAIN_AFTER = timedelta(hours=1)
_LAST_LETTER_WITHIN = timedelta(days=400)


def send_due() -> None:
    if not mail.available():
        return
    ended = CareState.objects.filter(
        ended_at__gt=clock.now() - _LAST_LETTER_WITHIN,
        participant__contact__isnull=False,
        participant__is_preview=False,
        participant__study__is_shut=False,
    )
    for participant in _perhaps_due(ended):
        with suppress(Erased):
            with gate.visit(participant, present=False) as visit:
                claimed = _claim(visit)
            if claimed and mail.send(*claimed[1:], once=f"letter {claimed[0]}"):
                Letter.objects.filter(pk=claimed[0]).update(sent=True)


def _perhaps_due(ended: QuerySet[CareState]) -> list[int]:
    """Leaves out those whose present letter is settled, so that most rounds take nobody's lock."""
    people_ended = ended.values("participant")
    sent = Letter.objects.filter(participant__in=people_ended, sent=True).values_list("participant", "about")
    read = Step.objects.filter(participant__in=people_ended, questionnaire="")
    settled = {*sent, *read.values_list("participant", "phase")}
    studies = Study.objects.filter(pk__in=ended.values("participant__study"))
    protocols, consented = {study.pk: study.protocol for study in studies}, frozenset([plan.Page("consent")])
    due = []
    for participant, study, ended_at in ended.values_list("participant", "participant__study", "ended_at"):
        if study in protocols:
            willing = plan.Progress(consented, clock.now(), ended_at=ended_at, follow_up=True)
            if (participant, _about(plan.open_follow_up(protocols[study], willing))) not in settled:
                due.append(participant)
    return due


def _about(follow_up: FollowUp | None) -> str:
    return plan.FOLLOW_UP + follow_up.id if follow_up else "debrief"


def _claim(visit: gate.Visit) -> tuple[int, str, str, str] | None:
    """The letter that is due, with its address, subject and body. The try is noted, so the next waits."""
    participant, so_far = visit.participant, progress.read(visit)
    address = people.contact_of(participant).email
    if not (address and so_far.follow_up and so_far.ended_at):
        return None
    follow_up = plan.open_follow_up(visit.protocol, so_far)
    about = _about(follow_up)
    too_soon = so_far.ending != "vanished" and visit.now - so_far.ended_at < _DEBRIEF_AFTER
    if plan.Page(about) in so_far.done or too_soon:
        return None
    letter, is_new = participant.letters.get_or_create(about=about, defaults={"tried_at": visit.now})
    if letter.sent or (not is_new and visit.now - letter.tried_at < _TRY_AGAIN_AFTER):
        return None
    letter.tried_at = visit.now
    letter.save()
    with translation.override(participant.language):
        context = {"protocol": visit.protocol, "follow_up": follow_up, "link": return_link(participant)}
        # A subject can be seen on a locked phone, so it does not say what the study is about.
        subject = _("Thank you for taking part. How are you?")
        return letter.pk, address, subject, render_to_string("journey/letter.txt", context)
