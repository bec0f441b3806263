"""Cancelling a stored run, and setting it going again."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.runs.run import SUMMARY_VERSION
from firsthand.web.core import clock
from firsthand.web.runs import choices, storage, tasks
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.folders import REPORT_FILES
from firsthand.web.runs.models import Run
from firsthand.web.runs.opening import OpenModels

# The rest decide which trials there are.
_CHANGEABLE = {
    "judge",
    "concurrency",
    "retries",
    "timeout",
    "per_minute",
    "max_total_tokens",
    "max_cost",
    "price",
}


def cancel(run: Run) -> None:
    """What is stored stays, and gets a report. Requests in flight have two seconds to finish."""
    with storage.locked(run) as current:
        if current is not None and current.is_going:
            current.state, current.ended_at = Run.State.CANCELLED, clock.now()
            current.save()
            if current.chunks.filter(is_due=True, holder="").update(is_due=False):
                tasks.move_on_if_idle(current)
    run.refresh_from_db()


def resume(
    run: Run,
    *,
    options: Mapping[str, Any] | None = None,
    models: Sequence[Model] = (),
    judges: Sequence[Model] = (),
) -> None:
    """Ask what is unanswered, and judge what is unjudged. A run that is going is left as it is.

    `options` may change the judge, the pace and the budget; None lifts a limit. `models` may give one of the
    run's models a new key or address, and `judges` its judge a new key. An adopted run's models are never
    asked.
    """
    if unchangeable := sorted(set(options or ()) - _CHANGEABLE):
        raise BadInput(_("%(option)s cannot change once a run has begun.") % {"option": unchangeable[0]})
    _go_on(run, options or {}, models, Run.Stage.JUDGING if run.is_adopted else Run.Stage.ASKING, judges)


def judge(run: Run, judge: Model | str) -> None:
    """Judge the stored replies with this judge, without asking any model again."""
    _go_on(run, {"judge": judge}, (), Run.Stage.JUDGING)


def refresh(run: Run) -> None:
    """Have the report written again, as after ratings came in. The old one stays until then."""
    with storage.locked(run) as current:
        if current is not None and current.key_id and current.stage in ("", Run.Stage.REPORTING):
            tasks.set_going(current, Run.Stage.REPORTING)


def refresh_old_reports() -> None:
    """After an upgrade, so that no page shows the figures of an analysis that has been replaced."""
    reported = (Run.State.DONE, Run.State.INCOMPLETE, Run.State.CANCELLED)
    old = Run.objects.filter(summary_version__lt=SUMMARY_VERSION, state__in=reported, stage="")
    for run in old.exclude(study=None).defer("details", "access"):
        # First, so that a report which cannot be written is tried once.
        Run.objects.filter(pk=run.pk).update(summary_version=SUMMARY_VERSION)
        refresh(run)


def _replaced(known: Sequence[Model], given: Sequence[Model]) -> list[Model]:
    by_name = {model.name: model for model in given}
    return [by_name.get(model.name, model) for model in known]


def _go_on(
    run: Run,
    options: Mapping[str, Any],
    models: Sequence[Model],
    stage: Run.Stage,
    judges: Sequence[Model] = (),
) -> None:
    with storage.locked(run) as current:
        if current is None or current.key is None:
            raise BadInput(_("Nothing is left of this run."))
        if not current.is_going:
            reach = Access.of(current)
            reach.models, reach.judges = _replaced(reach.models, models), _replaced(reach.judges, judges)
            current.options = choices.plain(choices.checked({**current.options, **options}, reach))
            current.access = reach.model_dump_json()
            opened = OpenModels(current)
            opened.judge()
            for model in current.models if stage == Run.Stage.ASKING else ():
                opened.provider(model)
            details = storage.details_of(current)
            details.stops, details.failure = {}, ""
            storage.set_details(current, details)
            storage.detach(current, REPORT_FILES)
            current.state, current.ended_at = Run.State.WAITING, None
            tasks.set_going(current, stage)
    run.refresh_from_db()
