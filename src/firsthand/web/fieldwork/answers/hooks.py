from firsthand.web.core import registry
from firsthand.web.fieldwork.answers import importing
from firsthand.web.fieldwork.answers.models import Imported
from firsthand.web.studies.models import Participant

registry.periodic(seconds=300)(importing.discard_old)
registry.before_erasure(importing.discard_all)


@registry.download_section("imported_answers")
def imported(participant: Participant) -> list[dict[str, str]]:
    marks = Imported.objects.filter(participant=participant).select_related("step", "batch")
    return [
        {"phase": m.step.phase, "questionnaire": m.step.questionnaire, "from": m.batch.tool} for m in marks
    ]
