"""`firsthand doctor --data`, on a real data folder that is then spoiled in one way or another."""

import os
import re
import resource
import shutil
import socketserver
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from released.reading import VERSIONS, unpacked
from support.command import firsthand
from support.model_server import ModelServer

from firsthand.web.server.folder import write_key
from firsthand.web.server.process import ServerProcess

KEY = "sk-study-0123456789abcdef"
CLEAN = {"DATABASE_URL": "", "SMTP_URL": "", "FIRSTHAND_KEY": ""}
# In a process of its own, since Django can be set up only once in each.
STUDIES = """
import pathlib, sys
from firsthand.web.server.setup import setup
setup(pathlib.Path(sys.argv[1]))
from firsthand.web.server import database
database.prepare()
from firsthand.web.studies import keys
from web.harness import cast
from firsthand.web.studies.models import Study
Study.objects.update(status="closed")
for status in ("open", "open", "closed"):
    study = cast.make_study(status=status)
    model = {"id": "a", "name": {"ko": "가", "en": "A"}, "model": f"openai:{status}", "base_url": sys.argv[2]}
    cast.change_protocol(study, models=[model])
    keys.set_key(study, study.protocol.models[0], sys.argv[3])
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    # Quicker than making every table afresh.
    folder = unpacked(VERSIONS[-1], "data", tmp_path_factory.mktemp("doctor"))
    (folder / "address.txt").unlink()
    for path in (folder, *folder.iterdir()):
        path.chmod(0o700)
    with ModelServer() as model:
        path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
        command = [sys.executable, "-c", STUDIES, folder, model.url, KEY]
        subprocess.run(command, check=True, env=os.environ | CLEAN | {"PYTHONPATH": path})
        yield folder, model


@pytest.fixture
def model(made):
    made[1].calls.clear()
    return made[1]


@pytest.fixture
def data(made, tmp_path):
    return shutil.copytree(made[0], tmp_path / "my data #1")


def doctor(data, *more, env=None, **options):
    """The exit status, and the lines with their spaces closed up."""
    done = firsthand("doctor", "--data", data, *more, env=CLEAN | (env or {}), **options)
    assert not done.stderr
    return done.returncode, re.sub(" +", " ", done.stdout)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def sql(data, *statements):
    with closing(sqlite3.connect(data / "firsthand.sqlite3")) as database, database:
        for statement in statements:
            database.execute(statement)


@pytest.fixture
def smtp():
    """A mail server that refuses every password. `.heard` has the commands that it got."""

    class Smtp(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            answers = {b"EHLO": b"250-hello\r\n250 AUTH PLAIN", b"AUTH": b"535 no", b"QUIT": b"221 bye"}
            for line in self.rfile:
                server.heard.append(line[:4].upper())
                self.wfile.write(answers[server.heard[-1]] + b"\r\n")

    def settings(user=""):
        url = f"smtp+plain://{user}127.0.0.1:{server.server_address[1]}"
        return {"SMTP_URL": url, "MAIL_FROM": "study@example.org"}

    with socketserver.TCPServer(("127.0.0.1", 0), Smtp) as server:
        server.heard, server.settings = [], settings
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def test_a_sound_https_server_passes_djangos_deployment_checks_and_is_left_as_it_was(data, model):
    (data / "address.txt").write_text("https://study.example.org")
    before = contents(data)
    status, said = doctor(data, env={"OPENAI_API_KEY": "sk-the-servers-own-key"})
    assert status == 0, said
    assert "ok Settings Django's deployment checks pass." in said
    assert "It matches the database, and opens all" in said and "warning" not in said
    assert contents(data) == before
    [call] = model.calls
    assert (call.body["model"], call.headers["Authorization"]) == ("open", f"Bearer {KEY}")
    assert KEY not in said and before["master.key"].decode().partition(":")[2].strip() not in said


def test_beside_a_running_server_it_asks_the_address_that_is_named(data, model, smtp):
    with ServerProcess(data) as server:
        status, said = doctor(data, "--public-url", server.url, "--skip-study-models", env=smtp.settings())
    assert status == 0 and f"ok Public URL {server.url} answers." in said
    assert "ok Mail" in said and smtp.heard == [b"QUIT"] and "ok Crisis screen" in said
    assert not model.calls


def test_one_run_reports_every_fault_with_its_advice(data, model, smtp):
    data.chmod(0o755)
    (data / "erasures.txt").unlink()
    (data / "address.txt").write_text("http://192.168.0.5:8000")
    sql(
        data,
        "UPDATE studies_keys SET research = CAST(x'01' || zeroblob(60) AS BLOB) "
        "WHERE participant_id = (SELECT max(participant_id) FROM studies_keys)",
        "INSERT INTO jobs_job (task, ids, queue, place, state, tries, holder, created_at) VALUES "
        "('t', '{}', 'general', 0, 'failed', 4, '', '2020-01-01'), "
        "('t', '{}', 'general', 0, 'waiting', 0, '', '2020-01-01')",
    )
    with ModelServer() as not_firsthand:
        status, said = doctor(
            *(data, "--people", 2000, "--public-url", not_firsthand.origin),
            env=smtp.settings("me:mail-s3cret@"),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)),
        )
    assert status == 1 and "s3cret" not in said
    for expected in (
        "refuses the user name or password",
        "chmod -R go=",
        "erasures.txt is missing",
        "FAILED Open files The hard limit here is 1,024, and 2,000 people at once need 4,700",
        "The server's links carry http://192.168.0.5:8000",
        "That is not Firsthand's answer",
        "cannot open 1 of the",
        "Given up: 1",
        "with none running: 1",
    ):
        assert expected in said


def _cut_short(data):
    with (data / "firsthand.sqlite3").open("r+b") as file:
        file.truncate(100_000)


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda data: (data / "master.key").unlink(), "FAILED Master key There is none"),
        (lambda data: write_key(data / "master.key", bytes(32)), "is not the one that this database was"),
        (lambda data: (data / "firsthand.sqlite3").unlink(), "If it was lost, use firsthand restore"),
        (_cut_short, "Restore a backup into a new folder"),
        (lambda data: sql(data, "DELETE FROM django_migrations WHERE app = 'sessions'"), "an older version"),
    ],
)
def test_a_lost_key_or_database_is_named_and_none_is_made_or_upgraded(data, model, spoil, expected):
    spoil(data)
    before = contents(data)
    status, said = doctor(data)
    assert status == 1 and expected in said and "note Not checked" in said
    assert contents(data) == before and not model.calls
