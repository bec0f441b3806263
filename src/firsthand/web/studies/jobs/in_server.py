"""Doing jobs in the server's process, while no worker is alive.

They have threads and connections of their own, so no request waits for a thread that a job holds.
"""

import logging
import threading
import time

from django.db import DatabaseError, close_old_connections, connection

from firsthand.web.studies.jobs import delivery, performing, tasks

logger = logging.getLogger(__name__)

# Another process's jobs are noticed within this time, and this one's at once.
_LOOK_SECONDS = 1.0

_runner = performing.JobRunner()
_threads: list[threading.Thread] = []


def keep_going() -> None:
    """The server calls this at its start, and then every few seconds."""
    # Only one server can use a SQLite database, so whatever was running died with the last one.
    performing.retry_stalled(all_running=not _threads and connection.vendor == "sqlite")
    if not _threads:
        queues = [queue for queue, count in tasks.AT_ONCE.items() for _ in range(count)]
        _threads.extend(threading.Thread(target=_work, args=[queue], daemon=True) for queue in queues)
        for thread in (*_threads, threading.Thread(target=_renew, daemon=True)):
            thread.start()


def stop() -> None:
    performing.stopping.set()
    for arrival in tasks.arrivals.values():
        arrival.set()
    deadline = time.monotonic() + performing.GRACE_SECONDS
    for thread in _threads:
        thread.join(max(0, deadline - time.monotonic()))
    _runner.release()
    connection.close()


def _work(queue: tasks.Queue) -> None:
    arrival = tasks.arrivals[queue]
    while not performing.stopping.is_set():
        arrival.clear()
        try:
            if not delivery.workers_alive() and _runner.perform_next(queue):
                continue
        except Exception:
            logger.exception("Jobs cannot be read or stored for now.")
            close_old_connections()
            performing.stopping.wait(5)
        arrival.wait(_LOOK_SECONDS)
    connection.close()


def _renew() -> None:
    # Not on the requests' threads: when they are all busy, a job must not be taken for stalled.
    while not performing.stopping.wait(performing.STALLED_AFTER / 6):
        try:
            _runner.renew()
        except DatabaseError:
            connection.close()
