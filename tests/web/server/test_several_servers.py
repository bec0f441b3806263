"""Real servers with data folders of their own, on one PostgreSQL database."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest
from django.conf import settings
from web.fieldwork.journey.walking import Person, staff_up
from web.fieldwork.sittings.test_under_strain import finish, post, release, until  # noqa: F401
from web.harness.cast import make_staff
from web.server.test_commands import refused

from firsthand.web.core import clock
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.server.process import ServerProcess
from firsthand.web.studies.models import JournalLine, PendingScrub

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def on_postgresql(cluster):
    if cluster is None:
        pytest.skip("SQLite has one server.")


def test_servers_that_start_together_migrate_once_and_need_one_key(cluster, tmp_path):
    url = cluster.create("together")
    key = {"FIRSTHAND_KEY": (settings.DATA_FOLDER / "master.key").read_text()}
    servers = [ServerProcess(tmp_path / name, database_url=url, environment=key) for name in "ab"]
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        list(pool.map(stack.enter_context, servers))
        assert "master.key is missing" in refused(
            "serve", "--data", tmp_path / "c", "--port", 0, env={"DATABASE_URL": url}
        )
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("DELETE FROM django_migrations WHERE app = 'capacity' AND name > '0002'")
        assert "Stop every server first" in refused(
            "serve", "--data", tmp_path / "a", "--port", 0, env={"DATABASE_URL": url}
        )


def test_two_servers_share_the_limits_and_one_carries_on_alone(
    transactional_db, cluster, study, facilitator, model_server, release, inbox, tmp_path
):
    model_server.thinking = 0
    staff_up(study, facilitator, model_server)
    make_staff("olive@example.org", study, "organiser")
    Capacity.objects.create(study=study, at_once=1)
    ana, ben, cai = (Person(study).sit(without=["sensitive_data"]) for _ in range(3))
    environment = {
        "FIRSTHAND_KEY": (settings.DATA_FOLDER / "master.key").read_text(),
        "SMTP_URL": f"smtp+plain://127.0.0.1:{settings.EMAIL_PORT}",
        "MAIL_FROM": "study@example.org",
    }

    def serve(name, *arguments):
        (tmp_path / name).mkdir()
        (tmp_path / name / "clock.txt").symlink_to(settings.CLOCK_FILE)
        url = cluster.url("tests")
        return ServerProcess(tmp_path / name, database_url=url, environment=environment, arguments=arguments)

    with serve("one", "--processes", "1") as one, serve("two") as two:
        first = post(one, ana, "/sitting/send/", text="First", message_id="one")
        until(lambda: model_server.calls)
        second = post(two, ben, "/sitting/steps/", text="Second", message_id="one").getresponse()
        assert json.loads(second.readline())["stored"]
        assert "number 1 in the queue" in json.loads(second.readline())["queue"]
        again = finish(post(one, ben, "/sitting/send/", text="Second", message_id="one"))
        assert "number 1 in the queue" in again["queue"] and len(model_server.calls) == 1
        release.set()
        assert (
            finish(first)["turns"]
            == json.loads(second.read().splitlines()[-1])["turns"]
            == {"one": "answered"}
        )
        until(lambda: sharing.read(study)[0].replies == 2)

        finish(post(one, cai, "/me/withdraw/", understood="yes"))
        lines = set(JournalLine.objects.values_list("line", flat=True))
        assert len(lines) > 1
        until(lambda: lines <= set((two.data / "erasures.txt").read_text().splitlines()))

        # It started first, so the periodic work was its own.
        one.kill()
        PendingScrub.objects.create()
        assert finish(post(two, ana, "/care/call/")) == 302
        clock.advance(minutes=study.protocol.care.escalate_minutes, seconds=1)
        until(lambda: inbox and not PendingScrub.objects.exists())

        workers = psutil.Process(two.process.pid).children()
        two.kill()
        until(lambda: not is_listened_on(two))
        assert len(workers) >= 2 and len(inbox) == 1


def is_listened_on(server):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", int(server.url.rpartition(":")[2])))


def test_a_role_without_rights_or_a_database_that_is_not_utf8_is_refused_in_one_line(db, cluster, tmp_path):
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as admin:
        admin.execute("CREATE ROLE guest LOGIN")
        admin.execute("CREATE DATABASE not_theirs")
        admin.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    with psycopg.connect(cluster.url("not_theirs"), autocommit=True) as admin:
        # PostgreSQL 14 lets everyone create tables.
        admin.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    for url, cause in (
        (cluster.url("not_theirs").replace("firsthand@", "guest@"), "role guest lacks rights"),
        (cluster.url("tests").replace("firsthand@", "guest@"), "role guest lacks rights"),
        (cluster.url("latin"), "encoding LATIN1"),
    ):
        [line] = refused("serve", "--data", tmp_path, "--port", 0, env={"DATABASE_URL": url}).splitlines()
        assert cause in line
    assert not (tmp_path / "master.key").exists()
