"""One process of a server: the application, with what it starts and stops. Import this after `setup`."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import connection
from django.urls import reverse

from firsthand.web.fieldwork.care import screening
from firsthand.web.fieldwork.sittings import asking
from firsthand.web.server import periodic
from firsthand.web.server.asgi import Application
from firsthand.web.studies.callers import close_callers
from firsthand.web.studies.jobs import in_server


class Process:
    """An ASGI application. Once told to stop, it gives the replies on their way `grace` seconds."""

    def __init__(self, grace: float) -> None:
        reverse("server:health")  # Imports every view now, instead of at the first request.
        screening.fault()  # Loads the crisis screen.
        self._application, self._grace = Application(), grace
        self._told_to_stop_at = 0.0
        if connection.vendor == "sqlite":
            # A thread gives up the interpreter at each query. By default it could then wait 5 ms to get it
            # back, holding the write lock all the while.
            sys.setswitchinterval(0.0005)
        _allow_many_connections()
        _end_with_supervisor()
        gc.freeze()
        # Thousands of waiting requests are alive at once, and the collector would keep walking them.
        gc.set_threshold(20_000, 20, 100)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "lifespan":
            await self._application(scope, receive, send)
            return
        await receive()
        _when_told_to_stop(self._begin_stopping)
        looking = asyncio.create_task(self._application.listeners.keep_looking())
        with periodic.running(is_server=True):
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await asking.finish(self._told_to_stop_at + self._grace - time.monotonic())
        looking.cancel()
        await asyncio.gather(asyncio.to_thread(in_server.stop), close_callers(), return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    def _begin_stopping(self) -> None:
        """uvicorn waits for open requests before it tells the application, and every page holds one open."""
        self._told_to_stop_at = self._told_to_stop_at or time.monotonic()
        self._application.listeners.close()


def _when_told_to_stop(callback: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: Any, frame: Any) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := uvicorns[number]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, handle)


def _end_with_supervisor() -> None:
    """uvicorn's workers would outlive a killed server, and keep its port from the next one."""
    if supervisor := multiprocessing.parent_process():

        def wait() -> None:
            supervisor.join()
            os._exit(1)

        threading.Thread(target=wait, name="supervisor", daemon=True).start()


def _allow_many_connections() -> None:
    """Each open page holds one, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(65_536, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
