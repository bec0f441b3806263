"""The web tests run on SQLite, or with TEST_DATABASE=postgres on a throwaway PostgreSQL cluster."""

import atexit
import os
import shutil
import tempfile
from contextlib import ExitStack
from datetime import time
from pathlib import Path

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.utils import translation
from web.harness.postgres import Cluster

from firsthand.web.core import clock
from firsthand.web.server.folder import DataFolder, write_key
from firsthand.web.server.process import ServerProcess
from firsthand.web.server.setup import setup

FOLDER = DataFolder(Path(tempfile.mkdtemp(prefix="firsthand-tests-")))
atexit.register(shutil.rmtree, FOLDER.path, ignore_errors=True)
CLUSTER = Cluster() if os.environ.get("TEST_DATABASE") == "postgres" else None
DATABASE_URL = CLUSTER.url("tests") if CLUSTER else ""
DEADLOCK = "40P01"

write_key(FOLDER.key_file, os.urandom(32))
FOLDER.erasures.touch(mode=0o600)
setup(
    FOLDER.path,
    database_url=DATABASE_URL,
    movable_clock=True,
    PASSWORD_HASHERS=["web.harness.hashing.QuickHasher"],
)

# Reports change their date at midnight in Seoul, and embargoes end at midnight in UTC. The tests start hours
# from both, whenever they are run. Tomorrow, so that their clock is always ahead of the real one.
clock.advance(days=1)
clock.move_to(time(3), "UTC")
CLOCK_AT_START = FOLDER.clock.read_bytes()

from web.harness import cast, pages, smtp  # noqa: E402

from firsthand.web.server import database  # noqa: E402


@pytest.fixture(scope="session")
def cluster():
    """The PostgreSQL cluster, or None on SQLite."""
    with ExitStack() as stack:
        yield CLUSTER and stack.enter_context(CLUSTER.running())


@pytest.fixture(scope="session")
def django_db_setup(cluster, django_test_environment, django_db_blocker):
    """The folder's own database, so that a real server on the folder shares it."""
    if cluster:
        cluster.create("tests")
    with django_db_blocker.unblock():
        database.create_tables()


@pytest.fixture(scope="session", autouse=True)
def emptying_outlasts_deadlocks():
    """Emptying the database locks each table in turn, and a live server's jobs take another order."""
    backend = type(connection.ops)
    empty = backend.execute_sql_flush

    def empty_patiently(operations, statements):
        for _ in range(4):
            try:
                return empty(operations, statements)
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) != DEADLOCK:
                    raise
        return empty(operations, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "execute_sql_flush", empty_patiently)
        yield


@pytest.fixture(autouse=True)
def clock_put_back():
    yield
    # Replaced whole, since a server may be reading it.
    fresh = FOLDER.clock.with_suffix(".new")
    fresh.write_bytes(CLOCK_AT_START)
    fresh.replace(FOLDER.clock)


@pytest.fixture(autouse=True)
def journal_emptied():
    """As the database is, or the next server would replay every earlier test."""
    yield
    FOLDER.erasures.write_bytes(b"")


@pytest.fixture(autouse=True)
def no_language_left_over():
    """A request leaves its language active on the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def inbox(settings, db):
    """The mail that reaches a real SMTP server."""
    with smtp.receiving(settings) as received:
        yield received


@pytest.fixture
def study(db):
    """Open, from the Korean template, with no model."""
    return cast.make_study()


@pytest.fixture
def organiser(study):
    return cast.make_staff("olive", study, "organiser")


@pytest.fixture
def facilitator(study):
    return cast.make_staff("farid", study, "facilitator")


@pytest.fixture
def participant(study):
    return cast.make_participant(study)


@pytest.fixture
def other_study(db):
    return cast.make_study("mental-health")


@pytest.fixture
def outsider(other_study):
    """Holds every role, but in the other study."""
    return cast.make_staff("oscar", other_study, "organiser", "facilitator")


@pytest.fixture(scope="module")
def server_process(django_db_setup):
    """One process, so that a test can fill its threads. `test_several_servers.py` tries more."""
    with ServerProcess(FOLDER.path, database_url=DATABASE_URL, arguments=["--processes", "1"]) as process:
        yield process


@pytest.fixture
def server(server_process, transactional_db, settings):
    """The real `firsthand serve`, on the same database, keys and clock as the test."""
    if server_process.process.poll() is not None:
        server_process.start()
    settings.PUBLIC_URL = server_process.url
    return server_process


@pytest.fixture(scope="module")
def orm_beside_playwright():
    """Playwright's event loop makes Django take the test for async code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def open_page(orm_beside_playwright, server, browser):
    """Opens a browser of its own for a person. A script error or a breach of the CSP fails the test."""
    contexts, problems = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(person=None, *, phone=False, language="en"):
        device = pages.PHONE if phone else pages.DESKTOP
        contexts.append(browser.new_context(base_url=server.url, locale=language, **device))
        if person is not None:
            session = cast.client_for(person).cookies[settings.SESSION_COOKIE_NAME]
            contexts[-1].add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
