from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.journey import progress
from firsthand.web.studies import signals
from firsthand.web.studies.models import Participant, Purpose


def apply_choices(participant: Participant) -> None:
    """Apply a withdrawn choice at once. The gate itself checks consent before text goes to the provider."""
    with gate.visit(participant, present=False) as visit:
        if visit.choices.get(Purpose.SENSITIVE_DATA) is False:
            progress.forget_answers(visit)
        if visit.sitting and visit.sitting.awaited and not visit.allows(Purpose.MODEL_PROVIDER):
            visit.cancel_reply()
        if visit.choices.get(Purpose.TAKING_PART) is False:
            alerts.stop(visit)


@receiver(signals.consent_steps)
def consent_steps(**_: Any) -> list[signals.Step]:
    return [apply_choices]
