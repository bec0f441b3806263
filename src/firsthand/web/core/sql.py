"""Plain SQL, for the few reads that every message or open board makes. Everything else uses the ORM.

Django takes five to ten times as long to build such a query as to run it. The SQL must suit both databases.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, Model

_TIME: "DateTimeField[Any, Any]" = DateTimeField()


def execute(sql: str, parameters: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, list(map(_adapted, parameters)))


def rows(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, list(map(_adapted, parameters)))
        return list(cursor.fetchall())


def select(tables: dict[str, type[Model]], rest: str, parameters: Sequence[Any]) -> list[list[Any]]:
    """Like `Manager.raw`, but for a join. `tables` has each model under its alias in `rest`.

    A row is an instance of each model, or None where an outer join found none. Any columns that `rest` names
    before its FROM come after them.
    """
    columns = ", ".join(_columns(alias, model) for alias, model in tables.items())
    found = []
    for row in rows(f"SELECT {columns}{' ' if rest.lstrip().startswith('FROM') else ', '}{rest}", parameters):
        values = iter(row)
        found.append([*(_instance(model, values) for model in tables.values()), *values])
    return found


def _adapted(value: Any) -> Any:
    return _TIME.get_db_prep_value(value, connection) if isinstance(value, datetime) else value


@cache
def _columns(alias: str, model: type[Model]) -> str:
    # Times are read as text, which Python parses several times faster than Django's converters do.
    forms = {True: 'CAST({}."{}" AS TEXT)', False: '{}."{}"'}
    fields = model._meta.concrete_fields
    return ", ".join(forms[isinstance(each, DateTimeField)].format(alias, each.column) for each in fields)


@cache
def _converters(model: type[Model]) -> dict[str, Callable[..., Any] | None]:
    return {
        each.attname: _time if isinstance(each, DateTimeField) else getattr(each, "from_db_value", None)
        for each in model._meta.concrete_fields
    }


def _time(text: str, *_: Any) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def _instance(model: type[Model], values: Iterator[Any]) -> Model | None:
    converters = _converters(model)
    loaded = [
        convert(value, None, connection) if convert and value is not None else value
        for convert, value in zip(converters.values(), values, strict=False)
    ]
    is_found = any(value is not None for value in loaded)
    return model.from_db(DEFAULT_DB_ALIAS, list(converters), loaded) if is_found else None
