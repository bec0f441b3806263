from typing import Any

from firsthand.web.core import registry
from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.journey import letters, progress
from firsthand.web.studies.models import Participant, Purpose

registry.periodic(seconds=60)(letters.send_due)


@registry.consent_changed
def apply_choices(participant: Participant) -> None:
    """A no has its effect at once. The gate itself asks about sending text to the provider."""
    with gate.visit(participant, present=False) as visit:
        if visit.choices.get(Purpose.SENSITIVE_DATA) is False:
            progress.forget_answers(visit)
        if visit.sitting and visit.sitting.awaited and not visit.allows(Purpose.MODEL_PROVIDER):
            visit.release_reply(arrived=False)
        if visit.choices.get(Purpose.TAKING_PART) is False:
            alerts.stop(visit)


@registry.download_section("answers")
def answers(participant: Participant) -> list[dict[str, Any]]:
    return [
        {"phase": step.phase, "questionnaire": step.questionnaire, "at": step.at, "answers": step.answers}
        for step in participant.steps.all()
    ]
