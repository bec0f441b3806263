"""What a serving overseer may do: pause, speak and approve. Each act is committed to the ledger."""

from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import approvals, charter, offices, record
from firsthand.web.governance.oversight.models import Act, Submission
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study


def pause(study: Study, overseer: User, reason: str) -> None:
    with locked_study(study) as fresh:
        offices.acting(study, overseer)
        if not fresh.is_paused:
            offices.set_paused(study, True)
            record.note(study, Act.Kind.PAUSED, overseer, reason)
        elif reason and not study.acts.filter(overseer=overseer, text=reason).exists():
            # Another overseer got there first. This one's reason is recorded too.
            record.note(study, Act.Kind.STATEMENT, overseer, reason)


def lift_pause(study: Study, overseer: User, reason: str) -> None:
    with locked_study(study) as fresh:
        offices.acting(study, overseer)
        if not fresh.is_paused:
            raise Refused(_("The pause has been lifted already."))
        if overseer not in offices.who_may_lift(study)[0]:
            raise Refused(
                _("Only those who served when the pause began, or whom they admitted, can lift it.")
            )
        offices.set_paused(study, False)
        record.note(study, Act.Kind.RESUMED, overseer, reason)


def state(study: Study, overseer: User, text: str) -> None:
    with locked_study(study):
        offices.acting(study, overseer)
        if not study.acts.filter(kind=Act.Kind.STATEMENT, overseer=overseer, text=text).exists():
            record.note(study, Act.Kind.STATEMENT, overseer, text)


def waiting(study: Study) -> list[Submission]:
    """The submissions whose text is still what the organisers propose."""
    current: dict[str, str] = {
        Submission.Subject.CHARTER: fingerprint(charter.draft_of(study)),
        Submission.Subject.PROTOCOL: fingerprint(lifecycle.pending_amendment(study)),
    }
    return [each for each in study.submissions.order_by("pk") if each.fingerprint == current[each.subject]]


def decide(study: Study, submission: Submission, overseer: User, *, approves: bool, note: str) -> None:
    """The last approval puts the text in force."""
    with locked_study(study):
        offices.acting(study, overseer)
        if submission not in waiting(study):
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
        if not approvals.awaited(study, submission.subject, submission.fingerprint):
            enact = charter.put_forward if submission.subject == charter.SUBJECT else lifecycle.amend
            enact(study, submission.fingerprint, reason=submission.reason, by=submission.by)
