"""What an event needs of the real server: pushed changes, steps, honest waiting, and riding out restarts."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from django.db import connection
from playwright.sync_api import expect
from web.fieldwork.journey.walking import Person
from web.fieldwork.sittings.test_under_strain import ana, begin, finish, release, until  # noqa: F401
from web.harness.cast import client_for, make_participant, make_staff
from web.harness.pages import check_page

from firsthand.web.core.lanes import THREADS
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.care import board, changes, duty, gate
from firsthand.web.studies.locks import locked

# ruff: noqa: F811


def listen(server, token, stamp=""):
    link = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    link.request("GET", "/changes/", headers={"X-Token": token, "X-Stamp": stamp})
    response = link.getresponse()
    return response.status, response.read().decode()


def test_a_held_request_ends_when_something_changes_for_its_bearer(ana, server, study, begin):
    tokens = [changes.token_for(study, ana.participant), changes.token_for(study)]
    stamps = [listen(server, token)[1] for token in tokens]
    with ThreadPoolExecutor(2) as pool:
        held = [pool.submit(listen, server, *each) for each in zip(tokens, stamps, strict=True)]
        finish(begin(ana, "/sitting/send/", text="Hello", message_id="one"))
        listen(server, tokens[0])
        assert not any(each.done() for each in held)
        finish(begin(ana, "/care/call/"))
        assert all(each.result()[1] not in ("", stamp) for each, stamp in zip(held, stamps, strict=True))
    for wrong in ("", tokens[1].replace("staff", ana.participant.public_id), "é.a"):
        assert listen(server, wrong) == (404, "")


def test_the_script_hears_that_its_message_is_saved_before_the_reply_comes(ana, begin, release):
    response = begin(ana, "/sitting/steps/", text="첫 질문", message_id="one").getresponse()
    assert json.loads(response.readline())["turns"] == {"one": "waiting"}
    release.set()
    last = json.loads(response.read().splitlines()[-1])
    assert "A late reply." in last["html"]
    known = last["html"].partition('data-stamp="')[2].partition('"')[0]
    lines = begin(ana, "/sitting/steps/", text="Next", message_id="two", known=known).getresponse().read()
    assert (
        "첫 질문" not in lines.decode() and json.loads(lines.splitlines()[-1])["turns"]["two"] == "answered"
    )


def test_a_spent_budget_is_explained_and_the_organiser_can_raise_it(
    ana, study, organiser, open_page, model_server
):
    model_server.thinking = 0
    Capacity.objects.create(study=study, budget=0)
    page, desk = open_page(ana.participant, phone=True), open_page(organiser)
    page.goto("/sitting/")
    page.fill("#text", "Hello")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#queue")).to_contain_text("budget for the AI is used up")
    page.reload()
    expect(page.locator("#queue")).to_contain_text("number 1 in the queue")
    check_page(page, "queue")
    desk.goto(f"/studies/{study.public_id}/capacity/")
    expect(desk.locator("#watch")).to_contain_text("budget for the model is used up")
    check_page(desk, "capacity")
    desk.get_by_label("Budget for the whole study").fill("1000")
    desk.get_by_role("button", name="Save").click()
    expect(page.locator(".reply")).to_contain_text("Hello.", timeout=30_000)
    expect(page.locator("#queue")).to_be_hidden()
    until(lambda: Capacity.objects.get().tokens == 15)


def test_a_server_too_busy_to_take_a_message_is_explained_until_it_does(ana, open_page):
    page = open_page(ana.participant, phone=True)
    page.goto("/sitting/")
    page.fill("#text", "Hello")
    with locked(ana.participant):
        page.get_by_role("button", name="Send").click()
        expect(page.locator("#slow")).to_be_visible(timeout=30_000)
        expect(page.locator("#text")).to_have_value("Hello")
    expect(page.locator(".reply")).to_contain_text("Hello.", timeout=30_000)
    expect(page.locator("#slow")).to_be_hidden()


def draft_that_may_wait(server):
    draft = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    draft.request("POST", "/sitting/draft/", "text=later", {"X-May-Wait": "1"})
    return finish(draft)


def test_stop_answers_while_every_thread_for_messages_is_stuck(ana, study, begin, server, cluster):
    if cluster is None:
        pytest.skip("SQLite has one lock for every writer.")
    stuck = Person(study).sit(without=["sensitive_data"])
    with locked(stuck.participant):
        sending = [
            begin(stuck, path, text="Hi", message_id="a")
            for path in ("/sitting/send/", "/sitting/steps/")
            for _ in range(THREADS["chat"])
        ]
        until(lambda: draft_that_may_wait(server) == 429)
        assert finish(begin(ana, "/care/stop/")) == 302
    assert all(json.loads(each.getresponse().readline())["stored"] for each in sending)
    assert ana.care_state.ending == "stopped"


def test_a_restart_of_postgresql_loses_no_reply(ana, begin, cluster, model_server, release):
    if cluster is None:
        pytest.skip("SQLite has no server to restart.")
    sending = begin(ana, "/sitting/send/", text="Hello", message_id="one")
    until(lambda: model_server.calls)
    connection.close()
    cluster.control("stop")
    release.set()
    pausing = begin(ana, "/sitting/draft/", text="Typed in the dark")
    cluster.control("start")
    assert finish(sending)["turns"] == {"one": "answered"} and finish(pausing) == 204


def test_a_server_that_is_told_to_stop_first_stores_the_replies_on_their_way(
    ana, begin, server, model_server, release
):
    sending = begin(ana, "/sitting/send/", text="Hello", message_id="one")
    until(lambda: model_server.calls)
    sending.close()
    threading.Timer(1, release.set).start()
    server.stop()
    assert ana.participant.turns.get().reply == "A late reply."


def test_a_crowded_board_lists_those_in_need_first_and_finds_the_rest(study, facilitator, monkeypatch):
    monkeypatch.setattr(board, "MOST_LISTED", 2)
    people = [make_participant(study, consenting=True) for _ in range(4)]
    for person, distress in zip(people, (1, 0, 2, 6), strict=True):
        with gate.visit(person) as visit:
            visit.care_state.distress = distress
    address, client = f"/studies/{study.public_id}/board/", client_for(facilitator)
    listed = client.get(address).text
    assert [person.public_id in listed for person in people] == [False, False, True, True]
    found = client.get(address, {"wanted": people[1].pseudonym}).text
    assert [person.public_id in found for person in people] == [False, True, False, False]


def test_a_large_team_is_counted_instead_of_named(study, facilitator):
    for number in range(board.MOST_NAMED + 3):
        duty.start(study, make_staff(f"carer-{number}", study, "facilitator"))
    page = client_for(facilitator).get(f"/studies/{study.public_id}/board/").text.lower()
    assert "carer-4 +3" in page and "carer-5" not in page
