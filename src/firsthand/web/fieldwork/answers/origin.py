"""Which answers were imported, for whatever shows or exports them."""

from firsthand.web.fieldwork.answers.models import Imported
from firsthand.web.studies.models import Study


def imported_steps(study: Study) -> set[int]:
    return set(Imported.objects.filter(batch__study=study).values_list("step", flat=True))
