"""Cancelling a stored run, and setting it going again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.runs.run import MANIFEST, SUMMARY_VERSION
from firsthand.runs.runner import make_due, starved
from firsthand.web.core import clock
from firsthand.web.runs import choices, chunks, folders, storage, tasks
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.models import Run
from firsthand.web.runs.opening import OpenModels

# The rest decide which trials there are.
_CHANGEABLE = {
    "judge",
    "concurrency",
    "retries",
    "timeout",
    "per_minute",
    "max_tokens",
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


def resume(run: Run, *, options: Mapping[str, Any] | None = None, models: Sequence[Model] = ()) -> None:
    """Ask what is unanswered, and judge what is unjudged. A run that is going is left as it is.

    `options` may change the judge, the pace and the budget, and raise the cap on a reply; None lifts a limit.
    `models` may give the run's models new keys or addresses. An adopted run's models are never asked.
    """
    if unchangeable := sorted(set(options or ()) - _CHANGEABLE):
        raise BadInput(_("%(option)s cannot change once a run has begun.") % {"option": unchangeable[0]})
    _go_on(run, options or {}, models, Run.Stage.JUDGING if run.is_adopted else Run.Stage.ASKING)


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


def _cut_off(run: Run, cap: int | None) -> set[str]:
    """The trials to ask again under a higher cap. It reads the whole run, so it is done outside the lock."""
    if cap is not None and cap < storage.manifest_of(run).settings.room:
        raise BadInput(_("The longest reply can be raised, but not lowered."))
    # Only a folder shows whether people have rated the replies, which must then stay.
    with folders.folder(run) as path:
        opened = folders.opened_safely(path)
        return {trial.id for trial in starved(opened, replace(opened.manifest.settings, max_tokens=cap))}


def _raise_cap(run: Run, cap: int | None, cut_off: set[str]) -> None:
    """Under the run's lock."""
    taken = storage.snapshot(run)
    for chunk, store in zip(taken.chunks, taken.stores(), strict=True):
        if due := [store.run.trials[trial] for trial in cut_off & store.run.replies.keys()]:
            make_due(store, due)
            results = chunks.seal(storage.key_of(run), store.logs())
            run.chunks.filter(pk=chunk.pk).update(results=results, **store.counts())
    taken.manifest.settings = replace(taken.manifest.settings, max_tokens=cap)
    storage.attach(run, {MANIFEST: storage.manifest_bytes(taken.manifest)})


def _go_on(run: Run, options: Mapping[str, Any], models: Sequence[Model], stage: Run.Stage) -> None:
    cap = options.get("max_tokens")
    is_raised = "max_tokens" in options and run.key_id and cap != run.options.get("max_tokens")
    cut_off = _cut_off(run, cap) if is_raised else set()
    with storage.locked(run) as current:
        if current is None or current.key is None:
            raise BadInput(_("Nothing is left of this run."))
        if not current.is_going:
            reach, by_name = Access.of(current), {model.name: model for model in models}
            reach.models = [by_name.get(model.name, model) for model in reach.models]
            current.options = choices.plain(choices.checked({**current.options, **options}, reach))
            current.access = reach.model_dump_json()
            opened = OpenModels(current)
            opened.judge()
            for model in current.models if stage == Run.Stage.ASKING else ():
                opened.provider(model)
            if is_raised:
                _raise_cap(current, cap, cut_off)
            details = storage.details_of(current)
            if not current.chunks.filter(answered__gt=0).exists():
                # No reply ties the run to a model's template yet, so a wrong one can be corrected.
                details.pinned = []
            details.stops, details.failure = {}, ""
            storage.set_details(current, details)
            storage.detach(current, folders.REPORT_FILES)
            current.state, current.ended_at = Run.State.WAITING, None
            tasks.set_going(current, stage)
    run.refresh_from_db()
