"""Confidential complaints. An open one stays with its overseers until its writer takes it back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.governance.oversight import offices
from firsthand.web.governance.oversight.models import Appointment, Complaint
from firsthand.web.studies import journal, terms
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Participant, Study
from firsthand.web.studies.scrubbing import scrub_after_commit

MOST = 50


class Case(NamedTuple):
    """A complaint, its writer, and the serving overseers who may read it."""

    complaint: Complaint
    writer: Participant
    holders: list[User]


def of(participant: Participant, words: int | None = None) -> list[Complaint]:
    """With `words`, only those written under the participant's private words of that number."""
    everyones = Complaint.objects.filter(study=participant.study_id)
    theirs = (each for each in everyones if each.writer == participant.public_id)
    return [each for each in theirs if words in (None, each.words)]


def cases(study: Study, complaints: Sequence[Complaint] | None = None) -> list[Case]:
    """Of these complaints, or else of all the study's."""
    chosen = list(study.complaints.all()) if complaints is None else complaints
    terms = list(study.appointments.select_related("user")) if chosen else []
    writers = study.participants.in_bulk({each.writer for each in chosen}, field_name="public_id")
    return [Case(each, writers[each.writer], _holders(each, writers[each.writer], terms)) for each in chosen]


def held_by(study: Study, overseer: User) -> list[Case]:
    return [case for case in cases(study) if overseer in case.holders]


def _holders(complaint: Complaint, writer: Participant, terms: Sequence[Appointment]) -> list[User]:
    """Those whom the form named. Their successors take over only when the writer cannot be asked."""
    named = {term.user_id for term in terms if term.pk in complaint.readers}
    succession = [
        term.user for term in offices.with_successors(terms, complaint.readers) if term.ended_at is None
    ]
    return [user for user in succession if user.pk in named] or (succession if writer.erased_at else [])


def readers_mark(study: Study) -> str:
    """The form carries this for the overseers whom it named."""
    return fingerprint(_serving(study))


def _serving(study: Study) -> list[int]:
    return list(study.appointments.filter(ended_at=None).values_list("pk", flat=True))


def send(participant: Participant, text: str, *, is_signed: bool, seen: str, words: int = 1) -> None:
    """Store a complaint. Sending the same words again only passes the first to those who now serve."""
    with locked_study(participant.study) as study, locked(participant) as fresh:
        readers, earlier = _serving(study), of(fresh, words)
        if not readers or seen != fingerprint(readers):
            raise Refused(_("The overseers have changed. Check who will read this, and send it again."))
        if same := next((each for each in earlier if each.text == text), None):
            with changing(same) as complaint:
                if complaint.is_closed:
                    complaint.told = []
                complaint.readers = sorted({*complaint.readers, *readers})
                complaint.is_signed, complaint.is_closed = is_signed, False
            _note(same, "open")
            return
        if len(earlier) >= MOST:
            raise Refused(_("One person can write at most %(count)s times.") % {"count": MOST})
        new = study.complaints.create(
            writer=fresh.public_id,
            words=words,
            sent=clock.now().isoformat(timespec="seconds"),
            readers=readers,
            told=[],
            is_signed=is_signed,
            is_closed=False,
            text=text,
        )
        _note(new, "open")


def _note(complaint: Complaint, state: str) -> None:
    """The entry does not name the writer, and an erasure adds none, since that would point to them."""
    journal.note(journal.Kind.COMPLAINT, complaint.study, id=complaint.public_id, state=state)


def take_back(complaint: Complaint) -> None:
    with transaction.atomic():
        _note(complaint, "erased")
        erase([complaint])


@contextmanager
def changing(complaint: Complaint) -> Iterator[Complaint]:
    """A fresh copy under a lock, which is saved afterwards."""
    with transaction.atomic():
        fresh = Complaint.objects.select_for_update().filter(pk=complaint.pk).first()
        if fresh is None:
            raise Refused(_("This complaint was taken back or erased."))
        yield fresh
        fresh.save()


def answer(complaint: Complaint, overseer: User, text: str, *, closes: bool) -> None:
    with offices.acting(complaint.study, overseer) as study:
        with changing(complaint) as fresh:
            fresh.answer = f"{fresh.answer}\n\n{overseer}: {text}".strip()
            fresh.is_closed = fresh.is_closed or closes
        if closes:
            _note(complaint, "closed")
        _erase_settled(study)


def erase(complaints: Sequence[Complaint]) -> None:
    if complaints:
        Complaint.objects.filter(pk__in=[each.pk for each in complaints]).delete()
        scrub_after_commit()


def erase_closed(participant: Participant) -> None:
    """Runs before any erasure. An organiser can bring one about, so the open complaints stay."""
    erase([each for each in of(participant) if each.is_closed or participant.is_preview])


def erase_all_settled() -> None:
    for study in Study.objects.filter(complaints__isnull=False).distinct():
        _erase_settled(study)


def _erase_settled(study: Study) -> None:
    """Once the writer is erased, delete closed complaints and, after retention, those that nobody holds."""
    for complaint, writer, holders in cases(study):
        if writer.erased_at and (
            complaint.is_closed or (not holders and terms.is_past(terms.kept_until(writer).data))
        ):
            erase([complaint])
