"""Making changes take turns, on either database.

SQLite ignores `select_for_update`, but there each transaction takes the one write lock as it begins.
Keep the block short, and never wait for a model or a mail server inside it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import BigIntegerField, Q

from firsthand.web.core.queries import Prepared, Slot, together
from firsthand.web.core.vault import Erased
from firsthand.web.studies.models import Participant, Study

_sqlite_writer = threading.Lock()
# For a prepared query of one participant's rows, as `locked_and_read` runs them.
THEIRS = Q(participant=Slot("pk", BigIntegerField()))
_participant = Prepared(
    lambda: (
        Participant.objects.select_for_update(of=["self"], no_key=True)
        .select_related("study", "keys")
        .filter(pk=Slot("pk", BigIntegerField()), erased_at=None)
    )
)


@contextmanager
def locked(participant: Participant | int) -> Iterator[Participant]:
    """A transaction, and a fresh copy of the participant that nobody else is changing. Raises Erased."""
    with locked_and_read(participant) as (fresh, _):
        yield fresh


@contextmanager
def locked_and_read(
    participant: Participant | int, *queries: Prepared[Any], **values: Any
) -> Iterator[tuple[Participant, list[list[Any]]]]:
    """`locked`, with the rows of queries that are run once the lock is held. Their slot `pk` is theirs."""
    with _transaction():
        pk = participant if isinstance(participant, int) else participant.pk
        found, *rows = together(_participant, *queries, pk=pk, **values)
        if not found:
            raise Erased
        yield found[0], rows


@contextmanager
def locked_study(study: Study) -> Iterator[Study]:
    """The same for what a study's participants share, such as places. Take it before a participant's lock."""
    with _transaction():
        yield Study.objects.select_for_update(no_key=True).get(pk=study.pk)


@contextmanager
def _transaction() -> Iterator[None]:
    # SQLite's waiters sleep for longer and longer, so newcomers overtake them. Ours queue here first.
    # This is for fairness alone, so it is given up after a while rather than risk a deadlock.
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    is_first = must_queue and _sqlite_writer.acquire(timeout=2)
    try:
        with transaction.atomic():
            yield
    finally:
        if is_first:
            _sqlite_writer.release()
