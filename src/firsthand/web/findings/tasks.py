"""Grouping runs as a job: on an organiser's request, and by itself for new findings."""

from datetime import timedelta

from django.db import transaction

from firsthand.web.core import clock
from firsthand.web.findings import clusters
from firsthand.web.findings.models import Finding, Grouping
from firsthand.web.studies.jobs.tasks import enqueue_once, task
from firsthand.web.studies.models import Study

# A job that has been silent for this long is taken for lost.
_SILENT_FOR = timedelta(minutes=30)
# Each round reads every finding, so a large study waits longer between rounds.
_REST_A_FINDING = timedelta(seconds=0.05)


def _give_up(reason: str, study: int) -> None:
    """Keep `asked_at`, which the page shows, and set `done_at` to put off the next try."""
    Grouping.objects.filter(study=study).update(busy_at=None, done_at=clock.now() + _SILENT_FOR)


@task("findings.group", on_failure=_give_up)
def group(study: int) -> None:
    state = Grouping.objects.filter(study=study)
    if (asked := state.select_related("study").first()) is None:
        return
    clusters.regroup(asked.study, afresh=asked.asked_at is not None)
    # A request that came meanwhile has a job of its own.
    state.filter(asked_at=asked.asked_at).update(asked_at=None, busy_at=None)


def is_busy(state: Grouping) -> bool:
    return state.busy_at is not None and clock.now() - state.busy_at < _SILENT_FOR


def ask(study: Study, *, method: str, closeness: str) -> None:
    now = clock.now()
    values = {"method": method, "closeness": closeness, "asked_at": now, "busy_at": now}
    with transaction.atomic():
        Grouping.objects.update_or_create(study=study, defaults=values)
        enqueue_once(group, study=study.pk)


def place_new() -> None:
    waiting = Finding.objects.filter(is_grouped=False).order_by().values_list("participant__study", flat=True)
    for study in list(waiting.distinct()):
        state, _ = Grouping.objects.get_or_create(study_id=study)
        rest = _REST_A_FINDING * Finding.objects.filter(participant__study=study).count()
        if not is_busy(state) and (state.done_at is None or clock.now() - state.done_at > rest):
            with transaction.atomic():
                Grouping.objects.filter(study=study).update(busy_at=clock.now())
                enqueue_once(group, study=study)
