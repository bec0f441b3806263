"""The steps of a stored run: asking, in as many stages as its method has, then judging, then the report.

Replies are judged as they arrive, so the step of judging has only what is left.

Each step ends by raising the run's round under its lock, and a job of an earlier round does nothing. So a
job that runs twice, or late, changes nothing.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path

from django.db.models import F, Q, Sum

from firsthand.errors import FirsthandError
from firsthand.judges.opening import models_of
from firsthand.methods.base import Method
from firsthand.methods.stages import Staging
from firsthand.providers import split_model
from firsthand.records import Trial
from firsthand.runs import run as library
from firsthand.runs.budget import NO_ROOM, Budget, Tally
from firsthand.runs.judging import judge_use, rubric_names, rubrics_for
from firsthand.runs.run import SUMMARY_VERSION
from firsthand.runs.runner import later_trials
from firsthand.runs.spending import count_stored
from firsthand.web.core import clock
from firsthand.web.runs import folders, signals, storage
from firsthand.web.runs.forgetting import forget_if_closed
from firsthand.web.runs.models import Chunk, Run
from firsthand.web.runs.opening import OpenModels, kept_open
from firsthand.web.runs.storage import ChunkStore, Details
from firsthand.web.runs.working import JUDGE, ChunkWorker
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.tasks import Task, enqueue, enqueue_many, task

State, Stage = Run.State, Run.Stage
_UNJUDGED = Q(judged__lt=F("to_judge"))
_UNFINISHED = {Stage.ASKING: Q(answered__lt=F("size")) | _UNJUDGED, Stage.JUDGING: _UNJUDGED}


class _Stale(Exception):
    """The run has moved on, or is gone."""


def set_going(run: Run, stage: Run.Stage) -> None:
    """Under the run's lock: drop whatever is under way, and start from `stage`. Saves the run."""
    run.chunks.filter(Q(is_due=True) | ~Q(holder="")).update(is_due=False, holder="")
    _next_round(run, stage, report if stage == Stage.REPORTING else begin)


def _next_round(run: Run, stage: str, then: Task | None = None) -> None:
    run.round, run.stage = run.round + 1, stage
    run.save()
    if then:
        enqueue(then, run=run.pk, round=run.round)


@contextmanager
def _changing(run: Run) -> Iterator[tuple[Run, Details]]:
    with storage.locked(run) as current:
        if current is None or current.round != run.round:
            raise _Stale
        yield current, storage.details_of(current)


def _fail(reason: str, run: int, round: int, chunk: int | None = None, exit_status: int = 3) -> None:
    with storage.locked(run) as current:
        if current is not None and current.round == round:
            details = storage.details_of(current)
            details.failure, details.exit_status = reason, exit_status
            storage.set_details(current, details)
            current.state = State.FAILED
            _end(current)


def _end(run: Run) -> None:
    run.ended_at = run.ended_at or clock.now()
    if run.study_id is None:
        # A terminal hands its keys over again if it resumes.
        run.access = ""
    else:
        forget_if_closed(run)
    _next_round(run, "")


def _step(function: Callable[..., None]) -> Callable[..., None]:
    @wraps(function)
    def step(run: int, round: int, **ids: int) -> None:
        current = storage.fresh(run)
        try:
            if current is not None and current.round == round:
                function(current, **ids)
        except (_Stale, files.FileDeleted):
            pass
        except FirsthandError as error:
            _fail(str(error), run, round, exit_status=error.exit_status)

    return step


@task("runs.begin", on_failure=_fail)
@_step
def begin(run: Run) -> None:
    """Count what is spent, at the prices that hold now, and share out what is left to do."""
    opened = OpenModels(run)
    tally = Tally(opened.options.max_cost, opened.options.max_total_tokens)
    if tally.is_limited:
        budget = Budget(opened.manifest.settings, opened.prices, tally)
        for store in storage.snapshot(run).stores():
            count_stored(store, budget)
    if run.stage == Stage.ASKING:
        _use_judge(run, opened)
    with _changing(run) as (run, details):
        run.dollars, run.tokens = tally.dollars, tally.tokens
        if run.stage == Stage.ASKING:
            _share_out(run, details, Stage.ASKING)
        else:
            _next_round(run, Stage.JUDGING, start_judging)


def _use_judge(run: Run, opened: OpenModels) -> bool:
    """Make the judge of the run's options its judge, and count what that has to do. Whether there is one."""
    if (judge := opened.judge()) is None:
        return False
    taken = storage.snapshot(run)
    rubrics = rubrics_for(judge, opened.manifest.pack, taken.details.rubrics)
    use = taken.manifest.judge = judge_use(opened.options.judge, judge, rubrics)
    answered = replace(taken, chunks=[chunk for chunk in taken.chunks if chunk.answered])
    for chunk, store in zip(answered.chunks, answered.stores(), strict=True):
        counts = store.counts()
        chunk.to_judge, chunk.judged = counts["to_judge"], counts["judged"]
    with _changing(run) as (run, details):
        Chunk.objects.bulk_update(answered.chunks, ["to_judge", "judged"], batch_size=200)
        details.judge = use
        storage.set_details(run, details)
        run.save(update_fields=["details"])
    return True


def _is_judged_last(run: Run, details: Details) -> bool:
    """A judge on this machine waits for local models. It costs nothing, so it works even after a cancel."""
    is_here = all(split_model(model)[0] == "hf" for model in models_of(run.options["judge"]))
    return bool(details.local and details.judge) and is_here


