"""Plain SQL, for the few reads that every message or open board makes. Everything else uses the ORM.

Django takes five to ten times as long to build such a query as to run it. The SQL must suit both databases.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model


def rows(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, [_adapted(each) for each in parameters])
        return list(cursor.fetchall()) if cursor.description else []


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
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


@cache
def _columns(alias: str, model: type[Model]) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def _instance(model: type[Model], values: Iterator[Any]) -> Model | None:
    loaded = {}
    for field, value in zip(model._meta.concrete_fields, values, strict=False):
        if isinstance(value, datetime):
            value = value.replace(tzinfo=UTC)
        elif value is not None and hasattr(field, "from_db_value"):
            value = field.from_db_value(value, None, connection)
        loaded[field.attname] = value
    if loaded[model._meta.pk.attname] is None:
        return None
    return model.from_db(DEFAULT_DB_ALIAS, list(loaded), list(loaded.values()))
