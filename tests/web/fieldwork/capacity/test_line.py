"""The queue, in front of a model behind real HTTP."""

import asyncio
import time

import pytest
from aiohttp import web

from firsthand.providers import open_model
from firsthand.records import Message, Request, Settings
from firsthand.web.fieldwork.capacity import health
from firsthand.web.fieldwork.capacity import line as line_module
from firsthand.web.fieldwork.capacity.line import Line, Ticket
from firsthand.web.fieldwork.capacity.purse import Purse


@pytest.fixture
async def line(model_server, monkeypatch):
    model_server.thinking = 0
    monkeypatch.setattr(line_module, "PROBE_EVERY", 0.02)
    monkeypatch.setattr(line_module, "_FIRST_PAUSE", 0.05)
    async with open_model("openai:scripted", base_url=model_server.url, api_key="") as provider:
        made = Line(provider, Purse())
        made.at_once = 100
        yield made


def join(line, count, first=0):
    tickets = [
        Ticket(owner, Request((Message("user", str(owner)),), Settings(max_tokens=15)))
        for owner in range(first, first + count)
    ]
    return tickets, asyncio.gather(*map(line.ask, tickets))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


async def test_people_are_served_in_the_order_that_they_came_and_know_their_place(line, model_server):
    line.at_once = 1
    tickets, replies = join(line, 5)
    await asyncio.sleep(0)
    assert [line.place_of(each) for each in tickets] == [0, 1, 2, 3, 4] and line.reason == "full"
    await replies
    assert [call.prompt for call in model_server.calls] == list("01234")
    assert tickets[4].waited > tickets[1].waited > 0


async def test_someone_who_leaves_the_queue_holds_up_nobody(line, model_server):
    line.at_once = 1
    (_, first), (_, leaving), (_, last) = (join(line, 1, owner) for owner in range(3))
    await asyncio.sleep(0)
    leaving.cancel()
    await asyncio.gather(first, last)
    assert [call.prompt for call in model_server.calls] == ["0", "2"]
    assert (line.running, line.waiting, line.purse.promised) == (0, [], 0)


async def test_a_spent_budget_makes_people_wait_until_it_is_raised(line, model_server):
    line.purse.budget = 40
    _, replies = join(line, 6)
    await until(lambda: line.waiting and not line.running and line.purse.tokens)
    assert (line.reason, len(model_server.calls), line.purse.tokens) == ("budget", 3, 45)
    line.purse.budget = None
    line.advance()
    assert {reply.outcome for reply in await replies} == {"answered"}


async def test_only_the_first_person_waits_while_a_models_need_for_room_is_found(line, model_server):
    model_server.thinking = 5000
    replies = [await line.ask(Ticket(owner, Request((Message("user", "Hi"),)))) for owner in range(3)]
    assert {reply.outcome for reply in replies} == {"answered"} and len(model_server.starved) == 1
    assert (line.purse.tokens, line.purse.promised) == (10 + 512 + 3 * 5015, 0)


async def test_the_stated_pace_is_kept(line):
    line.per_minute = 600
    began = time.monotonic()
    tickets, replies = join(line, 4)
    await asyncio.sleep(0)
    # On a busy machine the last one joins late, and has that much less to wait.
    joining = time.monotonic() - began
    assert line.reason == "quota"
    await replies
    assert joining + tickets[3].waited >= 0.27


async def test_a_provider_that_throttles_fails_nobody(line, model_server):
    busy = []

    async def three_at_once(call):
        if len(busy) == 3:
            return web.Response(status=429, headers={"Retry-After": "0"})
        busy.append(call)
        await asyncio.sleep(0.03)
        busy.pop()
        return "Hello."

    model_server.script = three_at_once
    assert {reply.outcome for reply in await join(line, 20)[1]} == {"answered"}


@pytest.mark.parametrize("status", [503, 401])
async def test_in_an_outage_people_keep_their_places_and_the_model_is_only_probed(line, model_server, status):
    model_server.script = lambda call: web.Response(status=status)
    _, early = join(line, 5)
    await until(lambda: line.is_down)
    before = len(model_server.calls)
    _, later = join(line, 40, first=5)
    await asyncio.sleep(0)
    assert line.reason == "outage" and len(line.waiting) >= 39
    await until(lambda: len(model_server.calls) > before + 12)
    model_server.script = lambda call: "Hello."
    assert {reply.outcome for reply in await later} == {"answered"}
    # A refused key fails those who find it, before it is plain that everyone is refused.
    assert sum(reply.outcome == "error" for reply in await early) == (2 if status == 401 else 0)


async def test_messages_that_always_fail_do_not_stop_the_room(line, model_server):
    model_server.script = lambda call: web.Response(status=500) if int(call.prompt) < 3 else "Hello."
    _, bad = join(line, 3)
    await until(lambda: line.is_down)
    assert {reply.outcome for reply in await join(line, 5, first=3)[1]} == {"answered"}
    assert {reply.outcome for reply in await bad} == {"error"}


async def test_one_person_alone_hears_of_a_failure_after_three_tries(line, model_server):
    model_server.script = lambda call: web.Response(status=500)
    [reply] = await join(line, 1)[1]
    assert (reply.outcome, len(model_server.calls)) == ("error", 3)


def test_slow_replies_from_before_an_outage_do_not_hide_it():
    state = health.Health()
    earlier = state.begin(9)
    for owner in range(3):
        state.failed(state.begin(owner))
    state.succeeded(earlier)
    assert state.is_down
    state.succeeded(state.begin(4))
    assert not state.is_down
