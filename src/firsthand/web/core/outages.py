"""Reconnecting and retrying while the database restarts."""

import asyncio
import select
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction

T = TypeVar("T")
LOST = (OperationalError, InterfaceError)
# How long a request waits for the database before it is told to try again.
WAIT_SECONDS = 8
_PATIENCE = 120
_down_since: float | None = None


def reconnect() -> None:
    """Replace this thread's connection if PostgreSQL has ended it, waiting a little for it to come back."""
    global _down_since
    if connection.vendor != "postgresql":
        return
    if connection.connection is not None:
        # A transaction must fail with its connection, and not go on in another.
        if not (_was_ended(connection.connection) and transaction.get_autocommit()):
            return
        connection.close()
    while True:
        try:
            connection.ensure_connection()
        except OperationalError:
            # Counted from the outage's start, so that a long one gets quick answers and no backlog.
            _down_since = _down_since or time.monotonic()
            if time.monotonic() - _down_since > WAIT_SECONDS:
                return
            time.sleep(0.1)
        else:
            _down_since = None
            return


def _was_ended(raw: Any) -> bool:
    """An idle connection is readable only if PostgreSQL has closed it, so this needs no round trip."""
    if raw.closed:
        return True
    if not hasattr(select, "poll"):
        return bool(select.select([raw.fileno()], [], [], 0)[0])
    watch = select.poll()
    watch.register(raw.fileno(), select.POLLIN)
    return bool(watch.poll(0))


async def patiently(step: Callable[..., Awaitable[T]], *arguments: Any) -> T:
    """Retry a step across an outage. It must be safe to repeat, since its commit may have gone through."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return await step(*arguments)
        except LOST:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.5)