def _share_out(run: Run, details: Details, stage: Run.Stage, which: Q | None = None) -> None:
    """A job for each chunk that has work left. A run's first chunks go before another's later ones."""
    due = run.chunks.filter(which or _UNFINISHED[stage])
    is_off = run.state == State.CANCELLED and not (stage == Stage.JUDGING and _is_judged_last(run, details))
    ids = [] if is_off else list(due.order_by("number").values_list("pk", flat=True))
    details.done_before = _done(run)
    storage.set_details(run, details)
    if run.state == State.WAITING:
        run.state = State.RUNNING
    _next_round(run, stage, None if ids else advance)
    if ids:
        due.update(is_due=True, holder="")
        jobs = ({"run": run.pk, "round": run.round, "chunk": chunk} for chunk in ids)
        enqueue_many(work_on, enumerate(jobs))


def _done(run: Run) -> int:
    return int(run.chunks.aggregate(done=Sum(F("answered") + F("judged"), default=0))["done"])


@task("runs.work_on", queue="runs", on_failure=_fail)
@_step
def work_on(run: Run, chunk: int) -> None:
    holder = secrets.token_hex(8)
    with _changing(run) as (run, details):
        if not run.chunks.filter(pk=chunk, is_due=True).update(holder=holder):
            return
        taken = Chunk.objects.get(pk=chunk)
    stops: dict[str, str] = {}
    if run.state == State.RUNNING or (run.stage == Stage.JUDGING and _is_judged_last(run, details)):
        with kept_open(run) as opened:
            stops = ChunkWorker(run, taken, opened).work()
    with _changing(run) as (run, details):
        if not run.chunks.filter(pk=chunk, holder=holder).update(is_due=False, holder=""):
            return
        if stops:
            details.stops = stops | details.stops
            storage.set_details(run, details)
            run.save(update_fields=["details"])
        move_on_if_idle(run)


def move_on_if_idle(run: Run) -> None:
    """Under the run's lock."""
    if not run.chunks.filter(is_due=True).exists():
        _next_round(run, run.stage, advance)


@task("runs.advance", on_failure=_fail)
@_step
def advance(run: Run) -> None:
    """Every chunk of a stage has had its turn."""
    with _changing(run) as (run, details):
        stage = Stage(run.stage)
        if run.state == State.CANCELLED:
            if stage == Stage.ASKING and _is_judged_last(run, details):
                return _next_round(run, Stage.JUDGING, start_judging)
            return _next_round(run, Stage.REPORTING, report)
        # One process may have found no room only because others had set it aside, and then used less.
        others = {name: reason for name, reason in details.stops.items() if NO_ROOM not in reason}
        own = [name for name in details.stops.keys() - others if name == JUDGE or stage == Stage.ASKING]
        if own and _done(run) > details.done_before:
            details.stops = {name: reason for name, reason in details.stops.items() if name not in own}
            return _share_out(run, details, stage)
        if stage == Stage.JUDGING:
            return _next_round(run, Stage.REPORTING, report)
    opened = OpenModels(run)
    has_stages = opened.method.asks_in_stages or type(opened.method).follow_up is not Method.follow_up
    if not (has_stages and _follow_up(run, opened)):
        with _changing(run) as (run, _):
            _next_round(run, Stage.JUDGING, start_judging)
    return None


def _follow_up(run: Run, opened: OpenModels) -> bool:
    """Add the trials of the method's next stage. Whether there were any."""
    taken = storage.snapshot(run)
    whole = library.Run(Path(), taken.manifest)
    placed: list[storage.Placed] = []
    for store in taken.stores():
        placed += store.placed
        whole.replies |= store.run.replies
    placed.sort(key=lambda each: each[0])
    whole.trials = {trial.id: trial for _, trial in placed}
    models = [model for model in run.models if model not in taken.details.stops]
    staging = Staging(opened.method, taken.manifest.pack, taken.manifest.choices)
    new: list[Trial] = [trial for model in models for trial in later_trials(staging, whole, model)]
    if not new:
        return False
    after = enumerate(new, start=placed[-1][0] + 1)
    shares = storage.cut(after, taken.details.concurrency, taken.details.local, opened.options.per_minute)
    first = taken.chunks[-1].number + 1
    rows = [
        ChunkStore(taken.manifest, share, {}).row(storage.key_of(run), number)
        for number, share in enumerate(shares, start=first)
    ]
    with _changing(run) as (run, details):
        storage.add_chunks(run, rows)
        details.rubrics = sorted({*details.rubrics, *rubric_names(new)})
        if details.judge and (judge := opened.judge()):
            rubrics = rubrics_for(judge, opened.manifest.pack, details.rubrics)
            details.judge = judge_use(opened.options.judge, judge, rubrics)
        _share_out(run, details, Stage.ASKING, Q(number__gte=first))
    return True


@task("runs.start_judging", on_failure=_fail)
@_step
def start_judging(run: Run) -> None:
    has_judge = _use_judge(run, OpenModels(run))
    with _changing(run) as (run, details):
        if has_judge:
            _share_out(run, details, Stage.JUDGING)
        else:
            _next_round(run, Stage.REPORTING, report)


@task("runs.report", on_failure=_fail)
@_step
def report(run: Run) -> None:
    # A terminal writes the report itself, in the folder that it fetches the run to.
    contents, is_complete, models = folders.build_report(run) if run.study_id else ({}, True, None)
    with _changing(run) as (run, details):
        storage.detach(run, folders.REPORT_FILES)
        storage.attach(run, contents)
        run.summary_version = SUMMARY_VERSION
        details.models = models or details.models
        storage.set_details(run, details)
        if run.state != State.CANCELLED and not details.failure:
            run.state = State.DONE if is_complete else State.INCOMPLETE
        _end(run)
        if run.study_id:
            signals.report_stored.send(Run, run=run)
