"""Removing the old copies of deleted keys that a database leaves in its files."""

import threading
import time

from django.db import DatabaseError, connection, transaction

from firsthand.web.governance.oversight.models import Complaint
from firsthand.web.studies.jobs.models import Key
from firsthand.web.studies.models import Keys
from firsthand.web.studies.privacy.models import UnfinishedErasure

_due = threading.Event()
_due.set()  # The last process may have crashed between an erasure and its scrub.

_ANY_OLDER_SNAPSHOT = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type IS DISTINCT FROM 'autovacuum worker'
      AND age(backend_xmin) > age(%s::xid8::xid)
"""


def scrub_after_commit() -> None:
    def scrub_now() -> None:
        _due.set()
        scrub()

    transaction.on_commit(scrub_now, robust=True)


def scrub() -> None:
    """If a long reader, such as a backup, is in the way, this stays due and a periodic job tries again."""
    if not _due.is_set() or connection.in_atomic_block:
        return
    _due.clear()
    done = False
    try:
        done = _scrub_sqlite() if connection.vendor == "sqlite" else _scrub_postgres()
    finally:
        if not done:
            _due.set()


def _scrub_sqlite() -> bool:
    with connection.cursor() as cursor:
        # Writers wait while this does, so it must not wait long.
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 500")
        try:
            busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy


def _scrub_postgres() -> bool:
    """Plain VACUUM leaves a dead row's bytes in its page. FULL writes the small table anew."""
    with connection.cursor() as cursor:
        # But it copies the dead rows too, if a transaction from before their deletion is still open.
        (now,) = cursor.execute("SELECT pg_current_xact_id()::text").fetchone()
        for pause in (0, 0.05, 0.2):
            time.sleep(pause)
            if cursor.execute(_ANY_OLDER_SNAPSHOT, [now]).fetchone() is None:
                break
        else:
            return False
        cursor.execute("SET lock_timeout = '200ms'")
        try:
            for model in (Keys, Key, Complaint, UnfinishedErasure):
                cursor.execute(f"VACUUM FULL {model._meta.db_table}")
        except DatabaseError:
            return False
        finally:
            cursor.execute("RESET lock_timeout")
    return True
