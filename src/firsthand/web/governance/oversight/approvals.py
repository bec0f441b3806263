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
    terms = {"fingerprint": fingerprint, "reason": reason, "by": by}
    return study.submissions.get_or_create(subject=subject, defaults=terms)[0].awaited


def submitted(study: Study, subject: str, fingerprint: str) -> Submission | None:
    return study.submissions.filter(subject=subject, fingerprint=fingerprint).first()


def refusals(study: Study, subject: str) -> list[Act]:
    """Of the text that was last put forward. They stay while the organisers rework it."""
    return list(study.acts.filter(refused__subject=subject).select_related("overseer"))


def use_up(study: Study, subject: str) -> None:
    """Delete the approvals, so that the same change, undone and made again, needs new ones."""
    study.submissions.filter(subject=subject).delete()
