"""Locks among the processes of all machines. PostgreSQL frees one when its holder's connection ends.

A SQLite database has one process, which therefore gets every lock.
"""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from firsthand.web.core import sql

# Every process of every running server shares this one.
SERVING = "serving"


def take(name: str, *, shared: bool = False) -> bool:
    """Whether this thread's connection holds the lock now. It does not wait."""
    statement = f"SELECT pg_try_advisory_lock{'_shared' if shared else ''}(%s::bigint)"
    return connection.vendor != "postgresql" or bool(sql.rows(statement, [_number(name)])[0][0])


def keep(name: str, *, shared: bool = False) -> bool:
    """`take`, for a caller that repeats it often. If its machine dies or hangs, it loses its locks."""
    if connection.vendor == "postgresql":
        sql.execute("SET idle_session_timeout = '20s'", [])
    return take(name, shared=shared)


def holders(name: str) -> int:
    statement = """
        SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
        WHERE locktype = 'advisory' AND datname = current_database() AND objid::bigint = %s
    """
    return len(sql.rows(statement, [_number(name)])) if connection.vendor == "postgresql" else 0


@contextmanager
def held(name: str) -> Iterator[None]:
    # A statement that waited for the lock would hold a snapshot, which keeps erased keys from being scrubbed.
    while not take(name):
        time.sleep(0.2)
    try:
        yield
    finally:
        connection.close()


def _number(name: str) -> int:
    return zlib.crc32(f"firsthand {name}".encode())
