"""A frame's steps from draft to approval. Each takes the author's lock, and checks their consent under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.frames import tasks
from firsthand.web.findings.frames.models import Credit, Frame, State
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.studies import consent, journal
from firsthand.web.studies.jobs.tasks import enqueue
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Purpose

SAID_NO = (State.DECLINED, State.TAKEN_BACK)
_ANSWERABLE = (State.ASKED, State.PROPOSED, State.APPROVED)


def stamp(frame: Frame | None) -> str:
    """Changes whenever anyone changes the frame."""
    return frame.changed_at.isoformat() if frame else ""


def why_not(author: Participant, frame: Frame | None) -> str:
    """Why staff cannot work on this frame, or "" if they can."""
    if frame and frame.state in SAID_NO:
        return _("The author has said no to this question. Only they can open the question again.")
    if not consent.allows(author, Purpose.REUSE_IN_PACKS):
        return _("The author does not allow their questions to be reused.")
    return ""


def save(attempt: Attempt, wording: Wording, *, seen: str, ask: bool) -> Frame:
    """Staff's edit. `seen` is the stamp of the frame that their page showed. Raises BadInput."""
    with locked(attempt.participant_id) as author:
        frame = author.frames.filter(attempt=attempt).first()
        if refusal := why_not(author, frame):
            raise BadInput(refusal)
        if frame is None:
            frame = Frame(participant=author, attempt=attempt, wording=wording.stored())
        elif Wording.model_validate(frame.wording) == wording:
            if not ask or frame.state in (State.ASKED, State.APPROVED):
                return frame
        elif seen == stamp(frame):
            frame.wording, frame.revision, frame.state = wording.stored(), frame.revision + 1, State.DRAFT
        if frame.pk and seen != stamp(frame):
            raise BadInput(
                _(
                    "The author or a colleague changed this question meanwhile. Look again, then save once "
                    "more."
                )
            )
        if ask:
            frame.state, frame.proposal, frame.note = State.ASKED, None, ""
        _store(frame)
        if ask:
            enqueue(tasks.tell_author, frame=frame.pk)
        return frame


def discard(frame: Frame) -> None:
    """Staff drop a frame, from its packs too. An author's no stays on record."""
    with locked(frame.participant_id) as author:
        frames = author.frames.filter(pk=frame.pk).exclude(state__in=SAID_NO)
        tasks.take_out(author, author.pack_items.filter(frame__in=frames))
        if frames.delete()[0]:
            journal.note(journal.Kind.FRAME, author, id=frame.public_id, by_staff=True)


@contextmanager
def _answering(frame: Frame, revision: str) -> Iterator[Frame]:
    with locked(frame.participant_id) as author:
        fresh = author.frames.filter(pk=frame.pk, state__in=_ANSWERABLE).first()
        if fresh is None or str(fresh.revision) != revision:
            raise BadInput(
                _("This changed after you opened the page, so nothing was saved. Please look again.")
            )
        yield fresh


def approve(frame: Frame, revision: str, credit: str, name: str = "") -> None:
    with _answering(frame, revision) as fresh:
        if fresh.state != State.APPROVED:
            fresh.state, fresh.proposal, fresh.note = State.APPROVED, None, ""
            _change_credit(fresh, credit, name)
            _store(fresh)
            _record(fresh, "approved")


def propose(frame: Frame, revision: str, wording: Wording, note: str) -> None:
    with _answering(frame, revision) as fresh:
        if fresh.state == State.APPROVED:
            raise BadInput(_("You have approved this wording. To change it, first take your approval back."))
        fresh.state, fresh.note = State.PROPOSED, note
        fresh.proposal = None if wording == Wording.model_validate(fresh.wording) else wording.stored()
        _store(fresh)


def say_no(frame: Frame) -> None:
    """Decline, or take approval back. It applies to every wording, so a stale page may send it too."""
    with locked(frame.participant_id) as author:
        if fresh := author.frames.filter(pk=frame.pk).exclude(state__in=SAID_NO).first():
            journal.note(journal.Kind.FRAME, author, id=fresh.public_id, by_staff=False)
            was_approved = fresh.state == State.APPROVED or fresh.items.exists()
            tasks.take_out(author, fresh.items.all())
            fresh.state = State.TAKEN_BACK if was_approved else State.DECLINED
            fresh.wording = fresh.proposal = None
            fresh.note, fresh.credit, fresh.credit_name = "", Credit.NONE, ""
            _store(fresh)
            _record(fresh, fresh.state)
        for flag in flags.by_writer(author.pk):
            if flag.facts.get("frame") == frame.public_id:
                flag.delete()


def reopen(frame: Frame) -> None:
    """The author lets staff begin again."""
    with locked(frame.participant_id) as author:
        author.frames.filter(pk=frame.pk, state__in=SAID_NO).delete()


def set_credit(frame: Frame, credit: str, name: str = "") -> None:
    """The server's packs follow at once."""
    with locked(frame.participant_id) as author:
        if fresh := author.frames.filter(pk=frame.pk).exclude(state__in=SAID_NO).first():
            _change_credit(fresh, credit, name)
            fresh.save(update_fields=["credit", "credit_name"])


def _change_credit(frame: Frame, credit: str, name: str) -> None:
    chosen = (credit, name if credit == Credit.NAME else "")
    if frame.credit != Credit.NONE and (frame.credit, frame.credit_name) != chosen:
        journal.note(journal.Kind.CREDIT, frame.participant, id=frame.public_id)
        tasks.forget_published_text(frame.items.all())
    frame.credit, frame.credit_name = chosen


def _store(frame: Frame) -> None:
    frame.changed_at = clock.now()
    frame.save()


def _record(frame: Frame, answer: str) -> None:
    # The frame alone: naming its attempt would tie a credited name to all that a bundle says of the attempt.
    author = frame.participant
    commit(author.study, "frame", {"frame": frame.name, "answer": str(answer)}, participant=author)
