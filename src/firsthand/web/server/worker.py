"""The process `firsthand worker`: Procrastinate brings it jobs, and a thread of its own keeps them held."""

import asyncio
import logging
import os
import secrets
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from django.db import DatabaseError, InterfaceError, close_old_connections, connection
from django.db.models.functions import Now
from procrastinate import App, PsycopgConnector
from procrastinate.jobs import Status

from firsthand.web.server import periodic
from firsthand.web.server.process import end_with_parent
from firsthand.web.studies.jobs import delivery, performing, tasks
from firsthand.web.studies.jobs.models import Worker

logger = logging.getLogger(__name__)

_RECONNECT_SECONDS = 2


class _Process:
    def __init__(self, stalled_after: float) -> None:
        self.runner = performing.JobRunner(stalled_after)
        self._token = secrets.token_hex(8)
        self._threads = ThreadPoolExecutor(sum(tasks.AT_ONCE.values()) + 1, "job")
        self._is_listening = False
        self._stop = asyncio.Event()

    def stop(self) -> None:
        performing.stopping.set()
        self._stop.set()

    async def work(self, on_ready: Callable[[], None]) -> None:
        """Until `stop`. It outlasts a restart of the database."""
        await self._in_thread(partial(self._beat, is_listening=True))
        threading.Thread(target=self._keep_beating, daemon=True).start()
        on_ready()
        while not self._stop.is_set():
            listening = asyncio.create_task(self._listen())
            await asyncio.wait(
                [listening, asyncio.create_task(self._stop.wait())], return_when="FIRST_COMPLETED"
            )
            listening.cancel()
            # Closing a pool can wait long for a database that is down.
            await asyncio.wait([listening], timeout=performing.GRACE_SECONDS + 2)
            if not self._stop.is_set():
                logger.warning("The database cannot be reached. This worker will go on when it is back.")
                await asyncio.sleep(_RECONNECT_SECONDS)

    def leave(self) -> None:
        with suppress(DatabaseError, InterfaceError):
            Worker.objects.filter(token=self._token).delete()
            self.runner.release()

    async def _listen(self) -> None:
        app = self._app()
        with suppress(Exception):
            async with app.open_async():
                self._is_listening = True
                workers = [asyncio.create_task(self._take(app, queue)) for queue in tasks.AT_ONCE]
                try:
                    await asyncio.wait(workers, return_when="FIRST_COMPLETED")
                finally:
                    self._is_listening = False
                    for worker in workers:
                        worker.cancel()
                    await asyncio.gather(*workers, return_exceptions=True)

    async def _take(self, app: App, queue: tasks.Queue) -> None:
        await app.run_worker_async(
            queues=[queue],
            concurrency=tasks.AT_ONCE[queue],
            delete_jobs="always",
            fetch_job_polling_interval=1,
            shutdown_graceful_timeout=performing.GRACE_SECONDS,
            install_signal_handlers=False,
        )

    def _app(self) -> App:
        database = connection.settings_dict
        address = {name: database[name.upper()] for name in ("user", "password", "host", "port")}
        address |= {"dbname": database["NAME"], "client_encoding": "UTF8", **database["OPTIONS"]}
        app = App(connector=PsycopgConnector(kwargs=address, min_size=1, max_size=2, timeout=10))

        @app.task(name=delivery.TASK)
        async def perform(job: int) -> None:
            if not self._stop.is_set():
                await self._in_thread(partial(self.runner.perform, job))

        @app.periodic(cron="* * * * *")
        @app.task(name="firsthand.drop_stalled_messages", queue="general")
        async def drop_stalled_messages(timestamp: int) -> None:
            # Their jobs were sent again when their holds lapsed.
            for message in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=60):
                await app.job_manager.finish_job(message, Status.FAILED, delete_job=True)

        return app

    async def _in_thread(self, function: Callable[[], object]) -> None:
        def call() -> None:
            try:
                function()
            except Exception:
                logger.exception("A job could not be done for now, and will run again.")
            finally:
                close_old_connections()

        await asyncio.wrap_future(self._threads.submit(call))

    def _keep_beating(self) -> None:
        while not performing.stopping.wait(min(self.runner.hold.total_seconds() / 6, 5)):
            try:
                self._beat(self._is_listening)
                performing.retry_stalled()
            except (DatabaseError, InterfaceError):
                connection.close()
            except Exception:
                logger.exception("Looking for stalled jobs failed, and will be tried again.")

    def _beat(self, is_listening: bool) -> None:
        self.runner.renew()
        # A worker that can take no job must not keep the server from doing them.
        if is_listening:
            until = Now() + self.runner.hold
            if not Worker.objects.filter(token=self._token).update(alive_until=until):
                Worker.objects.create(token=self._token, alive_until=until)
            delivery.send_unsent()


def run(stalled_after: float, say: Callable[[str], None], *, stop_with_parent: bool = False) -> None:
    # Now, and not in the middle of the first job.
    tasks.discover()
    # It would repeat each failure to connect, and quote the address.
    for name in ("procrastinate", "psycopg.pool"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    process = _Process(stalled_after)
    ready = f"Working for the database {connection.settings_dict['NAME']}. Press Ctrl+C to stop."

    async def main() -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            # A second signal may come after the loop has closed, while the jobs are being put back.
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(process.stop))
        if stop_with_parent:
            end_with_parent()
        await process.work(lambda: say(ready))

    with periodic.running(is_server=False):
        asyncio.run(main())
    process.leave()
    say("Stopped. Whatever was unfinished is back in the queue.")
    if process.runner.is_busy:
        # Python would wait for the job's thread, though another process may have the job by now.
        os._exit(0)
