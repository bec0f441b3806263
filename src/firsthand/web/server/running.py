"""Running uvicorn, with the periodic work beside it."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.db import connection
from django.urls import get_resolver

from firsthand.web.fieldwork.sittings import asking
from firsthand.web.server import periodic
from firsthand.web.server.asgi import Application
from firsthand.web.studies.callers import close_callers
from firsthand.web.studies.jobs import in_server

# For replies that are on their way when the server is told to stop.
_GRACE_SECONDS = 25


class _Server(uvicorn.Server):
    def __init__(self, application: Application, proxies: str) -> None:
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # Paths hold codes and tokens.
            server_header=False,
            forwarded_allow_ips=proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._application = application
        self._jobs: list[asyncio.Task[None]] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        looking = asyncio.create_task(self._application.listeners.keep_looking())
        self._jobs.append(looking)
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._application.listeners.close()
        await asyncio.gather(super().shutdown(sockets), asking.finish(_GRACE_SECONDS), return_exceptions=True)
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, in_server.stop(), close_callers(), return_exceptions=True)


def _allow_many_connections() -> None:
    """Each open page holds one, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(65_536, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(
    listener: socket.socket, *, proxies: str, on_ready: Callable[[], None], processes: int | None = None
) -> None:
    """Serve until interrupted."""
    get_resolver().reverse_dict  # noqa: B018  Imports every view now, instead of at the first request.
    server = _Server(Application(), proxies)
    if connection.vendor == "sqlite":
        # A thread gives up the interpreter at each query. By default it could then wait 5 ms to get it back,
        # holding the write lock all the while.
        sys.setswitchinterval(0.0005)
    _allow_many_connections()
    gc.freeze()
    # Thousands of waiting requests are alive at once, and the collector would keep walking them.
    gc.set_threshold(20_000, 20, 100)
    on_ready()
    with periodic.running(is_server=True):
        server.run([listener])
