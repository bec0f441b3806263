"""Periodic work and shutdown. Each app registers in its own `hooks.py`."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

Job = TypeVar("Job", bound=Callable[[], object])
Closer = TypeVar("Closer", bound=Callable[[], Awaitable[object]])

periodic_jobs: list[tuple[float, Callable[[], object]]] = []
closers: list[Callable[[], Awaitable[object]]] = []


def periodic(*, seconds: float) -> Callable[[Job], Job]:
    """Run a synchronous job in the server, at its start and then every `seconds`."""

    def register(job: Job) -> Job:
        periodic_jobs.append((seconds, job))
        return job

    return register


def on_shutdown(closer: Closer) -> Closer:
    """Awaited when the server stops."""
    closers.append(closer)
    return closer
