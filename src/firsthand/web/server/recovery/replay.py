"""Applying the entries of the journal that the database lacks, after a restore or a failure."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from firsthand.web.core import vault
from firsthand.web.server.recovery import entries
from firsthand.web.studies import journal
from firsthand.web.studies.journal import Entry, Kind
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Participant, Study
from firsthand.web.studies.privacy import erasure
from firsthand.web.studies.privacy.models import UnfinishedErasure

logger = logging.getLogger(__name__)
_UNREADABLE = "lines of the journal that cannot be read"


@dataclass
class ReplayReport:
    """What a replay did, as counts under the words that `restore` prints."""

    carried: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    # Entries that failed, and erasures that are unfinished. Both are tried again.
    failed: int = 0
    # Of a restore: why it shut the studies, if it did, and how far the journal reaches.
    shut_because: str = ""
    last_entry_at: datetime | None = None


def catch_up() -> ReplayReport:
    """The server calls this before it answers anyone, and then every minute."""
    report = ReplayReport()
    try:
        journal.write_out()
    except OSError:
        logger.exception("The journal's file cannot be written, so a restore could undo restrictions.")
    for entry in journal.pending():
        try:
            with journal.applying(entry) as is_due:
                outcome = _apply(entry) if is_due else None
        except Exception:
            # One fault must not hold up other people's restrictions.
            logger.exception("An entry of the journal could not be applied, and will be tried again.")
            report.failed += 1
        else:
            if outcome:
                is_lost = isinstance(outcome, entries.NotCarried)
                (report.lost if is_lost else report.carried)[outcome] += 1
    erasure.finish_all()
    report.failed += UnfinishedErasure.objects.count()
    return report


def after_restore(copy: str | None) -> ReplayReport:
    """`copy` is the text of the journal, if one was found. Unless all of it holds, every study is shut."""
    is_whole = copy is not None and journal.adopt(copy)
    report = catch_up()
    report.last_entry_at = journal.last_entry_at()
    if copy is None:
        report.shut_because = "no erasures.txt was found"
    elif not is_whole:
        report.shut_because = "that erasures.txt is older than the backup, damaged, or another server's"
    elif report.lost[_UNREADABLE]:
        report.shut_because = "erasures.txt is damaged"
    elif report.failed or journal.pending():
        report.shut_because = "an entry of the journal could not be applied"
    for study in Study.objects.filter(owner=None) if report.shut_because else ():
        with transaction.atomic():
            entries.shut(study)
    erasure.enforce_retention()
    return report


def _apply(entry: Entry) -> str | None:
    if entry.kind == Kind.BEGUN:
        return None
    if entry.kind == Kind.UNREADABLE:
        return entries.NotCarried(_UNREADABLE)
    if entry.kind == Kind.PASSWORD:
        return entries.password(entry)
    if entry.study:
        if (study := Study.objects.filter(public_id=entry.study).first()) is None:
            return entries.NotCarried("decisions in studies that were made after the backup")
        with locked_study(study) as fresh:
            return entries.OF_A_STUDY[Kind(entry.kind)](entry, fresh)
    if (person := Participant.objects.filter(public_id=entry.participant).first()) is None:
        return entries.NotCarried("decisions about people who joined after the backup")
    try:
        with locked(person) as present:
            entry.open(present)
            return entries.OF_A_PARTICIPANT[Kind(entry.kind)](entry, present)
    except vault.Erased:
        return None
