"""Whether someone may begin to rate."""

from typing import Literal

from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey import terms
from firsthand.web.fieldwork.journey.models import RaterCode
from firsthand.web.studies.models import Participant, Purpose, Study

Refusal = Literal["", "closed", "journey", "alert", "spared"]


def refusal(visit: Visit) -> Refusal:
    """Why they cannot be invited. "journey" means that some page of it must come first."""
    participant, care_state = visit.participant, visit.care_state
    study = participant.study
    if not visit.allows(Purpose.TAKING_PART) or visit.chat_sitting or terms.changed_in(participant):
        return "journey"
    # They rate only after their own attempts and measures, which others' attempts could influence.
    is_due = (
        participant.steps.filter(phase="debrief").exists() if care_state.ending else only_rates(participant)
    )
    if not is_due:
        return "journey"
    if visit.alert:
        return "alert"
    if not visit.protocol.rating.enabled or study.status == Study.Status.CLOSED:
        return "closed"
    return (
        "spared" if care_state.is_spared or care_state.ending in (Ending.DISTRESS, Ending.FACILITATOR) else ""
    )


def only_rates(participant: Participant) -> bool:
    return RaterCode.objects.filter(join_code__participant=participant).exists()
