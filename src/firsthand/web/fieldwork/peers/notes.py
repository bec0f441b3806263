"""What a participant can do with notes. Nothing reaches anyone until `moderation` delivers it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import rolling
from firsthand.web.fieldwork.peers.models import PeerNote, Reason, Report, Setting, State
from firsthand.web.studies import consent, journal
from firsthand.web.studies.accounts.models import User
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
