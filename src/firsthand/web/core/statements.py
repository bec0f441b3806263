"""SQL that is built once, and which PostgreSQL can be sent several statements at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.db.models import Expression, Field

_numbers = count()


class Slot(Expression):
    """Stands in a filter for a value that is given at each call. `field` is of the value's type."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement:
    """SQL with a %s for each parameter. Those that are slots vary from call to call."""

    def __init__(self, sql: str, parameters: Iterable[Any]) -> None:
        self.sql, self.parameters = sql, list(parameters)
        self.slots = [each for each in self.parameters if isinstance(each, Slot)]
        self.name = f"firsthand_{next(_numbers)}"

    def definition(self, connection: Any) -> str:
        places = count(1)
        return f"PREPARE {self.name} AS " + self.sql % tuple(
            f"${next(places)}" if isinstance(each, Slot) else connection.ops.compose_sql("%s", [each])
            for each in self.parameters
        )


Call = tuple[Statement, list[Any]]


def run(connection: Any, calls: list[Call], *, commits: bool = False) -> list[list[Any]]:
    """The rows of each statement, given the values of its slots. Each sees all that was committed before it.

    `commits` promises that this is the last thing in an atomic block. PostgreSQL is then sent COMMIT in the
    same trip, and Django finds nothing left to send.
    """
    if connection.vendor == "postgresql":
        return _in_one_trip(connection, calls, commits and len(connection.atomic_blocks) == 1)
    results = []
    with connection.cursor() as cursor:
        for statement, values in calls:
            given = iter(values)
            filled = [next(given) if isinstance(each, Slot) else each for each in statement.parameters]
            cursor.execute(statement.sql, filled)
            results.append(cursor.fetchall())
    return results


@dataclass
class _Session:
    """What lasts as long as one connection. A cursor would work all of this out again at each use."""

    adapters: Any
    writer: Any
    # For each statement that PostgreSQL has been told of, what reads its rows.
    readers: dict[str, Any] = field(default_factory=dict)


def _session(raw: Any) -> _Session:
    if (session := vars(raw).get("firsthand")) is None:
        import psycopg

        cursor = raw.cursor()
        # Django's loader is written in Python, only to set a time zone that the connection has already.
        own = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT)
        assert own
        cursor.adapters.register_loader("timestamptz", own)
        session = vars(raw)["firsthand"] = _Session(cursor, psycopg.adapt.Transformer(cursor))
    return session  # type: ignore[no-any-return]


def _in_one_trip(connection: Any, calls: list[Call], commits: bool) -> list[list[Any]]:
    from psycopg import adapt, errors, generators, pq

    connection.close_if_health_check_failed()
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    raw = connection.connection
    session, parts = _session(raw), []
    for statement, _ in calls:
        if statement.name not in session.readers:
            with connection.cursor() as cursor:
                cursor.execute(statement.definition(connection))
            session.readers[statement.name] = adapt.Transformer(session.adapters)
    with connection.wrap_database_errors, raw.lock:
        for statement, values in calls:
            quoted = b",".join(
                b"NULL" if each is None else session.writer.as_literal(each) for each in values
            )
            parts.append(b"EXECUTE " + statement.name.encode() + (b"(%s)" % quoted if values else b""))
        begins = not raw.autocommit and raw.pgconn.transaction_status == pq.TransactionStatus.IDLE
        raw.pgconn.send_query(b"BEGIN;" * begins + b";".join(parts) + b";COMMIT" * commits)
        results = raw.wait(generators.execute(raw.pgconn))
        if results[-1].status == pq.ExecStatus.FATAL_ERROR:
            raise errors.error_from_result(results[-1])
        if connection.queries_logged:
            connection.queries_log.extend({"sql": each.sql, "time": "0"} for each, _ in calls)
        return [
            _rows(session.readers[statement.name], result)
            for (statement, _), result in zip(calls, results[begins:], strict=False)
        ]


def _rows(reader: Any, result: Any) -> list[Any]:
    if not result.ntuples:
        return []
    reader.set_pgresult(result)
    try:
        return list(reader.load_rows(0, result.ntuples, tuple))
    finally:
        # The rows may hold what an erasure must not leave behind.
        result.clear()
