from contextlib import suppress

from django.db.models import Q

from firsthand.web.runs.audits import retests
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.tasks import enqueue_once, task


@task("audits.compare_runs")
def compare_runs(retest: int) -> None:
    found = Retest.objects.select_related("earlier", "later").filter(pk=retest).first()
    if found and retests.is_due(found):
        with suppress(files.FileDeleted):
            retests.work_out(found)


def keep_fresh(run: Run) -> bool:
    """Have the run's retests worked out again where they are out of date. Returns whether any is."""
    found = Retest.objects.filter(Q(earlier=run) | Q(later=run)).select_related("earlier", "later")
    due = [retest for retest in found if retests.is_due(retest)]
    for retest in due:
        enqueue_once(compare_runs, retest=retest.pk)
    return bool(due)
