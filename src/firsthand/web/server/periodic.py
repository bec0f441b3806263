"""All periodic work, with the seconds between runs. Each task must be safe to repeat.

A list that has a lock is run by the one process that holds it. When that process ends, another takes over.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from firsthand.web.core import lanes, outages
from firsthand.web.fieldwork.answers import importing
from firsthand.web.fieldwork.care import rounds
from firsthand.web.fieldwork.journey import letters as participants_mail
from firsthand.web.fieldwork.rating import intake, samples
from firsthand.web.findings.frames.tasks import clear_late_runs
from firsthand.web.findings.tasks import place_new
from firsthand.web.governance.disclosure import reminders
from firsthand.web.governance.organiser.warming import warm_local_models
from firsthand.web.governance.overseeing import letters as overseers_mail
from firsthand.web.governance.oversight import complaints, votes
from firsthand.web.publishing.exports import packages
from firsthand.web.runs import engine
from firsthand.web.runs.audits import uploads
from firsthand.web.server import locks, rescreening
from firsthand.web.server.recovery import replay
from firsthand.web.studies import journal, scrubbing
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.jobs import files, in_server, performing, scratch
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.privacy import erasure

logger = logging.getLogger(__name__)
Tasks = dict[Callable[[], object], float]
THREADS = 3

# These look after one process or its machine.
IN_EVERY_PROCESS: Tasks = {scratch.remove_abandoned: 60}
IN_EVERY_SERVER: Tasks = {
    journal.keep_file_current: 1,
    in_server.keep_going: 5,
    warm_local_models: 10,
    replay.catch_up: 60,
}
# A worker has neither the public URL nor the mail settings.
IN_ONE_SERVER: Tasks = {
    rounds.escalate: 3,
    rescreening.go_on: 3,
    rounds.raise_forgotten: 20,
    rounds.notice_absences: 20,
    intake.take_in_all: 20,
    place_new: 30,
    participants_mail.send_due: 60,
    clear_late_runs: 60,
    packages.sweep: 60,
    engine.refresh_old_reports: 60,
    samples.update_reports: 120,
    importing.discard_old: 300,
    overseers_mail.send_due: 300,
    reminders.send_due: 600,
    uploads.discard_old: 600,
}
IN_ONE_PROCESS: Tasks = {
    scrubbing.scrub: 5,
    erasure.enforce_retention: 60,
    votes.close_due: 60,
    checkpoints.checkpoint_all: 300,
    complaints.erase_all_settled: 300,
    throttle.forget_old_failures: 300,
    SessionStore.clear_expired: 300,
    files.delete_unfinished: 300,
    performing.forget_old: 300,
}


@contextmanager
def running(*, is_server: bool) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_keep_going, args=[is_server, stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(2)


def _keep_going(is_server: bool, stopping: threading.Event) -> None:
    """This thread's connection holds the locks."""
    latest: dict[Callable[[], object], Future[float]] = {}
    with ThreadPoolExecutor(THREADS, "periodic") as threads:
        while not stopping.is_set():
            for task, seconds in _ours(is_server).items():
                run = latest.get(task)
                if run is None or (run.done() and time.monotonic() - run.result() > seconds - 0.5):
                    latest[task] = threads.submit(_run, task)
            stopping.wait(1)
        threads.shutdown(cancel_futures=True)
    connection.close()


def _ours(is_server: bool) -> Tasks:
    tasks = IN_EVERY_PROCESS | (IN_EVERY_SERVER if is_server else {})
    try:
        if is_server and locks.keep(locks.SERVING, shared=True) and locks.take("one server"):
            tasks |= IN_ONE_SERVER
        return tasks | (IN_ONE_PROCESS if locks.keep("one process") else {})
    except outages.LOST:
        connection.close()
        return {}


def _run(task: Callable[[], object]) -> float:
    """Returns the time at which it ended."""
    try:
        lanes.with_connection(task)
    except outages.LOST:
        logger.warning("The database did not answer %s, which will run again.", task.__qualname__)
    except Exception:
        logger.exception("The periodic task %s failed, and will run again.", task.__qualname__)
    return time.monotonic()
