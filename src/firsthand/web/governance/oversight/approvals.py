"""Whether the overseers have agreed to a text. Change these only under the study's lock."""

from firsthand.web.governance.oversight.models import Act, Submission
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Role, Study


def overseers(study: Study) -> list[User]:
    serving = User.objects.filter(memberships__study=study, memberships__role=Role.OVERSEER)
    return list(serving.order_by("pk"))


def submit(study: Study, subject: str, fingerprint: str, reason: str, by: User) -> list[User]:
    """Returns who has yet to approve. Approvals of another text, or for another reason, are lost."""
    study.submissions.filter(subject=subject).exclude(fingerprint=fingerprint, reason=reason).delete()
    study.submissions.get_or_create(
        subject=subject, defaults={"fingerprint": fingerprint, "reason": reason, "by": by}
    )
    return awaited(study, subject, fingerprint)


def submitted(study: Study, subject: str, fingerprint: str) -> Submission | None:
    return study.submissions.filter(subject=subject, fingerprint=fingerprint).first()


def awaited(study: Study, subject: str, fingerprint: str) -> list[User]:
    """The serving overseers who have not approved this text."""
    submission = submitted(study, subject, fingerprint)
    agreed = set(submission.approvals.values_list("overseer", flat=True)) if submission else set()
    return [overseer for overseer in overseers(study) if overseer.pk not in agreed]


def refusals(study: Study, subject: str) -> list[Act]:
    """Of the text that was last put forward. They stay while the organisers rework it."""
    return list(study.acts.filter(refused__subject=subject).select_related("overseer"))


def spend(study: Study, subject: str) -> None:
    """Use up the approvals, so that the same change, undone and made again, needs new ones."""
    study.submissions.filter(subject=subject).delete()
