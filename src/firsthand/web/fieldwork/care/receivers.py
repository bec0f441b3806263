from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.care import alerts, flags, gate
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.studies import consent, signals
from firsthand.web.studies.models import Participant, Purpose


def settle(participant: Participant) -> None:
    """Settle their pay, and keep their incidents without their name or notes."""
    if participant.is_preview:
        # Without their owner, a preview's incidents would count as real.
        participant.incidents.all().delete()
    participant.incidents.update(participant=None, note=None)
    with gate.visit(participant, present=False) as visit:
        visit.settle_pay()
        alerts.note_withdrawal(visit)


def erase_flags(participant: Participant) -> None:
    flags.by_writer(participant.pk).delete()


def follow_consent(participant: Participant) -> None:
    if consent.choices(participant).get(Purpose.SENSITIVE_DATA) is False:
        for source in (Source.INTERVIEW, Source.REFLECTION):
            flags.forget(participant, source, keeping=[])


@receiver(signals.erasure_steps)
def erasure_steps(**_: Any) -> list[signals.Step]:
    return [settle, erase_flags]


@receiver(signals.consent_steps)
def consent_steps(**_: Any) -> list[signals.Step]:
    return [follow_consent]
