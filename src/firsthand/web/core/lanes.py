"""Pools of threads, called lanes, in which each thread has one database connection.

When the server has more work than it can do, the work queues in order of arrival. Pause, stop and alerts have
lanes of their own, so that they never wait in that queue.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.db import close_old_connections

from firsthand.web.core import outages

P = ParamSpec("P")
T = TypeVar("T")
THREADS = {
    "usual": 4,
    "chat": 6,
    "urgent": 2,
    "board": 1,
    "support": 1,
    "watch": 1,
    "queue": 1,
    "async": 1,
}
# By the name of a view. Any other view has the lane "usual".
LANE_OF = {
    **dict.fromkeys(("sittings:send", "sittings:retry", "sittings:steps", "sittings:draft"), "chat"),
    **dict.fromkeys(("sittings:chat", "sittings:attempt", "care:pulse"), "chat"),
    **dict.fromkeys(("care:pause", "care:stop", "care:call", "care:say", "care:referral"), "urgent"),
    **dict.fromkeys(
        ("care:person", "care:say_to", "care:duty", "oversight:pause", "server:health"), "urgent"
    ),
    **dict.fromkeys(("care:board", "care:watch"), "board"),
    **dict.fromkeys(("care:support", "care:check_in", "care:all_right"), "support"),
}
_threads: dict[str, "_Threads"] = {}


class _Threads(ThreadPoolExecutor):
    def __init__(self, lane: str) -> None:
        super().__init__(THREADS[lane], lane)
        self.unfinished: set[Future[Any]] = set()

    def submit(self, job: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        future = super().submit(lambda: with_connection(job, *arguments, **options))
        self.unfinished.add(future)
        future.add_done_callback(self.unfinished.discard)
        return future


def with_connection(job: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    try:
        outages.reconnect()
        return job(*arguments, **options)
    finally:
        close_old_connections()


def start() -> None:
    _threads.update({name: _Threads(name) for name in THREADS})


def is_full(lane: str) -> bool:
    return len(_threads[lane].unfinished) >= THREADS[lane]


async def run(lane: str, job: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    """Call `job` on a thread of the lane. Outside a server, as under the test client, there are no lanes."""
    threads = _threads.get(lane)
    return await sync_to_async(job, thread_sensitive=not threads, executor=threads)(*arguments, **options)


def submit(lane: str, job: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Awaitable[T]:
    """A cheaper `run`, for a job that needs nothing of its caller's context, such as the language."""
    if not _threads:
        return run(lane, job, *arguments, **options)
    return asyncio.wrap_future(_threads[lane].submit(job, *arguments, **options))


def for_async_view() -> ThreadSensitiveContext:
    """In this block Django's own synchronous steps share one thread, in place of one for each request."""
    return ThreadSensitiveContext(executor=_threads["async"])
