"""What is left on disk, with the real server running."""

import base64
import json
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import quote

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import WORDS, make_participant
from web.harness.visitor import Visitor

from firsthand.web.studies.models import Content, Keys

STORY = "면접에서 출신 학교를 묻고는 웃었다 zebra-crossing"
REPLY = "모델이 한 말 quartz-lantern"
EMAIL = "violet-harbour@example.org"


def spellings(text):
    forms = (text, json.dumps(text)[1:-1], quote(text), base64.b64encode(text.encode()).decode()[:-4])
    return [form.encode() for form in forms] + [text.encode("utf-16-le")]


def files_holding(needles, server, cluster):
    files = [path for path in server.data.rglob("*") if path.is_file()]
    if cluster:
        # PostgreSQL's own log keeps wrapped keys until it is recycled, as the docs say.
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
            cursor.execute("SELECT oid FROM pg_database WHERE datname = current_database()")
            files += (cluster.folder / "data" / "base" / str(cursor.fetchone()[0])).iterdir()
    else:
        # Closing any handle on SQLite's files would drop this process's locks on them.
        connection.close()
    contents = {"the log": server.output.encode()}
    for path in files:
        # PostgreSQL makes and removes cache files of its own at any moment.
        with suppress(FileNotFoundError):
            contents[path.name] = path.read_bytes()
    return [name for name, content in contents.items() if any(needle in content for needle in needles)]


@pytest.fixture
def hana(server, study, facilitator, model_server):
    """Has talked to the model, left a draft, called a person and given an address."""
    model_server.script = lambda call: REPLY
    staff_up(study, facilitator, model_server)
    person = Person(participant=make_participant(study, words=WORDS)).sit()
    visitor = Visitor(server.url)
    visitor.submit("/join/", code=person.participant.code, words=WORDS)
    assert REPLY in visitor.submit("/sitting/send/", page="/sitting/", text=STORY, message_id="a" * 16).text
    visitor.submit("/sitting/draft/", page="/sitting/", text=STORY, message_id="b" * 16)
    visitor.submit("/me/contact/", page="/me/", email=EMAIL)
    visitor.submit("/care/call/", page="/me/")
    visitor.submit("/care/say/", page="/me/", text=STORY, message_id="c" * 16)
    download = visitor.send("/me/download/").text
    assert STORY in download and REPLY in download and EMAIL in download
    visitor.keys = [bytes(key) for key in Keys.objects.values_list("research", "contact").get()]
    return visitor


def test_no_file_ever_holds_the_text_and_after_a_withdrawal_none_holds_the_keys(server, cluster, hana):
    words = [form for text in (STORY, REPLY, EMAIL) for form in spellings(text)]
    assert files_holding(words, server, cluster) == []
    assert all(files_holding([key], server, cluster) for key in hana.keys)

    assert "Receipt number" in hana.submit("/me/withdraw/", understood="yes").text
    assert files_holding([*words, *hana.keys], server, cluster) == []
    assert [
        model for model in apps.get_models() if issubclass(model, Content) and model.objects.exists()
    ] == []


@contextmanager
def long_reader(cluster):
    if cluster:
        import psycopg

        reader, begin = (
            psycopg.connect(cluster.url("tests")),
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
        )
    else:
        reader, begin = sqlite3.connect(settings.DATABASES["default"]["NAME"], isolation_level=None), "BEGIN"
    with closing(reader):
        reader.execute(begin)
        reader.execute("SELECT * FROM studies_study").fetchall()
        yield


def test_a_backup_in_progress_only_delays_the_removal_of_the_keys(server, cluster, hana):
    with long_reader(cluster):
        assert "Receipt number" in hana.submit("/me/withdraw/", understood="yes").text
    deadline = time.monotonic() + 30
    while files_holding(hana.keys, server, cluster):
        assert time.monotonic() < deadline
        time.sleep(0.5)
