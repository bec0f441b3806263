"""The pay and retention that hold for one person: those that they agreed to, or better ones."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.care import Retention
from firsthand.web.studies.models import Participant

PAY_RULE = _(
    "Everyone keeps the pay that they agreed to, in its currency. A raise in that currency holds for all "
    "work that begins after it. What is already earned never changes."
)
RETENTION_RULE = _(
    "A shorter retention period holds for everyone. A longer one holds only for those who agree after it."
)
Work = Literal["amount", "follow_up_amount", "rating_amount"]


class Rate(NamedTuple):
    amount: Decimal
    currency: str


class KeptUntil(NamedTuple):
    """The last days, in UTC. Both are None until the study closes."""

    contacts: date | None
    data: date | None


def agreed(participant: Participant) -> Protocol:
    """The version under which they first agreed to take part. Until they do, the one in force."""
    if participant.terms_version is None:
        return participant.protocol
    return participant.study.history.protocols[participant.terms_version]


def rate(participant: Participant, work: Work) -> Rate:
    """What they would earn by beginning this work now. `PAY_RULE` states the rule."""
    then, now = (
        Rate(getattr(each.pay, work), each.pay.currency)
        for each in (agreed(participant), participant.protocol)
    )
    is_raised = now.amount > then.amount and (now.currency == then.currency or not then.amount)
    return now if is_raised else then


def retention(participant: Participant) -> Retention:
    then, now = agreed(participant).retention, participant.protocol.retention
    return Retention(
        contact_days=min(then.contact_days, now.contact_days),
        research_days=min(then.research_days, now.research_days),
    )


def kept_until(participant: Participant) -> KeptUntil:
    """The study's own dates, brought forward for someone who agreed to shorter periods."""
    study, theirs = participant.study, retention(participant)
    last = study.protocol.retention

    def until(day: date | None, days: int, usual: int) -> date | None:
        if day and study.closed_at and days < usual:
            return min(day, study.closed_at.date() + timedelta(days=days))
        return day

    return KeptUntil(
        until(study.keep_contacts_until, theirs.contact_days, last.contact_days),
        until(study.keep_data_until, theirs.research_days, last.research_days),
    )


def is_past(day: date | None) -> bool:
    return day is not None and day < clock.now().date()
