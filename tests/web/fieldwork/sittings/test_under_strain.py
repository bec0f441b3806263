"""The real server, met by requests that truly overlap, and killed in the middle of a sitting."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.utils import timezone
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import change_protocol

from firsthand.web.core.lanes import THREADS
from firsthand.web.fieldwork.care.models import CareState, Sitting

TOKEN = "t" * 32


@pytest.fixture
def ana(server, study, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    return Person(study).sit()


def post(server, person, path, **fields):
    """Sends a request, and returns its connection without waiting for the answer."""
    name = settings.SESSION_COOKIE_NAME
    headers = {
        "Cookie": f"{name}={person.client.cookies[name].value}; {settings.CSRF_COOKIE_NAME}={TOKEN}",
        "X-CSRFToken": TOKEN,
        "Accept": "application/json",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    connection.request("POST", path, urlencode(fields), headers)
    return connection


@pytest.fixture
def begin(server):
    return partial(post, server)


def finish(connection):
    response = connection.getresponse()
    body = response.read()
    connection.close()
    assert response.status < 500
    return json.loads(body) if body.startswith(b"{") else response.status


def at_once(action, values):
    start = threading.Barrier(len(values))

    def act(value):
        start.wait()
        return finish(action(value))

    with ThreadPoolExecutor(len(values)) as pool:
        return list(pool.map(act, values))


@pytest.fixture
def release(model_server):
    """The model keeps every reply until this is set."""
    event = threading.Event()

    async def held(call):
        while not event.is_set():
            await asyncio.sleep(0.02)
        return "A late reply."

    model_server.script = held
    yield event
    event.set()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_eight_sends_of_one_message_make_one_message_and_one_call(ana, begin, model_server):
    answers = at_once(lambda _: begin(ana, "/sitting/send/", text="안녕", message_id="one"), range(8))
    assert all(answer["stored"] for answer in answers)
    assert ana.participant.turns.count() == len(model_server.calls) == ana.care_state.sitting.replies == 1


def test_many_tabs_together_cannot_pass_the_limit_on_replies(ana, begin, study, model_server):
    change_protocol(study, limits={"sitting_replies": 2})
    for wave in "abc":
        names = [f"{wave}{number}" for number in range(8)]
        at_once(lambda name: begin(ana, "/sitting/send/", text="Hello", message_id=name), names)
    assert len(model_server.calls) == ana.participant.turns.count() == 2


def test_a_crowd_cannot_take_more_places_than_there_are(ana, begin, study):
    change_protocol(study, care={"participants_per_facilitator": 3})
    crowd = [Person(study).consent(without=["sensitive_data"]) for _ in range(6)]
    statuses = at_once(lambda person: begin(person, "/take-part/", page="practice"), crowd)
    assert statuses.count(302) == 2 and CareState.objects.exclude(sitting=None).count() == 3


def test_a_reply_that_arrives_after_a_pause_is_not_shown_until_they_go_on(ana, begin, model_server, release):
    sending = begin(ana, "/sitting/send/", text="Hello", message_id="one")
    until(lambda: model_server.calls)
    assert finish(begin(ana, "/care/pause/")) == 302
    release.set()
    assert "late reply" not in str(finish(sending)) + ana.read("/sitting/") + ana.read("/me/download/")
    assert ana.participant.turns.get().shown_at is None
    ana.post("/care/resume/")
    assert "late reply" in ana.read("/sitting/")


def test_a_withdrawal_while_the_model_thinks_leaves_nothing_behind(ana, begin, model_server, release):
    sending = begin(ana, "/sitting/send/", text="Hello", message_id="one")
    until(lambda: model_server.calls)
    finish(begin(ana, "/me/withdraw/", understood="yes"))
    release.set()
    assert "redirect" in finish(sending) and not ana.participant.turns.exists()


def test_waiting_for_the_model_holds_no_thread_and_outlives_the_tab(ana, begin, study, model_server, release):
    others = [
        Person(study).sit(without=["sensitive_data"]) for _ in range(THREADS["chat"] + THREADS["urgent"] + 1)
    ]
    sending = [begin(person, "/sitting/send/", text="Hello", message_id="one") for person in others]
    until(lambda: len(model_server.calls) == len(others))
    assert finish(begin(ana, "/care/call/")) == 302
    for connection in sending:
        connection.close()
    time.sleep(0.2)
    release.set()
    until(lambda: not Sitting.objects.exclude(awaited="").exists())
    assert all(person.participant.turns.get().reply == "A late reply." for person in others)


def test_killing_the_server_loses_no_acknowledged_message(ana, begin, server, model_server, release):
    release.set()
    assert finish(begin(ana, "/sitting/send/", text="First", message_id="one"))["stored"]
    release.clear()
    sending = begin(ana, "/sitting/send/", text="Second", message_id="two")
    until(lambda: len(model_server.calls) == 2)
    assert ana.chat()["turns"] == {"one": "answered", "two": "waiting"}
    server.kill()
    sending.close()
    server.start()
    release.set()
    # The dead server's hold on the call runs out by itself, in real time. This spares the test the wait.
    assert ana.care_state.sitting.awaited_until
    Sitting.objects.update(awaited_until=timezone.now())
    again = finish(begin(ana, "/sitting/send/", text="Second", message_id="two"))
    assert again["turns"] == {"one": "answered", "two": "interrupted"} and "Try again" in again["html"]
    retried = finish(begin(ana, "/sitting/retry/", turn="two"))
    assert (retried["turns"]["two"], retried["replies_left"]) == ("answered", 58)
    assert [turn.text for turn in ana.participant.turns.all()] == ["First", "Second"]
