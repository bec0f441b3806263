"""A study's life: a draft is edited in place, opening freezes it, and then only amendments change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.rating import intake
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.governance.organiser import readiness
from firsthand.web.governance.organiser.models import PendingAmendment
from firsthand.web.governance.oversight import approvals, charter, offices, record
from firsthand.web.governance.oversight.models import Act, Submission
from firsthand.web.runs import forgetting
from firsthand.web.studies import journal, keys
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Membership, ProtocolVersion, Role, Study
from firsthand.web.studies.privacy.erasure import erase


class Closed(Refused):
    """The study is closed."""


def create_study(
    protocol: Protocol, organiser: User, *, is_demo: bool = False, is_simulated: bool = False
) -> Study:
    with transaction.atomic():
        study = Study.objects.create(is_demo=is_demo, is_simulated=is_simulated)
        ProtocolVersion.objects.create(study=study, data=protocol.model_dump(mode="json"), author=organiser)
        Membership.objects.create(study=study, user=organiser, role=Role.ORGANISER)
        _copy_title_and_language(study, protocol)
    return study


def pending_amendment(study: Study) -> Protocol | None:
    pending = PendingAmendment.objects.filter(study=study).first()
    return Protocol.model_validate(pending.data) if pending else None


def working_copy(study: Study) -> Protocol:
    """What the organiser's forms show."""
    return pending_amendment(study) or study.protocol


def recorded(study: Study, among: str = "", name: str = "") -> list[dict[str, Any]]:
    """Each version that records may name or, with `among`, that list's entry `name` in each."""
    versions = [] if study.status == Study.Status.DRAFT else [each.data for each in study.versions.all()]
    return [entry for each in versions for entry in each[among] if entry["id"] == name] if among else versions


@contextmanager
def changing(study: Study) -> Iterator[Study]:
    """Read the working copy and save it inside this, so that no other edit falls between."""
    with locked_study(study) as fresh:
        if fresh.status == Study.Status.CLOSED:
            raise Closed(_("This study is closed, so its protocol cannot change."))
        yield fresh


def save(study: Study, protocol: Protocol) -> None:
    data = protocol.model_dump(mode="json")
    with changing(study) as fresh:
        if fresh.status == Study.Status.DRAFT:
            fresh.versions.update(data=data)
            _copy_title_and_language(fresh, protocol)
        elif protocol == fresh.protocol:
            PendingAmendment.objects.filter(study=fresh).delete()
        else:
            _require_new_ids(fresh, protocol)
            PendingAmendment.objects.update_or_create(study=fresh, defaults={"data": data})
        keys.forget_unused(fresh, [fresh.protocol, protocol])


def open_study(study: Study, seen: str) -> None:
    """`seen` is the fingerprint of the protocol that the organiser agreed to freeze."""
    with changing(study) as fresh:
        if fresh.status != Study.Status.DRAFT:
            raise Refused(_("This study is already open."))
        if fresh.is_paused:
            raise Refused(_("An overseer has paused this study, so it cannot open."))
        _require_ready(fresh, fresh.protocol, seen)
        fresh.status, fresh.opened_at = Study.Status.OPEN, clock.now()
        fresh.save(update_fields=["status", "opened_at"])
        fresh.versions.update(created_at=fresh.opened_at)
        recording.protocol_frozen(fresh.version)


def amend(study: Study, seen: str, *, reason: str, by: User) -> ProtocolVersion | None:
    """Record the pending amendment, or return None and leave it waiting for the overseers."""
    with changing(study) as fresh:
        protocol = pending_amendment(fresh)
        if protocol is None:
            raise Refused(_("There are no changes to record."))
        if not reason.strip():
            raise Refused(_("An amendment needs a reason."))
        _require_ready(fresh, protocol, seen)
        if approvals.submit(fresh, "protocol", seen, reason, by):
            return None
        approvals.use_up(fresh, "protocol")
        plan_before = fresh.protocol.rating
        version = ProtocolVersion.objects.create(
            study=fresh,
            number=fresh.version.number + 1,
            data=protocol.model_dump(mode="json"),
            reason=reason,
            author=by,
        )
        recording.protocol_frozen(version)
        PendingAmendment.objects.filter(study=fresh).delete()
        keys.forget_unused(fresh, [protocol])
        _copy_title_and_language(fresh, protocol)
        if protocol.rating != plan_before:
            transaction.on_commit(lambda: intake.replan(fresh))
    return version


