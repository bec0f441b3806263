"""Doing a job: taking it, holding it while it runs, and trying again when its process is lost."""

import logging
import secrets
import threading
from datetime import timedelta

from django.db import close_old_connections, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext_noop

from firsthand.errors import FirsthandError
from firsthand.web.core import clock
from firsthand.web.studies.jobs import delivery, tasks
from firsthand.web.studies.jobs.models import Job, Worker

logger = logging.getLogger(__name__)

MOST_TRIES = 4
STALLED_AFTER = 30.0
# How long a process that is ending waits for its jobs.
GRACE_SECONDS = 4.0
_BROKE = gettext_noop("It failed several times. The log of the server or of a worker says where.")
_LOST = gettext_noop("The process that was doing it ended several times. It may have run out of memory.")

# Set when this process is ending. A long task looks at it, stores what it has, and raises Interrupted.
stopping = threading.Event()


class Interrupted(Exception):
    """The job goes back in the queue, and the try is not counted."""


class JobRunner:
    """One for each process that does jobs. Something must call `renew` well within `stalled_after`."""

    def __init__(self, stalled_after: float = STALLED_AFTER) -> None:
        self.hold = timedelta(seconds=stalled_after)
        self._held: set[str] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._held)

    def perform_next(self, queue: str | None = None) -> bool:
        """Whether any job was waiting."""
        waiting = Job.objects.filter(state=Job.State.WAITING, **({"queue": queue} if queue else {}))
        job_id = waiting.order_by("place", "pk").values_list("pk", flat=True).first()
        if job_id is not None:
            self.perform(job_id)
        return job_id is not None

    def perform(self, job_id: int) -> None:
        """Does nothing if the job is done, or another process has it."""
        holder = secrets.token_hex(8)
        Job.objects.filter(pk=job_id, state=Job.State.WAITING).update(
            state=Job.State.RUNNING, holder=holder, held_until=Now() + self.hold, tries=F("tries") + 1
        )
        mine = Job.objects.filter(pk=job_id, holder=holder)
        if (job := mine.first()) is None:
            return
        self._held.add(holder)
        try:
            self._call(job)
        except Interrupted:
            _put_back(mine, counted=False)
        except FirsthandError as error:
            _give_up(mine, str(error))
        except Exception as error:
            self.failed(job, error)
            if transaction.get_autocommit():
                close_old_connections()
            _try_again(mine, _BROKE)
        else:
            mine.delete()
        finally:
            self._held.discard(holder)

    def failed(self, job: Job, error: Exception) -> None:
        logger.error("The job %s failed, on try %d of %d.", job.task, job.tries, MOST_TRIES, exc_info=error)

    def renew(self) -> None:
        if self._held:
            self._mine().update(held_until=Now() + self.hold)

    def release(self) -> None:
        """For a process that is about to end with jobs unfinished."""
        if self._held:
            _put_back(self._mine(), counted=False)

    def _mine(self) -> QuerySet[Job]:
        return Job.objects.filter(state=Job.State.RUNNING, holder__in=self._held.copy())

    def _call(self, job: Job) -> None:
        task = tasks.named(job.task)
        if task is None:
            raise LookupError("This version of Firsthand has no such task.")
        task(**job.ids)


def retry_stalled(*, all_running: bool = False) -> None:
    """Put back the jobs of processes that have stopped renewing them."""
    stalled = Job.objects.filter(state=Job.State.RUNNING)
    if not all_running:
        stalled = stalled.filter(held_until__lt=Now())
    for job_id, holder in list(stalled.values_list("pk", "holder")):
        _try_again(stalled.filter(pk=job_id, holder=holder), _LOST)


def forget_old() -> None:
    """Jobs that were given up long ago, and workers that were lost."""
    for old in (
        Job.objects.filter(state=Job.State.FAILED, created_at__lt=clock.now() - timedelta(days=30)),
        Worker.objects.filter(alive_until__lt=Now() - timedelta(days=1)),
    ):
        if old.exists():
            old.delete()


def _try_again(jobs: QuerySet[Job], reason: str) -> None:
    _give_up(jobs.filter(tries__gte=MOST_TRIES), reason)
    _put_back(jobs, counted=True)


def _put_back(jobs: QuerySet[Job], *, counted: bool) -> None:
    with transaction.atomic():
        found = list(jobs.select_for_update())
        Job.objects.filter(pk__in=[job.pk for job in found]).update(
            state=Job.State.WAITING, holder="", held_until=None, tries=F("tries") - int(not counted)
        )
        delivery.send(found)


def _give_up(jobs: QuerySet[Job], reason: str) -> None:
    with transaction.atomic():
        if (job := jobs.select_for_update().first()) is None:
            return
        Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, holder="", held_until=None)
        logger.warning("The job %s was given up.", job.task)
        if (task := tasks.named(job.task)) and task.on_failure:
            try:
                with transaction.atomic():
                    task.on_failure(reason, **job.ids)
            except Exception:
                logger.exception("The failure of %s could not be recorded.", job.task)
