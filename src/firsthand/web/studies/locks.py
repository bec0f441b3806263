"""Making changes take turns, on either database.

SQLite ignores `select_for_update`, but there each transaction takes the one write lock as it begins.
Keep the block short, and never wait for a model or a mail server inside it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from firsthand.web.core import sql
from firsthand.web.core.vault import Erased
from firsthand.web.studies.models import Participant, Study, find_participant, present

_sqlite_writer = threading.Lock()


@contextmanager
def locked(participant: Participant | int) -> Iterator[Participant]:
    """A transaction, and a fresh copy of the participant that nobody else is changing. Raises Erased."""
    pk = participant if isinstance(participant, int) else participant.pk
    with _transaction():
        fresh = find_participant("id", pk, lock=True)
        if fresh is None:
            raise Erased
        yield fresh


@contextmanager
def lock_only(participant: Participant) -> Iterator[None]:
    """As `locked`, for a change that needs no fresh copy."""
    with _transaction():
        if not sql.rows(f"SELECT 1 FROM studies_participant p {present('id', lock=True)}", [participant.pk]):
            raise Erased
        yield


@contextmanager
def locked_study(study: Study) -> Iterator[Study]:
    """The same for what a study's participants share, such as places. Take it before a participant's lock."""
    with _transaction():
        yield Study.objects.select_for_update(no_key=True).get(pk=study.pk)


@contextmanager
def _transaction() -> Iterator[None]:
    # SQLite's waiters sleep for longer and longer, so newcomers overtake them. Ours queue here first.
    # This is for fairness alone, so it is given up after a while rather than risk a deadlock.
    must_queue = connection.vendor == "sqlite" and transaction.get_autocommit()
    is_first = must_queue and _sqlite_writer.acquire(timeout=2)
    try:
        with transaction.atomic():
            yield
    finally:
        if is_first:
            _sqlite_writer.release()
