"""Plain SQL, for the few statements that every message or open board makes. Everything else uses the ORM.

Django takes five to ten times as long to build such a query as to run it. The SQL must suit both databases.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, Model

# For `%s`, or for `%(name)s`.
Parameters = Sequence[Any] | Mapping[str, Any]


def execute(sql: str, parameters: Parameters) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))


def insert(sql: str, parameters: Parameters) -> int:
    """Returns the new row's id."""
    if connection.vendor != "sqlite":
        return int(rows(f"{sql} RETURNING id", parameters)[0][0])
    # Django supports versions of SQLite that lack RETURNING.
    execute(sql, parameters)
    return int(rows("SELECT last_insert_rowid()", [])[0][0])


def rows(sql: str, parameters: Parameters) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(parameters))
        return list(cursor.fetchall())


def select(tables: dict[str, type[Model]], rest: str, parameters: Parameters) -> list[list[Any]]:
    """Like `Manager.raw`, but for a join. `tables` has each model under its alias in `rest`.

    A row is an instance of each model, or None where an outer join found none. Any columns that `rest` names
    before its FROM come after them.
    """
    columns = ", ".join(_columns(alias, model) for alias, model in tables.items())
    found: list[list[Any]] = []
    for row in rows(f"SELECT {columns}{' ' if rest.lstrip().startswith('FROM') else ', '}{rest}", parameters):
        values = list(row)
        instances: list[Model | None] = []
        for at, model in enumerate(tables.values()):
            names, converters = _layout(model)
            own, values = values[: len(names)], values[len(names) :]
            if own[0] is None:
                instances.append(None)
            elif found and (above := found[-1][at]) and above.pk == own[0]:
                instances.append(above)
            else:
                for place, convert in converters.items():
                    own[place] = None if own[place] is None else convert(own[place], None, connection)
                instances.append(model.from_db(DEFAULT_DB_ALIAS, names, own))
        found.append(instances + values)
    return found


def _adapted(parameters: Parameters) -> Any:
    if isinstance(parameters, dict):
        return dict(zip(parameters, _adapted(list(parameters.values())), strict=True))
    # A time is UTC without a zone, as SQLite holds it and as Django's PostgreSQL connections read it.
    return [
        str(value.astimezone(UTC).replace(tzinfo=None)) if isinstance(value, datetime) else value
        for value in parameters
    ]


@cache
def _columns(alias: str, model: type[Model]) -> str:
    # Times are read as text, which Python parses several times faster than Django's converters do.
    forms = {True: 'CAST({}."{}" AS TEXT)', False: '{}."{}"'}
    fields = model._meta.concrete_fields
    return ", ".join(forms[isinstance(each, DateTimeField)].format(alias, each.column) for each in fields)


@cache
def _layout(model: type[Model]) -> tuple[list[str], dict[int, Callable[..., Any]]]:
    """Its columns' names, of which the first is its primary key, and what converts some of them."""
    fields = model._meta.concrete_fields
    converters = (
        _time if isinstance(each, DateTimeField) else getattr(each, "from_db_value", None) for each in fields
    )
    return [each.attname for each in fields], {at: each for at, each in enumerate(converters) if each}


def _time(text: str, *_: Any) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
