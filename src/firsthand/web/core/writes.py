"""Saving the rows that every message changes, with SQL built once. Of the signals, only post_save is sent."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.signals import post_save

from firsthand.web.core.statements import Slot, Statement, run

Row = TypeVar("Row", bound=Model)


def _quoted(name: str) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)


@lru_cache(maxsize=16)
def _insert(meta: Any) -> tuple[Statement, list[Any]]:
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, places = ", ".join(_quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({places})"
    slots = [Slot(field.name, field) for field in fields]
    return Statement(f"{sql} RETURNING {_quoted(meta.pk.column)}", slots), fields


@lru_cache(maxsize=256)
def _update(meta: Any, names: frozenset[str]) -> tuple[Statement, list[Any]]:
    fields = [meta.get_field(name) for name in sorted(names)]
    columns = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(meta.db_table)} SET {columns} WHERE {_quoted(meta.pk.column)} = %s"
    return Statement(sql, [Slot(field.name, field) for field in (*fields, meta.pk)]), fields


@lru_cache(maxsize=16)
def _delete(meta: Any) -> Statement:
    sql = f"DELETE FROM {_quoted(meta.db_table)} WHERE {_quoted(meta.pk.column)} = %s"
    return Statement(sql, [Slot("pk", meta.pk)])


def _values(row: Model, fields: list[Any], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(row, row._state.adding), connection) for field in fields]


def _saved(row: Model, names: frozenset[str] | None = None) -> None:
    facts = {"created": names is None, "update_fields": names, "raw": False, "using": DEFAULT_DB_ALIAS}
    post_save.send(type(row), instance=row, **facts)


def insert(row: Row) -> Row:
    """`row.save()` for a new row. The rows that it refers to must have been saved before they were set."""
    connection = connections[DEFAULT_DB_ALIAS]
    if not connection.features.can_return_columns_from_insert:
        row.save(force_insert=True)
        return row
    statement, fields = _insert(row._meta)
    [[(row.pk,)]] = run(connection, [(statement, _values(row, fields, connection))])
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    _saved(row)
    return row


def save_fields(
    changes: Mapping[Any, Iterable[str]], deleting: Iterable[Any] = (), *, commits: bool = False
) -> None:
    """`row.save(update_fields=names)` for each row, in one trip."""
    connection = connections[DEFAULT_DB_ALIAS]
    calls = [(_delete(row._meta), [row.pk]) for row in deleting]
    changed = {row: names for row, each in changes.items() if (names := frozenset(each))}
    for row, names in changed.items():
        statement, fields = _update(row._meta, names)
        calls.append((statement, [*_values(row, fields, connection), row.pk]))
    if calls:
        run(connection, calls, commits=commits)
    for row, names in changed.items():
        _saved(row, names)
