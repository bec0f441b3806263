"""Removing the old copies of deleted keys that a database leaves in its files.

On PostgreSQL this covers the models that set `is_scrubbed`. Their tables are written anew: keep them small.
"""

import time

from django.apps import apps
from django.db import DatabaseError, connection, transaction

from firsthand.web.studies.models import PendingScrub

_ANY_OLDER_SNAPSHOT = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type IS DISTINCT FROM 'autovacuum worker'
      AND age(backend_xmin) > age(%s::xid8::xid)
"""


def scrub_after_commit() -> None:
    """Call this in the transaction that deletes a key. If this process dies first, another scrubs."""
    PendingScrub.objects.create()
    transaction.on_commit(scrub, robust=True)


def scrub() -> None:
    """If a long reader, such as a backup, is in the way, this stays due and a periodic task tries again."""
    due = (
        list(PendingScrub.objects.values_list("pk", flat=True)[:900]) if transaction.get_autocommit() else []
    )
    if due and (_scrub_sqlite() if connection.vendor == "sqlite" else _scrub_postgres()):
        PendingScrub.objects.filter(pk__in=due).delete()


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
            for model in (each for each in apps.get_models() if hasattr(each, "is_scrubbed")):
                cursor.execute(f"VACUUM FULL {model._meta.db_table}")
        except DatabaseError:
            return False
        finally:
            cursor.execute("RESET lock_timeout")
    return True
