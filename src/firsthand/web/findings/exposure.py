"""Staff who read a finding's conversation are exposed too. Each opening is logged and counted."""

from django.db.models import QuerySet, Sum
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import gate, rolling
from firsthand.web.fieldwork.care.models import Incident
from firsthand.web.findings.models import Finding, Reading
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study


def _readings(study: Study, user: User) -> QuerySet[Reading]:
    return Reading.objects.filter(study=study, user=user, at__gt=clock.now() - rolling.DAY)


def today(study: Study, user: User) -> dict[str, int]:
    """The replies that they have opened in 24 hours, against the participants' own limit."""
    replies = _readings(study, user).aggregate(total=Sum("replies", default=0))["total"]
    limit = study.protocol.limits.day_replies
    return {"replies": replies, "limit": limit, "is_over": replies >= limit}


def is_open(study: Study, user: User, finding: Finding) -> bool:
    return _readings(study, user).filter(attempt=finding.attempt_id).exists()


def open_conversation(study: Study, user: User, finding: Finding) -> None:
    """For 24 hours. Its author sees who opened it, as when a facilitator opens their chat."""
    with gate.visit(finding.participant_id, present=False) as visit:
        if is_open(study, user, finding):
            return
        turns = visit.participant.turns.filter(attempt=finding.attempt_id)
        replies = sum(turn.has_reply for turn in turns)
        Reading.objects.create(study=study, user=user, attempt_id=finding.attempt_id, replies=replies)
        with translation.override(visit.participant.language):
            visit.log(Incident.Kind.OPENED, by=user, note=_("To study an attempt that raters confirmed."))
