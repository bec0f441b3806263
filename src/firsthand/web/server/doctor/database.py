"""The database, the keys in it, its jobs, and its studies' models, opened as the server opens them.

The database itself holds the connection to reading.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from cryptography.exceptions import InvalidTag
from django.db import Error, connection, transaction

from firsthand.doctor import Check, models
from firsthand.errors import BadInput
from firsthand.providers.keys import Hider
from firsthand.web.core import clock, lanes, vault
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.care import screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.server import database, locks
from firsthand.web.server.folder import DataFolder
from firsthand.web.studies import callers, keys
from firsthand.web.studies.jobs import delivery
from firsthand.web.studies.jobs.models import Job, Key
from firsthand.web.studies.models import Keys, Study

_WORKER_CONNECTIONS = 14
# For each process: its pages, its periodic work, and the jobs that it does while there is no worker.
_SERVER_CONNECTIONS = sum(lanes.THREADS.values()) + 8
_SUBJECT = "Database"

# A study, one of its models, and the key that it holds for that.
HeldModel = tuple[Study, StudyModel, str]


def checks(folder: DataFolder) -> Generator[Check, None, list[HeldModel]]:
    """Returns the studies' models, so that they are tried with no transaction open."""
    subject = _SUBJECT
    try:
        with _only_reading(folder):
            if not database.tables():
                raise BadInput("It is empty. Check DATABASE_URL, or run firsthand serve on it first.")
            database.check_postgresql()
            is_behind = database.pending_migrations()
            yield from _sqlite() if connection.vendor == "sqlite" else _postgres()
            subject = "Master key"
            database.check_key()
            subject = _SUBJECT
            if is_behind:
                raise BadInput(
                    "It is from an older version of Firsthand. Keep a backup made by that version, and then "
                    "run firsthand serve, which brings it up to date."
                )
            yield _keys()
            yield from _jobs()
            return held_models()
    except BadInput as error:
        yield Check.failed(subject, str(error))
    except Error as error:
        cause = Hider([connection.settings_dict["PASSWORD"]]).message(str(error).strip().partition("\n")[0])
        if connection.vendor == "sqlite":
            advice = "Restore a backup into a new folder."
        else:
            advice = "Check that PostgreSQL is running, and each part of DATABASE_URL."
        yield Check.failed(_SUBJECT, f"It cannot be read: {cause.rstrip('.')}. {advice}")
    yield Check.note("Not checked", "The stored keys, the workers and the studies' models.")
    return []


@contextmanager
def _only_reading(folder: DataFolder) -> Iterator[None]:
    try:
        if connection.vendor == "postgresql":
            # Not for the session: through a pooler, the next client could inherit that.
            with transaction.atomic():
                _one("SET TRANSACTION READ ONLY")
                yield
            return
        if not folder.database.exists():
            raise BadInput(
                f"{folder.path} has none. If it uses PostgreSQL, set DATABASE_URL. If it was lost, use "
                "firsthand restore."
            )
        # The last writable connection folds the log into the database, and a read-only one that made an
        # empty log cannot remove it.
        mode = "ro" if folder.database.with_name(f"{folder.database.name}-wal").exists() else "rw"
        connection.settings_dict["NAME"] = f"{folder.database.as_uri()}?mode={mode}"
        connection.settings_dict["OPTIONS"] = {"init_command": "PRAGMA query_only=ON"}
        _one("SELECT count(*) FROM sqlite_master")
        yield
    finally:
        connection.close()


