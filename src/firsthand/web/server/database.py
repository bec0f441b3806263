"""Making a database ready: usable, not newer than the code, migrated, and matched to its master key."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from firsthand.errors import BadInput
from firsthand.web.core import vault
from firsthand.web.server import locks, rescreening
from firsthand.web.server.folder import DataFolder, write_key
from firsthand.web.server.setup import KEY_VARIABLE
from firsthand.web.studies.models import PendingScrub
from firsthand.web.studies.privacy.models import Installation


def key_check() -> str:
    return vault.digest("key check")


def tables() -> list[str]:
    try:
        return connection.introspection.table_names()
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        if connection.vendor == "sqlite":
            name = connection.settings_dict["NAME"]
            raise BadInput(
                f"The database {name} cannot be opened: {cause}. Restore it from a backup."
            ) from error
        raise BadInput(f"The PostgreSQL database in DATABASE_URL cannot be reached: {cause}") from error


def check_postgresql(*, must_own: bool = True) -> None:
    """Migrations need a role that owns the tables, and so does scrubbing, which would fail in silence."""
    if connection.vendor != "postgresql":
        return
    tables()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding'), current_user, pg_is_in_recovery(),"
            " has_schema_privilege(current_schema, 'CREATE'),"
            " (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = migrations),"
            " has_table_privilege(migrations, 'SELECT') FROM to_regclass('django_migrations') AS migrations"
        )
        encoding, role, is_replica, may_create, owns, may_read = cursor.fetchone()
    if encoding != "UTF8":
        raise BadInput(
            f"The database in DATABASE_URL has the encoding {encoding}, and Firsthand needs UTF-8. Make one "
            "with createdb --encoding UTF8 --template template0, and restore any backup into it."
        )
    if may_read is False or (must_own and (not may_create or owns is False)):
        raise BadInput(
            f"The PostgreSQL role {role} lacks rights in the database in DATABASE_URL. It must own the "
            f"database and its tables, as after createdb --owner {role}."
        )
    if must_own and is_replica:
        raise BadInput("The database in DATABASE_URL is a read-only replica. Name the primary server.")


def check_key() -> None:
    path = DataFolder(settings.DATA_FOLDER).key_file
    has_table = Installation._meta.db_table in tables()
    stored = Installation.objects.values_list("key_check", flat=True).first() if has_table else None
    if stored is None or stored == key_check():
        return
    if not path.exists() and os.environ.get(KEY_VARIABLE, "").strip():
        raise BadInput(f"{KEY_VARIABLE} is not the master key that this database was written with.")
    problem = "is not the one that this database was written with" if path.exists() else "is missing"
    raise BadInput(
        f"The master key {path} {problem}. Put your copy of the key there, the same on every server. "
        "Without it the study's data cannot be read; nothing has been changed."
    )


def pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    if unknown := set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        if Installation._meta.db_table not in tables():
            raise BadInput(
                "This database belongs to another program. Check DATABASE_URL; nothing was changed."
            )
        raise BadInput(
            f"This database was written by a newer version of Firsthand (it has {'.'.join(min(unknown))}). "
            "Upgrade Firsthand; nothing has been changed."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate(*app: str, fake: bool = False) -> None:
    call_command("migrate", *app, fake=fake, interactive=False, verbosity=0, skip_checks=True)


def create_tables() -> None:
    """Give an empty database today's tables at once. Going through every migration takes many seconds."""
    if connection.vendor == "postgresql":
        _migrate("procrastinate")  # Its tables come from SQL files, and its models only describe them.
    # The block is one transaction, so the tables never stand without the record of their migrations.
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.managed:
                editor.create_model(model)
        _migrate(fake=True)


def prepare() -> None:
    folder = DataFolder(settings.DATA_FOLDER)
    _create_private(folder)
    check_key()
    must_migrate = pending_migrations()
    if must_migrate and locks.holders(locks.SERVING):
        raise BadInput(
            "The database must be upgraded, and an older Firsthand is running on it. Stop every server first."
        )
    if not folder.key_file.exists():
        write_key(folder.key_file, settings.MASTER_KEY)
    if not tables():
        create_tables()
    elif must_migrate:
        # Django makes thousands of model classes meanwhile, and collecting them often takes a third longer.
        gc.set_threshold(200_000)
        _migrate()
        PendingScrub.objects.create()
    if not Installation.objects.exists():
        Installation.objects.create(key_check=key_check())
    if not folder.erasures.exists():
        folder.erasures.touch(mode=0o600)
    rescreening.begin()


def require_current() -> None:
    """For commands that work beside a running server, and so must not migrate under it."""
    folder = DataFolder(settings.DATA_FOLDER)
    if (connection.vendor == "sqlite" and not folder.database.exists()) or not tables():
        if connection.vendor != "sqlite":
            raise BadInput(
                "The database in DATABASE_URL is empty. Check it, or run firsthand serve on it first."
            )
        raise BadInput(f"There is no database for {folder.path}. If it uses PostgreSQL, check DATABASE_URL.")
    check_postgresql(must_own=False)
    check_key()
    if pending_migrations():
        raise BadInput(
            "This database is from an older version of Firsthand. Run firsthand serve on it first."
        )


@contextmanager
def filling_an_empty_one() -> Iterator[None]:
    """Refuses a database that has tables, and leaves it empty again if the block fails."""
    folder = DataFolder(settings.DATA_FOLDER)
    _create_private(folder)
    check_postgresql()
    if tables():
        raise BadInput(
            "The database in DATABASE_URL is not empty, and restore overwrites none. Make a new one."
        )
    try:
        yield
    except BaseException:
        connection.close()
        if connection.vendor == "sqlite":
            folder.database.unlink()
        else:
            with connection.cursor() as cursor:
                for name in tables():
                    cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} CASCADE")
        raise


def _create_private(folder: DataFolder) -> None:
    if connection.vendor == "sqlite" and not folder.database.exists():
        folder.database.touch(mode=0o600)  # SQLite gives its WAL the same permissions.
