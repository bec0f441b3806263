"""What this app adds to a participant's own page and download."""

from typing import Any

from firsthand.web.studies.models import Participant


def answers(participant: Participant) -> list[dict[str, Any]]:
    return [
        {"phase": step.phase, "questionnaire": step.questionnaire, "at": step.at, "answers": step.answers}
        for step in participant.steps.all()
    ]
