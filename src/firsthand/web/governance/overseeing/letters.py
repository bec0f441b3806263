"""Mail that tells an overseer that something waits. It is not confidential, so it says nothing of what."""

from collections.abc import Sequence
from contextlib import suppress

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import approvals, complaints, record
from firsthand.web.governance.oversight.models import Act, Candidate, Complaint, Submission
from firsthand.web.studies import mail
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin.links import absolute

Kind = Act.Kind
News = Complaint | Submission | Candidate | Act
# What the team does that an overseer must hear of.
_TOLD_OF = (*record.WITHDRAWALS, Kind.MISSED, Kind.REMOVED, Kind.RESET, Kind.CLOSED, Kind.RESTORED)


def send_due() -> None:
    """Once for each piece of news. What the mail server refuses is tried again."""
    if not mail.available():
        return
    for study in Study.objects.filter(appointments__isnull=False).distinct():
        with translation.override(study.language):
            subject = _("Something waits for you in %(study)s") % {"study": study.title}
            body = _("Something needs your attention as an overseer. Please read it here:")
        link = absolute(reverse("oversight:oversight", args=[study.public_id]))
        for overseer in approvals.overseers(study):
            if mail.is_address(overseer.username) and (news := _news_for(study, overseer)):
                name = " ".join(sorted(f"{each._meta.model_name}-{each.pk}" for each in news))
                if mail.send(overseer.username, subject, f"{body}\n\n{link}\n", once=name):
                    _note_as_told(study, overseer, news)


def _news_for(study: Study, overseer: User) -> list[News]:
    held = (case.complaint for case in complaints.held_by(study, overseer) if not case.writer.is_preview)
    untold = study.submissions.exclude(told=overseer).exclude(approvals__overseer=overseer)
    submissions = [each for each in lifecycle.awaiting_approval(study) if each in untold] if untold else []
    return [
        *(complaint for complaint in held if overseer.pk not in complaint.told),
        *submissions,
        *study.candidates.exclude(told=overseer),
        *study.acts.filter(kind__in=_TOLD_OF).exclude(told=overseer),
    ]


def _note_as_told(study: Study, overseer: User, news: Sequence[News]) -> None:
    with locked_study(study):
        for each in news:
            # It may have been erased or replaced while the mail was on its way.
            if isinstance(each, Complaint):
                with suppress(Refused), complaints.changing(each) as fresh:
                    fresh.told = [*fresh.told, overseer.pk]
            elif type(each).objects.select_for_update().filter(pk=each.pk).first():
                each.told.add(overseer)
