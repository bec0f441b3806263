"""Removing what failed jobs and lost workers leave behind."""

from datetime import timedelta

from django.db.models.functions import Now

from firsthand.web.core import clock
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.models import File, Job, Worker


def tidy() -> None:
    now = clock.now()
    files.delete(*File.objects.filter(size=None, created_at__lt=now - timedelta(hours=1)))
    for old in (
        Job.objects.filter(state=Job.State.FAILED, created_at__lt=now - timedelta(days=30)),
        Worker.objects.filter(alive_until__lt=Now() - timedelta(days=1)),
    ):
        if old.exists():
            old.delete()