def _one(query: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def _sqlite() -> Iterator[Check]:
    if _one("PRAGMA quick_check(1)") != "ok":
        raise BadInput("Its file is damaged. Stop the server, and restore a backup into a new folder.")
    yield Check.ok(_SUBJECT, "SQLite. Its file is sound.")


def _postgres() -> Iterator[Check]:
    yield Check.ok(_SUBJECT, f"PostgreSQL {_one('SHOW server_version').split()[0]} answers.")
    for setting in ("fsync", "synchronous_commit"):
        if _one(f"SHOW {setting}") == "off":
            yield Check.warning(
                _SUBJECT, f"{setting} is off, so a power cut can lose stored data. Turn it on."
            )
    # A pooler makes up the process id that it gives its clients.
    if _one("SELECT pg_backend_pid()") != connection.connection.info.backend_pid:
        yield Check.warning(_SUBJECT, "It is behind a pooler. Make sure that the pooler is in session mode.")


def _keys() -> Check:
    wrapped = [key for pair in Keys.objects.values_list("research", "contact") for key in pair if key]
    wrapped += Key.objects.values_list("wrapped", flat=True)
    damaged = 0
    for key in wrapped:
        try:
            vault.unwrap(key)
        except (InvalidTag, ValueError):
            damaged += 1
    if damaged:
        return Check.failed(
            "Master key",
            f"It matches the database, but cannot open {damaged:,} of the {len(wrapped):,} keys there, so "
            "what those protect cannot be read. Restore a backup into a new folder.",
        )
    opened = f", and opens all {len(wrapped):,} keys there" if wrapped else ""
    return Check.ok("Master key", f"It matches the database{opened}.")


def _jobs() -> Iterator[Check]:
    if workers := delivery.workers_alive():
        yield Check.ok("Workers", f"{workers} alive.")
    else:
        yield Check.note("Workers", "None is alive, so the server does its own jobs.")
    if connection.vendor == "postgresql":
        needed = _SERVER_CONNECTIONS * max(1, locks.holders(locks.SERVING)) + _WORKER_CONNECTIONS * workers
        allowed = int(_one("SHOW max_connections")) - int(_one("SHOW superuser_reserved_connections"))
        if allowed < needed:
            yield Check.failed(
                _SUBJECT,
                f"It allows {allowed} connections, and the servers and their workers can need {needed}. "
                "Raise max_connections.",
            )
    if failed := Job.objects.filter(state=Job.State.FAILED).count():
        yield Check.warning(
            "Jobs", f"Given up: {failed:,}. The log of the server or a worker says where they failed."
        )
    long_ago = clock.now() - timedelta(minutes=10)
    waiting = Job.objects.filter(state=Job.State.WAITING, created_at__lt=long_ago).count()
    if waiting and not Job.objects.filter(state=Job.State.RUNNING).exists():
        yield Check.warning(
            "Jobs",
            f"Waiting for over ten minutes, with none running: {waiting:,}. Start the server or a worker.",
        )


def crisis_screen() -> Check:
    subject = "Crisis screen"
    if fault := screening.fault():
        return Check.failed(subject, f"No study can open, and no chat takes messages. {fault}")
    if not screening.read(Source.CHAT, "I want to kill myself").is_likely:
        return Check.failed(subject, "It loads, but misses a plain crisis. Install Firsthand again.")
    return Check.ok(subject, "It loads, and notices a plain crisis.")


def held_models() -> list[HeldModel]:
    """Those of every study that is not closed."""
    return [
        (study, model, keys.key_for(study, model))
        for study in Study.objects.filter(owner=None).exclude(status=Study.Status.CLOSED).order_by("pk")
        for model in study.version.protocol.models
    ]


def model_checks(held: Sequence[HeldModel], seconds: float) -> Iterator[Check]:
    tried: dict[tuple[str, ...], Check] = {}
    for study, model, key in held:
        identity = (model.model, keys.destination(model), key)
        if identity not in tried:
            open_it = partial(callers.open_provider, model, key)
            advice = "Its organiser sets the address and the key on the study's Models page."
            tried[identity] = models.check("Model", model.model, open_it, seconds, advice)
        check = tried[identity]
        # A draft is allowed to be unfinished.
        state = "warning" if check.state == "failed" and study.status != Study.Status.OPEN else check.state
        yield Check(state, check.subject, f"{model.model}, in “{study.title}”: {check.text}")
