"""Sending, reporting and moderating notes. Staff read each one before it is delivered."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import flags, rolling
from firsthand.web.fieldwork.peers.models import PeerNote, Reason, Report, Setting, State
from firsthand.web.studies import consent, journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.consent import people
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study

LONGEST = 400
A_DAY = 5


@contextmanager
def locked_together(*participants: int | None) -> Iterator[None]:
    """Always in the same order, so that two people who write to each other cannot deadlock. Raises Erased."""
    with ExitStack() as stack:
        for pk in sorted({pk for pk in participants if pk is not None}):
            stack.enter_context(locked(pk))
        yield


def setting_of(participant: Participant) -> Setting:
    return participant.peer_settings.first() or Setting(participant=participant)


def received(participant: Participant) -> QuerySet[PeerNote]:
    """Newest first, without those that they reported."""
    notes = participant.peer_notes_received.filter(state=State.DELIVERED, report=None)
    return notes.select_related("participant__keys", "answer").order_by("-decided_at", "-pk")


def opens_at(participant: Participant) -> datetime | None:
    """When they can write again, if they have reached the limit."""
    recent = participant.peer_notes.filter(sent_at__gt=clock.now() - rolling.DAY).order_by("-sent_at")
    oldest = recent.values_list("sent_at", flat=True)[A_DAY - 1 : A_DAY].first()
    return rolling.next_minute(oldest + rolling.DAY) if oldest else None


def why_not(participant: Participant) -> str:
    """Why they cannot send a note now, or "" if they can."""
    if not consent.allows(participant):
        return _("You can write a note once you have agreed to take part.")
    if participant.study.status == Study.Status.CLOSED:
        return _("The study has closed, so nobody is there to pass on new notes.")
    if setting_of(participant).is_stopped:
        return _("The study's team has turned off sending notes for you. You can ask them about it.")
    if opens_at(participant):
        return _("You have sent %(count)s notes in a day, which is the limit. Thank you.") % {"count": A_DAY}
    return ""


def send(participant: Participant, text: str, message_id: str, answers: str = "") -> PeerNote:
    """`answers` is the public id of a note that they received. Raises BadInput."""
    gone = BadInput(_("The note that you were answering is gone, or has been answered."))
    original = received(participant).filter(public_id=answers).first() if answers else None
    try:
        with locked_together(participant.pk, original.participant_id if original else None):
            earlier = participant.peer_notes.filter(message_id=message_id).first()
            if earlier and earlier.text == text:
                return earlier
            if earlier:
                raise BadInput(_("This page had sent a note already. Press Send again to send this one too."))
            if refusal := why_not(participant):
                raise BadInput(refusal)
            if answers and (original is None or PeerNote.objects.filter(answers=original).exists()):
                raise gone
            return participant.peer_notes.create(
                message_id=message_id,
                text=text,
                answers=original,
                receiver_id=original.participant_id if original else None,
            )
    except Erased:
        raise gone from None


def report(participant: Participant, note: PeerNote, text: str) -> None:
    """The note leaves their page at once, and no other from its sender will come."""
    with locked_together(participant.pk, note.participant_id):
        Report.objects.get_or_create(note=note, defaults={"participant": participant, "text": text})
        journal.note(journal.Kind.PEER_REPORT, participant, id=note.public_id)


def choose(participant: Participant, *, receives: bool) -> None:
    with locked(participant) as fresh:
        Setting.objects.update_or_create(participant=fresh, defaults={"receives": receives})
        journal.note(journal.Kind.PEER_NOTES, fresh, receives=receives)


def keep_back_all(sender: Participant, by: User | None) -> None:
    sender.peer_notes.filter(state=State.WAITING).update(
        state=State.KEPT_BACK, reason=Reason.OTHER, decided_by=by, decided_at=clock.now()
    )


def erase_received(participant: Participant) -> None:
    participant.peer_notes_received.all().delete()


def notes_in(study: Study) -> QuerySet[PeerNote]:
    return PeerNote.objects.filter(participant__study=study, participant__is_preview=False).select_related(
        "participant__keys"
    )


def waiting(study: Study) -> list[PeerNote]:
    """Without those that the crisis screen holds, which a facilitator sees to first."""
    every = list(notes_in(study).filter(state=State.WAITING))
    withheld = flags.withheld(study)
    return [note for note in every if note.text not in withheld]


def open_reports(study: Study) -> QuerySet[Report]:
    return Report.objects.filter(participant__study=study, closed_by=None).select_related(
        "participant__keys", "note__participant__keys"
    )


def deliver(note: PeerNote, by: User) -> bool:
    """False if it was an answer to someone who no longer takes notes from its sender. Raises BadInput."""
    if note.text in flags.withheld(note.participant.study):
        raise BadInput(_("That note is held for signs of crisis. See to it in the live view first."))
    receiver = note.receiver or _least_written_to(note.participant)
    if receiver is None:
        raise BadInput(_("Nobody can receive this note yet, so it is still waiting."))
    try:
        with locked_together(note.participant_id, receiver.pk):
            welcome = (
                consent.allows(receiver)
                and setting_of(receiver).receives
                and receiver.pk not in _kept_apart(note.participant)
            )
            if welcome:
                _decide(note, by, state=State.DELIVERED, receiver=receiver)
            elif note.receiver:
                _decide(note, by, state=State.KEPT_BACK, reason=Reason.UNREACHABLE)
            else:
                raise Erased
            return welcome
    except Erased:
        raise BadInput(_("Someone's choices changed just now. Please try again.")) from None


def keep_back(note: PeerNote, by: User, reason: str) -> None:
    _decide(note, by, state=State.KEPT_BACK, reason=reason)


def _decide(note: PeerNote, by: User, **decision: object) -> None:
    waiting = PeerNote.objects.filter(pk=note.pk, state=State.WAITING)
    if not waiting.update(decided_by=by, decided_at=clock.now(), **decision):
        raise BadInput(_("A colleague has dealt with that note already."))


def _kept_apart(sender: Participant) -> set[int]:
    """Themselves, and anyone with a report between them."""
    reports = Report.objects.filter(Q(participant=sender) | Q(note__participant=sender))
    return {
        sender.pk,
        *(pk for pair in reports.values_list("participant", "note__participant") for pk in pair),
    }


def _least_written_to(sender: Participant) -> Participant | None:
    """Someone who shares their language if anyone does, and then has had the fewest notes."""
    study = sender.study
    opted_out = Setting.objects.filter(participant__study=study, receives=False)
    closed = _kept_apart(sender) | set(opted_out.values_list("participant", flat=True))
    had = Counter(notes_in(study).filter(state=State.DELIVERED).values_list("receiver", flat=True))
    willing = [
        person.participant
        for person in people(study)
        if person.allowed.research and person.participant.pk not in closed
    ]
    return min(
        willing,
        key=lambda one: (one.language != sender.language, had[one.pk], secrets.randbits(32)),
        default=None,
    )


def close_report(report: Report, by: User, *, stop_sender: bool) -> None:
    Report.objects.filter(pk=report.pk).update(closed_by=by)
    if stop_sender:
        set_stopped(report.note.participant, by, stopped=True)


def set_stopped(sender: Participant, by: User, *, stopped: bool) -> None:
    with locked(sender) as fresh:
        Setting.objects.update_or_create(participant=fresh, defaults={"is_stopped": stopped})
        journal.note(journal.Kind.PEER_NOTES, fresh, is_stopped=stopped)
        if stopped:
            keep_back_all(fresh, by)
