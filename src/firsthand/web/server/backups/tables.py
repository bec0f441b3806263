"""Copying rows out of and into a database. Sealed values travel as they are, still encrypted."""

import base64
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from firsthand import __version__
from firsthand.errors import BadInput
from firsthand.web.core import clock, sql
from firsthand.web.server.backups import archive
from firsthand.web.server.database import key_check
from firsthand.web.studies import journal

# Sign-ins and unspent links would let the backup's reader in. Django rebuilds its own tables,
# and which workers are alive, and whose turn it is, hold only for the moment.
LEFT_OUT = (
    "django_",
    "auth_",
    "accounts_link",
    "accounts_failure",
    "jobs_worker",
    "runs_rate",
    "procrastinate_",
)
_BATCH_BYTES = 2**20


def dump(backup: IO[bytes]) -> archive.Manifest:
    """Write a backup of a database that is up to date."""
    # The journal's file must hold every entry that the backup does, or a restore takes it for an older one.
    journal.write_out()
    # Procrastinate only delivers jobs, which have a table of their own. It does not exist on SQLite.
    migrations = sorted(sql.rows("SELECT app, name FROM django_migrations WHERE app != 'procrastinate'", []))
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as target:
        with _snapshot():
            tables = {name: _dump_table(target, name, model) for name, model in _models(apps).items()}
        about = {"firsthand": __version__, "made_at": clock.now(), "key_check": key_check()}
        manifest = archive.Manifest.model_validate({**about, "migrations": migrations, "tables": tables})
        target.writestr(archive.MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


def _dump_table(target: zipfile.ZipFile, name: str, model: type[models.Model]) -> archive.Table:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    table = archive.Table(columns=[field.column for field in fields], rows=0)
    with target.open(archive.member(name), "w", force_zip64=True) as file:
        # A row of a file or of a run may be a megabyte, so few are held at once.
        for row in rows.iterator(16 if name in ("jobs_piece", "runs_chunk") else 1000):
            file.write(archive.encode_row(row))
            table.rows += 1
    return table


def load(source: zipfile.ZipFile, manifest: archive.Manifest) -> None:
    """Build the tables as they were when the backup was made, and fill them."""
    # Django documents no other way to reach a past state of every app at once, or to get its models.
    executor = MigrationExecutor(connection)
    if not set(manifest.migrations) <= set(executor.loader.disk_migrations):
        raise BadInput(
            f"This backup is from a newer Firsthand ({manifest.firsthand}). Upgrade to restore it."
        )
    latest = dict(sorted(manifest.migrations))
    executor.migrate(list(latest.items()))
    known = _models(executor.loader.project_state(manifest.migrations).apps)
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(), connection.cursor() as cursor:
        for name, model in known.items():
            table = manifest.tables[name]
            with source.open(archive.member(name)) as file:
                _insert(cursor, model, table.columns, file)
            if model._base_manager.count() != table.rows:
                raise ValueError(f"{name} should have {table.rows} rows")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(known.values())):
            cursor.execute(statement)


def _models(registry: Apps) -> dict[str, type[models.Model]]:
    every = {model._meta.db_table: model for model in registry.get_models(include_auto_created=True)}
    return {table: model for table, model in every.items() if not table.startswith(LEFT_OUT)}


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which keeps no writer waiting."""
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _insert(cursor: Any, model: type[models.Model], columns: list[str], lines: Iterable[bytes]) -> None:
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in columns]
    quote = connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    batch: list[list[Any]] = []
    size = 0
    for line in lines:
        batch.append([_stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)])
        size += len(line)
        if size > _BATCH_BYTES:
            cursor.executemany(statement, batch)
            batch, size = [], 0
    if batch:
        cursor.executemany(statement, batch)


def _stored(field: Any, value: Any) -> Any:
    if value is None and field.null:
        return None
    if field.get_internal_type() == "BinaryField":
        return base64.b64decode(value)
    return field.get_db_prep_value(field.to_python(value), connection)
