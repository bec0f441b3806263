"""Staff read each note before it is delivered."""

import secrets
from collections import Counter

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import PeerNote, Reason, Report, Setting, State
from firsthand.web.studies import consent, journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.allowed import people
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study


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
        with notes.locked_together(note.participant_id, receiver.pk):
            welcome = (
                consent.allows(receiver)
                and notes.setting_of(receiver).receives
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
            notes.keep_back_all(fresh, by)
