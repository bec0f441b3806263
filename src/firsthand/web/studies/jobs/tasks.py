"""Work that is done outside a request. An app keeps its tasks in its own `tasks.py`.

    @task("exports.write")
    def write_export(export: int) -> None: ...

    enqueue(write_export, export=export.pk)

A task runs at least once: again if its process dies or it raises, so it must be safe to repeat. It runs in
no transaction, maybe on another machine, and the row that it names may be gone by then.
"""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from django.db import transaction
from django.utils.module_loading import autodiscover_modules

from firsthand.web.studies.jobs import delivery
from firsthand.web.studies.jobs.models import Job

Queue = Literal["general", "runs"]
Ids = Mapping[str, int | str | None]

# Jobs in each process. The queues go side by side, so an audit holds up no export.
AT_ONCE: dict[Queue, int] = {"general": 2, "runs": 1}
_LONGEST_ID = 100
_tasks: dict[str, "Task"] = {}
# Tell this process's idle threads that there is work.
arrivals: dict[Queue, threading.Event] = {"general": threading.Event(), "runs": threading.Event()}


@dataclass(frozen=True)
class Task:
    name: str
    function: Callable[..., object]
    queue: Queue
    on_failure: Callable[..., object] | None

    def __call__(self, *arguments: Any, **ids: Any) -> object:
        return self.function(*arguments, **ids)


def task(
    name: str, *, queue: Queue = "general", on_failure: Callable[..., object] | None = None
) -> Callable[[Callable[..., object]], Task]:
    """`name` is stored with each waiting job, so it must never change.

    `on_failure(reason, **ids)` is called once the job is given up, with a reason that staff may read.
    A `FirsthandError` gives up at once, with its message. Anything else is tried again a few times.
    """

    def register(function: Callable[..., object]) -> Task:
        _tasks[name] = Task(name, function, queue, on_failure)
        return _tasks[name]

    return register


def enqueue(task: Task, /, **ids: int | str | None) -> Job:
    """The job is part of the caller's transaction: it runs after the commit, and not at all without one."""
    return enqueue_many(task, [(0, ids)])[0]


def enqueue_once(task: Task, /, **ids: int | str | None) -> Job:
    """`enqueue`, unless the same job is waiting already."""
    with transaction.atomic():
        # The lock keeps it from starting before the caller's changes can be seen.
        waiting = Job.objects.select_for_update().filter(task=task.name, ids=ids, state=Job.State.WAITING)
        return waiting.first() or enqueue(task, **ids)


def enqueue_many(task: Task, placed: Iterable[tuple[int, Ids]]) -> list[Job]:
    """Each job with its place in the queue. Lower places go first."""
    jobs = [Job(task=task.name, queue=task.queue, place=place, ids=_checked(ids)) for place, ids in placed]
    with transaction.atomic():
        Job.objects.bulk_create(jobs, batch_size=500)
        delivery.send(jobs)
        transaction.on_commit(arrivals[task.queue].set)
    return jobs


def named(name: str) -> Task | None:
    discover()
    return _tasks.get(name)


@cache
def discover() -> None:
    autodiscover_modules("tasks")


def _checked(ids: Ids) -> Ids:
    for name, value in ids.items():
        if not (value is None or isinstance(value, int | str)) or len(str(value)) > _LONGEST_ID:
            raise TypeError(f"A job is stored unencrypted, so it carries ids only, and {name} is not one.")
    return ids
