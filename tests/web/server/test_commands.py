"""`serve`, `backup` and `restore`, as an operator runs them."""

import json
import os
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from unittest.mock import ANY

import pytest
from support.command import firsthand
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import PASSWORD, WORDS, client_for, make_participant
from web.harness.visitor import Visitor

from firsthand.web.governance.oversight import offices
from firsthand.web.server.folder import write_key
from firsthand.web.server.process import ServerProcess
from firsthand.web.studies import people
from firsthand.web.studies.privacy import erasure

SQLITE = {"DATABASE_URL": ""}


def refused(*arguments, env=SQLITE):
    result = firsthand(*arguments, env=env, timeout=120)
    assert result.returncode == 2 and "Traceback" not in result.stderr, result.stderr
    return result.stderr


def test_a_first_start_gives_one_link_and_keeps_its_secrets_private(tmp_path):
    data = tmp_path / "내 연구" / "data"
    with ServerProcess(data) as server:
        assert "Listening on 127.0.0.1:" in server.output
        link = re.search(r"http://\S+/link/\S+", server.output)[0]
        page = Visitor(server.url).submit(link, name="Olive", username="olive", password=PASSWORD)
        assert "New study" in page.text
        assert Visitor(server.url).send(link).status == 404
        if os.name == "posix":
            assert [path.name for path in (data, *data.iterdir()) if path.stat().st_mode & 0o077] == []

        port = server.url.rpartition(":")[2]
        assert f"Port {port} is in use" in refused("serve", "--data", tmp_path / "other", "--port", port)
        assert "already running" in refused("serve", "--data", data, "--port", 0)

        link = firsthand("serve", "--data", data, "--reset-password", "Olive", env=SQLITE).stdout.split()[-1]
        assert "New study" in Visitor(server.url).submit(link, password="pear lantern river").text

    serve = ("serve", "--data", data, "--port", 0)
    (data / "master.key").rename(tmp_path / "kept.key")
    assert "master.key is missing" in refused(*serve)
    assert not (data / "master.key").exists()
    write_key(data / "master.key", os.urandom(32))
    assert "is not the one" in refused(*serve)

    shutil.copy(tmp_path / "kept.key", data / "master.key")
    with closing(sqlite3.connect(data / "firsthand.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('care', '9999', '2030-01-01')"
        )
    assert "newer version of Firsthand" in refused(*serve)
    (data / "firsthand.sqlite3").write_text("not a database" * 100)
    assert "cannot be opened" in refused(*serve)
    (data / "firsthand.sqlite3").unlink()
    assert "has no database" in refused(*serve)


def test_wrong_settings_are_named_without_their_passwords(tmp_path):
    serve = ("serve", "--data", tmp_path, "--port", 0)
    assert "--public-url must be" in refused(*serve, "--public-url", "study.test/a")
    message = refused(*serve, env={"DATABASE_URL": "mysql://user:hunter2@localhost/study"})
    assert "DATABASE_URL must" in message and "hunter2" not in message
    assert "not a Firsthand data folder" in refused("backup", "--data", tmp_path, "--out", tmp_path / "a.zip")


@pytest.fixture
def backed_up(server, study, organiser, facilitator, model_server, cluster, tmp_path):
    """A backup of the live server, with two people in it."""
    staff_up(study, facilitator, model_server)
    sitter = Person(participant=make_participant(study, words=WORDS)).sit()
    assert sitter.send("지방대 출신은 어때? ㅋㅋ 🙂")["stored"]
    sitter.post("/care/stop/")
    pair = [sitter.participant, make_participant(study, consenting=True)]
    for number, participant in enumerate(pair):
        people.set_contact(participant, email=f"person{number}@example.org")
    out = tmp_path / "backup.zip"
    env = {"DATABASE_URL": cluster.url("tests") if cluster else ""}
    result = firsthand("backup", "--data", server.data, "--out", out, env=env)
    assert "participants: 2" in result.stdout, result.stderr
    return out, pair


def test_a_restored_study_works_and_later_restrictions_still_hold(
    server, backed_up, facilitator, cluster, tmp_path
):
    backup, (stays, leaves) = backed_up
    receipt = erasure.withdraw(leaves).receipt
    client_for(stays).post("/me/choices/", {"was_allowed": "publication"})
    old_code, stays.code = stays.code, people.renew_code(stays.join_code)
    stays.refresh_from_db()
    offices.set_roles(stays.study, facilitator, set())
    with zipfile.ZipFile(backup) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"example.org" not in everything and (server.data / "master.key").read_bytes() not in everything

    url = cluster.create("restored") if cluster else ""
    restore = ("restore", backup, "--data", tmp_path / "new", "--key", server.data / "master.key")
    result = firsthand(*restore, env={"DATABASE_URL": url})
    for carried in (
        "withdrawals",
        "changes of consent",
        "join codes replaced or cancelled",
        "changes of role",
    ):
        assert f"  {carried}: 1" in result.stdout, result.stderr
    assert "shut" not in result.stderr
    assert "overwrites none" in refused(*restore, env={"DATABASE_URL": url})
    with ServerProcess(tmp_path / "new", database_url=url) as restored:
        assert "/link/" not in restored.output
        visitor = Visitor(restored.url)
        visitor.submit("/join/", code=stays.code, words=WORDS)
        download = visitor.send("/me/download/").text
        assert "ㅋㅋ 🙂" in download and "person0@example.org" in download
        original = client_for(stays).get("/me/download/").json()
        assert json.loads(download) == original | {"downloaded_at": ANY}
        # A new row needs the database's counters to have been restored too.
        assert "are saved" in visitor.submit("/me/choices/", page="/me/", was_allowed="quoting").text
        assert receipt in Visitor(restored.url).submit("/join/", code=leaves.code).text
        staff = Visitor(restored.url).submit("/sign-in/", username="olive", password=PASSWORD)
        assert stays.study.title in staff.text
        assert "do not know that code" in Visitor(restored.url).submit("/join/", code=old_code).text
        removed = Visitor(restored.url).submit("/sign-in/", username="farid", password=PASSWORD)
        assert "Sign out" in removed.text and stays.study.title not in removed.text


def test_a_bad_backup_or_key_is_refused_and_leaves_the_way_clear(server, backed_up, tmp_path):
    backup, _ = backed_up
    key = shutil.copy(server.data / "master.key", tmp_path / "copy.key")
    write_key(tmp_path / "wrong.key", os.urandom(32))
    into = ("--data", tmp_path / "new")

    def altered(**changes):
        with zipfile.ZipFile(backup) as old, zipfile.ZipFile(tmp_path / "altered.zip", "w") as new:
            for name in old.namelist():
                content = old.read(name)
                new.writestr(
                    name, json.dumps(json.loads(content) | changes) if name == "manifest.json" else content
                )
        return tmp_path / "altered.zip"

    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    assert "cut short" in refused("restore", tmp_path / "cut.zip", *into, "--key", key)
    assert "newer version" in refused("restore", altered(format=2), *into, "--key", key)
    assert "newer Firsthand" in refused(
        "restore", altered(migrations=[["care", "9999"]]), *into, "--key", key
    )
    assert "Add --key" in refused("restore", backup, *into)
    assert "not the one" in refused("restore", backup, *into, "--key", tmp_path / "wrong.key")

    # Into SQLite, whichever database the backup came from.
    result = firsthand("restore", backup, *into, "--key", key, env=SQLITE)
    assert result.returncode == 0 and "Every study is shut" in result.stderr