def awaiting_approval(study: Study) -> list[Submission]:
    """The submissions whose text is still what the organisers propose."""
    current = {"charter": charter.draft_of(study), "protocol": pending_amendment(study)}
    submitted = study.submissions.order_by("pk")
    return [each for each in submitted if each.fingerprint == fingerprint(current[each.subject])]


def decide(study: Study, submission: Submission, overseer: User, *, approves: bool, note: str) -> None:
    """An overseer's word on an amendment or a charter. The last approval puts the text in force."""
    with offices.acting(study, overseer):
        if submission not in awaiting_approval(study):
            raise Refused(_("This is no longer waiting for approval."))
        words = ": ".join(filter(None, [submission.get_subject_display(), note]))
        if not approves and not note:
            raise Refused(_("Say why you do not approve."))
        submission.refusals.remove(*submission.refusals.filter(overseer=overseer))
        if not approves:
            submission.approvals.filter(overseer=overseer).delete()
            submission.refusals.add(record.note(study, Act.Kind.OBJECTED, overseer, words))
            return
        if submission.approvals.get_or_create(overseer=overseer)[1]:
            record.note(study, Act.Kind.APPROVED, overseer, words)
        if not submission.awaited:
            enact = charter.put_forward if submission.subject == charter.SUBJECT else amend
            enact(study, submission.fingerprint, reason=submission.reason, by=submission.by)


def discard_amendment(study: Study, seen: str) -> None:
    with changing(study) as fresh:
        _require_seen(working_copy(fresh), seen)
        save(fresh, fresh.protocol)
        approvals.use_up(fresh, "protocol")


def close_study(study: Study, *, by: User | None = None) -> None:
    """Starts the retention periods, and forgets the keys of its models and its runs."""
    with changing(study) as fresh:
        if fresh.status != Study.Status.OPEN:
            raise Refused(_("Only an open study can be closed."))
        retention = fresh.protocol.retention
        fresh.status, fresh.closed_at = Study.Status.CLOSED, clock.now()
        fresh.keep_contacts_until = fresh.closed_at.date() + timedelta(days=retention.contact_days)
        fresh.keep_data_until = fresh.closed_at.date() + timedelta(days=retention.research_days)
        fresh.save()
        dates = {"keep_data_until": fresh.keep_data_until, "keep_contacts_until": fresh.keep_contacts_until}
        journal.note(journal.Kind.CLOSED, fresh, by=journal.mark_of(by), **dates)
        record.note(fresh, Act.Kind.CLOSED, by=by)
        PendingAmendment.objects.filter(study=fresh).delete()
        keys.forget_unused(fresh, [])
        forgetting.forget_all(fresh)


def delete_draft(study: Study) -> None:
    with changing(study) as fresh:
        if fresh.status != Study.Status.DRAFT:
            raise Refused(_("Only a draft can be deleted."))
        if fresh.is_paused or fresh.acts.exclude(kind__in=[Act.Kind.APPOINTED, Act.Kind.APPROVED]).exists():
            raise Refused(_("This draft cannot be deleted, since that would erase its overseers' record."))
        journal.note(journal.Kind.DRAFT, fresh)
        for preview in fresh.participants.filter(erased_at=None):
            erase(preview)
        fresh.delete()


def _require_seen(protocol: Protocol, seen: str) -> None:
    if seen != fingerprint(protocol):
        raise Refused(_("The protocol changed after you loaded this page. Look at it again first."))


def _require_new_ids(study: Study, protocol: Protocol) -> None:
    for reused, name in study.history.reused_in(protocol):
        raise Refused(
            _("The id “%(id)s” belongs to “%(name)s”, which was removed. Give the new entry another id.")
            % {"id": reused, "name": name.pick(get_language())[:60]}
        )


def _require_ready(study: Study, protocol: Protocol, seen: str) -> None:
    _require_seen(protocol, seen)
    _require_new_ids(study, protocol)
    if gaps := readiness.gaps(study, protocol):
        raise Refused(_("The protocol is not ready: %(gaps)s") % {"gaps": " ".join(gaps)})


def _copy_title_and_language(study: Study, protocol: Protocol) -> None:
    study.language = protocol.languages[0]
    study.title = " ".join(protocol.title.pick(study.language).split())[:200]
    study.save(update_fields=["language", "title"])
