"""Queries whose SQL is built once, and which PostgreSQL can be sent several at a time.

Django takes about ten times as long to build a query as the database takes to answer it, and a trip to
PostgreSQL costs more than either. That matters only for the few queries that every message makes.
"""

import threading
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row")
_numbers = count()


class Slot(Expression):
    """Stands in a filter for a value that is given at each call. `field` is of the value's type."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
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


def _run(
    calls: list[tuple[_Statement, list[Any]]], *, begins: bool = False, commits: bool = False
) -> list[list[Any]]:
    """The rows of each statement, given the values of its slots. Each sees all that was committed before it.

    `begins` and `commits` promise that this is the first or the last thing in an atomic block. PostgreSQL is
    then sent BEGIN or COMMIT in the same trip, and Django finds nothing left to send.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    results = []
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            for statement, values in calls:
                given = iter(values)
                filled = [next(given) if isinstance(each, Slot) else each for each in statement.parameters]
                cursor.execute(statement.sql, filled)
                results.append(cursor.fetchall())
            return results
        is_outermost = len(connection.atomic_blocks) == 1
        if begins := begins and is_outermost:
            connection.connection.autocommit = True
        defined = vars(connection.connection).setdefault("firsthand_statements", set())
        for statement, _ in calls:
            if statement.name not in defined:
                cursor.execute(statement.definition(connection))
                defined.add(statement.name)
        sql = ";".join(
            f"EXECUTE {each.name}" + (f"({','.join(['%s'] * len(values))})" if values else "")
            for each, values in calls
        )
        sql = "BEGIN;" * begins + sql + ";COMMIT" * (commits and is_outermost)
        cursor.execute(sql, [value for _, values in calls for value in values])
        raw = cursor.cursor
        if begins:
            raw.nextset()
        for _ in calls:
            results.append(raw.fetchall() if raw.pgresult.ntuples else [])
            raw.nextset()
    return results


class Prepared(Generic[Row]):
    """Call it with a value for each slot. The rows are read afresh each time; only the SQL is kept.

    by_name = Prepared(lambda: User.objects.filter(username=Slot("name", CharField())))
    by_name(name="hana")
    """

    def __init__(self, build: "Callable[[], QuerySet[Any, Row]]") -> None:
        self._build = build
        self._local = threading.local()

    def __call__(self, **values: Any) -> list[Row]:
        return together(self, **values)[0]

    def first(self, **values: Any) -> Row | None:
        return next(iter(self(**values)), None)

    def _own(self, connection: Any) -> Any:
        own = self._local
        if getattr(own, "connection", None) is not connection:
            own.rows = self._build()
            own.compiler = own.rows.query.get_compiler(DEFAULT_DB_ALIAS)
            own.statement = _Statement(*own.compiler.as_sql())
            own.rows.query.get_compiler = lambda *_, **__: own.compiler
            own.connection = connection
        return own


def together(*queries: Prepared[Any], begins: bool = False, **values: Any) -> list[list[Any]]:
    """The rows of each query, in one trip. Slots of one name take one value."""
    connection = connections[DEFAULT_DB_ALIAS]
    owns = [query._own(connection) for query in queries]
    calls = [
        (
            own.statement,
            [
                slot.output_field.get_db_prep_value(values[slot.name], connection)
                for slot in own.statement.slots
            ],
        )
        for own in owns
    ]
    return [_built(own, rows) for own, rows in zip(owns, _run(calls, begins=begins), strict=True)]


def _built(own: Any, rows: list[Any]) -> list[Any]:
    if not rows:
        return []
    width = own.compiler.col_count
    own.compiler.execute_sql = lambda *_, **__: [[row[:width] for row in rows]]
    try:
        return list(own.rows._iterable_class(own.rows))
    finally:
        # They may hold what an erasure must not leave behind.
        del own.compiler.execute_sql


@lru_cache(maxsize=256)
def _update(model: type[Model], names: frozenset[str]) -> tuple[_Statement, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [meta.get_field(name) for name in sorted(names)]
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    sql = f"UPDATE {quote(meta.db_table)} SET {columns} WHERE {quote(str(meta.pk.column))} = %s"
    return _Statement(sql, [Slot(field.name, field) for field in (*fields, meta.pk)]), fields


@lru_cache(maxsize=16)
def _delete(model: type[Model]) -> _Statement:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    sql = f"DELETE FROM {quote(meta.db_table)} WHERE {quote(str(meta.pk.column))} = %s"
    return _Statement(sql, [Slot("pk", meta.pk)])


def save_fields(
    changes: Mapping[Any, Iterable[str]], deleting: Iterable[Any] = (), *, commits: bool = False
) -> None:
    """`row.save(update_fields=names)` for each row, in one trip, without signals or cascades."""
    connection = connections[DEFAULT_DB_ALIAS]
    calls = [(_delete(type(row)), [row.pk]) for row in deleting]
    for row, names in changes.items():
        if names := frozenset(names):
            statement, fields = _update(type(row), names)
            values = [field.get_db_prep_save(field.pre_save(row, False), connection) for field in fields]
            calls.append((statement, [*values, row.pk]))
    if calls:
        _run(calls, commits=commits)
