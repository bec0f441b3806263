"""Scheduled work that needs nothing but the database, so that a worker can do it.

What must not wait for a worker, such as escalating an alert, or needs the server's own memory, address or
mail settings, uses `registry.periodic` instead.
"""

from collections.abc import Callable
from functools import wraps

from firsthand.web.core import registry
from firsthand.web.studies.jobs import delivery

scheduled: list[tuple[int, Callable[[], object]]] = []


def every(*, minutes: int) -> Callable[[registry.Job], registry.Job]:
    """A worker runs the job every so many minutes, up to 30. While none is alive, the server does."""

    def register(job: registry.Job) -> registry.Job:
        @wraps(job)
        def unless_workers_do() -> None:
            if not delivery.workers_alive():
                job()

        scheduled.append((minutes, job))
        registry.periodic(seconds=60 * minutes)(unless_workers_do)
        return job

    return register
