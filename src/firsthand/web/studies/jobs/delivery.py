"""Handing jobs to workers through Procrastinate, which is installed only beside PostgreSQL."""

from collections.abc import Sequence

from django.db import connection
from django.db.models.functions import Now

from firsthand.web.studies.jobs.models import Job, Worker

TASK = "firsthand.job"


def workers_alive() -> int:
    """While there is none, the server does the work itself."""
    if connection.vendor != "postgresql":
        return 0
    return Worker.objects.filter(alive_until__gt=Now()).count()


def send(jobs: Sequence[Job]) -> None:
    """In the caller's transaction. A job that is delivered twice still runs once."""
    if not jobs or not workers_alive():
        return
    from procrastinate.contrib.django import app

    deferrers = (app.configure_task(TASK, queue=job.queue, priority=-job.place) for job in jobs)
    app.job_manager.batch_defer_jobs(
        [deferrer.make_new_job(job=job.pk) for deferrer, job in zip(deferrers, jobs, strict=True)]
    )


def send_unsent() -> None:
    """Jobs from before any worker was alive, from a restored backup, or whose message died with a worker."""
    from procrastinate.contrib.django.models import ProcrastinateJob

    waiting = list(Job.objects.filter(state=Job.State.WAITING).only("queue", "place").order_by("pk"))
    if waiting:
        messages = ProcrastinateJob.objects.filter(task_name=TASK, status="todo")
        sent = {arguments["job"] for arguments in messages.values_list("args", flat=True)}
        send([job for job in waiting if job.pk not in sent])
