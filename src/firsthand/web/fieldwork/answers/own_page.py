"""What this app adds to a participant's own page and download."""

from firsthand.web.fieldwork.answers.models import Imported
from firsthand.web.studies.models import Participant


def imported(participant: Participant) -> list[dict[str, str]]:
    marks = Imported.objects.filter(participant=participant).select_related("step", "batch")
    return [
        {"phase": m.step.phase, "questionnaire": m.step.questionnaire, "from": m.batch.tool} for m in marks
    ]
