"""How far a stored run has got, and its report."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

from firsthand.analysis.catalogues import ENGLISH
from firsthand.runs.run import REPORT, SUMMARY
from firsthand.web.runs import pages, storage
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs import delivery, files


@dataclass(frozen=True)
class Progress:
    # Values of Run.State and Run.Stage.
    state: str
    stage: str
    # Some methods add trials as replies come in.
    trials: int
    answered: int
    failed: int
    # In verdicts. Known once judging begins.
    to_judge: int
    judged: int
    # Why it failed, or why a model or the judge stopped early.
    problems: list[str]
    # How many are alive. With none, the server does the work.
    workers: int
    # The trials, with those of the stages that are still to come.
    planned: int

    @property
    def has_work_left(self) -> bool:
        """Whether resuming would ask or judge anything."""
        is_cut_short = self.state != Run.State.INCOMPLETE or bool(self.problems)
        return is_cut_short or self.answered < self.trials or self.judged < self.to_judge


def progress(run: Run) -> Progress:
    current = storage.fresh(run) or run
    details = storage.details_of(current)
    names = ("size", "answered", "failed", "to_judge", "judged")
    sums = current.chunks.aggregate(*(Sum(name) for name in names))
    size, answered, failed, to_judge, judged = (sums[f"{name}__sum"] or 0 for name in names)
    problems = list(
        dict.fromkeys(filter(None, [_(details.failure) if details.failure else "", *details.stops.values()]))
    )
    workers = delivery.workers_alive()
    may_ask = current.stage == Run.Stage.ASKING or (not current.stage and current.state != Run.State.DONE)
    planned = max(size, details.planned) if may_ask else size
    counts = (size, answered, failed, to_judge, judged)
    return Progress(current.state, current.stage, *counts, problems, workers, planned)


def summary(run: Run, language: str = "") -> dict[str, Any] | None:
    """As `summary.json` holds it, in English or in this language. None until there is a report."""
    stored = page(run, SUMMARY, language) if language else storage.read_attachment(run, SUMMARY)
    return None if stored is None else dict(json.loads(stored))


def page(run: Run, name: str, language: str) -> bytes | None:
    """The report, its summary or a file of its viewer, by its path in a run folder. None if there is none."""
    # One that is replaced while it is read has a successor.
    while file := storage.attachments(run).get(pages.PAGES):
        with suppress(files.FileDeleted):
            return pages.unpacked(files.opened(file), name, language)
    # What an earlier version stored serves until the report has been written again.
    return storage.read_attachment(run, name)


def report_html(run: Run, language: str = ENGLISH) -> bytes | None:
    """The self-contained page, in UTF-8. None until there is a report."""
    return page(run, REPORT, language)
