from typing import Any

from django.dispatch import receiver

from firsthand.web.runs import signals
from firsthand.web.runs.audits import retests, tasks
from firsthand.web.runs.models import Run


@receiver(signals.erasing_trials)
def forget_retests(run: Run, **_: Any) -> None:
    retests.forget(run)


@receiver(signals.report_stored)
def refresh_retests(run: Run, **_: Any) -> None:
    tasks.keep_fresh(run)
