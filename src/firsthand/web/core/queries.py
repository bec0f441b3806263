"""Querysets whose SQL is built once.

Django takes about ten times as long to build a query as the database takes to answer it, and a trip to
PostgreSQL costs more than either. That matters only for the few queries that every message makes.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable

from firsthand.web.core.statements import Slot as Slot
from firsthand.web.core.statements import Statement, run

Row = TypeVar("Row")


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

    def _compiled(self, connection: Any) -> "_Compiled":
        own: _Compiled | None = getattr(self._local, "compiled", None)
        if own is None or own.compiler.connection is not connection:
            own = self._local.compiled = _Compiled(self._build())
        return own


def together(*queries: Prepared[Any], **values: Any) -> list[list[Any]]:
    """The rows of each query, in one trip. Slots of one name take one value."""
    connection = connections[DEFAULT_DB_ALIAS]
    compiled = [query._compiled(connection) for query in queries]
    calls = [
        (
            each.statement,
            [
                slot.output_field.get_db_prep_value(values[slot.name], connection)
                for slot in each.statement.slots
            ],
        )
        for each in compiled
    ]
    return [each.results(rows) for each, rows in zip(compiled, run(connection, calls), strict=True)]


class _Compiled:
    def __init__(self, queryset: Any) -> None:
        self.queryset, query = queryset, queryset.query
        self.compiler = compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.statement = Statement(*compiler.as_sql())
        self.converters = compiler.get_converters([each[0] for each in compiler.select[: compiler.col_count]])
        query.get_compiler, compiler.get_converters = lambda *_, **__: compiler, lambda _: self.converters
        is_plain = queryset._iterable_class is ModelIterable and not query.annotation_select
        self.maker = _Maker(compiler.klass_info, compiler.select) if is_plain else None

    def results(self, rows: list[Any]) -> list[Any]:
        if not rows:
            return []
        if self.maker:
            return [self.maker(row) for row in self.compiler.apply_converters(rows, self.converters)]
        width = self.compiler.col_count
        self.compiler.execute_sql = lambda *_, **__: [[row[:width] for row in rows]]
        try:
            return list(self.queryset._iterable_class(self.queryset))
        finally:
            # They may hold what an erasure must not leave behind.
            del self.compiler.execute_sql


class _Maker:
    """Makes an instance and its selected relations from a row, as unpickling does: without `__init__`."""

    def __init__(self, info: dict[str, Any], select: list[Any]) -> None:
        self.model, places = info["model"], info["select_fields"]
        self.columns = slice(places[0], places[-1] + 1)
        self.names = [each[0].target.attname for each in select[self.columns]]
        self.key = places[0] + self.names.index(self.model._meta.pk.attname)
        self.related = [
            (_Maker(each, select), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", ())
        ]

    def __call__(self, row: Sequence[Any]) -> Any:
        if row[self.key] is None:
            return None
        made, state = self.model.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(made).update(zip(self.names, row[self.columns], strict=True), _state=state)
        for make, set_here, set_there in self.related:
            set_here(made, other := make(row))
            if other is not None:
                set_there(other, made)
        return made
