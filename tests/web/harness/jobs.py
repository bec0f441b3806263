"""Running jobs in the test's own process."""

import time

from firsthand.web.studies.jobs.models import Job
from firsthand.web.studies.jobs.performing import JobRunner


class _Strict(JobRunner):
    def failed(self, job, error):
        Job.objects.filter(pk=job.pk).delete()
        raise error


def drain(*, raising=True, most=None):
    """Run every job, those that jobs add included, and wait for any that a live server has taken.

    A task's unexpected error fails the test. With `raising=False` it is retried and given up, as in a server.
    `most` stops after that many jobs.
    """
    performer = _Strict(stalled_after=600) if raising else JobRunner(stalled_after=600)
    deadline, count = time.monotonic() + 300, 0
    while count != most and Job.objects.exclude(state=Job.State.FAILED).exists():
        assert time.monotonic() < deadline, "Jobs are still running."
        if performer.perform_next():
            count += 1
        else:
            time.sleep(0.05)
    return count
