"""The queue, in front of a model behind real HTTP. People alternate between two servers' dispatchers."""

import asyncio
import time

import pytest
from aiohttp import web
from asgiref.sync import sync_to_async
from django.db import connections
from web.harness.cast import change_protocol

from firsthand.records import Message, Request, Settings
from firsthand.web.fieldwork.capacity import dispatching, queues, sharing
from firsthand.web.fieldwork.capacity.dispatching import Dispatcher, Route, Ticket
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.capacity.queues import Health
from firsthand.web.fieldwork.care import board
from firsthand.web.runs.access import study_model
from firsthand.web.runs.opening import Bridge
from firsthand.web.runs.working import SharedPace
from firsthand.web.studies.callers import close_callers

# What a ticket reserves, and what its reply then costs.
AT_MOST, COST = 31, 15


class Room:
    def __init__(self, study, model_server):
        self.study, self.servers = study, []
        self.model = {"id": "a", "name": "A", "model": "openai:scripted", "base_url": model_server.url}

    @sync_to_async
    def open(self, per_minute=None, **capacity):
        change_protocol(self.study, models=[self.model | {"per_minute": per_minute}])
        Capacity.objects.update_or_create(study=self.study, defaults=capacity)
        self.route = Route(self.study, self.study.protocol.models[0])
        self.servers = [Dispatcher(self.route) for _ in range(2)]

    def join(self, count, first=0, settings=Settings(max_tokens=15)):  # noqa: B008
        tickets = [
            Ticket(f"call {person}", person, Request((Message("user", str(person)),), settings))
            for person in range(first, first + count)
        ]
        return tickets, asyncio.gather(*(self.servers[each.participant % 2].ask(each) for each in tickets))

    async def read(self):
        """The tokens spent, the tokens reserved, and the queue."""
        for server in self.servers:
            await server.reported()
        capacity, stored, _ = await sync_to_async(sharing.read)(self.study)
        return capacity.tokens, sharing.reserved(stored), stored[self.route.name]

    async def until_all_see(self, condition):
        await until(lambda: all(condition(server.queue) for server in self.servers))


@pytest.fixture
async def room(transactional_db, study, model_server, monkeypatch):
    model_server.thinking = 0
    monkeypatch.setattr(queues, "PROBE_EVERY", 0.02)
    for name, seconds in (("_FIRST_PAUSE", 0.05), ("_LEAST_GAP", 0.01), ("_GAP_WHILE_WAITING", 0.02)):
        monkeypatch.setattr(dispatching, name, seconds)
    yield (made := Room(study, model_server))
    await asyncio.wait_for(asyncio.gather(*(each.rounds for each in made.servers if each.rounds)), 30)
    await close_callers()
    await sync_to_async(connections.close_all)()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


def outcomes(replies):
    return {reply.outcome for reply in replies}


async def test_people_are_served_one_at_a_time_in_order_and_know_their_place(room, model_server):
    await room.open(at_once=1, budget=0)
    held, busy = [True], []

    async def slowly(call):
        busy.append(call)
        await until(lambda: not held)
        return f"{len(busy)} at once" if busy.pop() and busy else "Alone."

    model_server.script = slowly
    tickets, replies = room.join(5)
    await until(lambda: tickets[4].place == 5)
    await Capacity.objects.aupdate(budget=None)
    await until(lambda: [each.place for each in tickets] == [0, 1, 2, 3, 4])
    assert await sync_to_async(sharing.place_of)(room.study.pk, "call 3") == ("full", 3)
    held.clear()
    assert {reply.text for reply in await replies} == {"Alone."}
    assert [call.prompt for call in model_server.calls] == list("01234")


async def test_someone_who_leaves_the_queue_holds_up_nobody(room, model_server):
    await room.open(budget=0)
    (_, first), (_, leaving), (_, last) = (room.join(1, person) for person in range(3))
    await room.until_all_see(lambda queue: len(queue.waiting(queue.used_at)) == 3)
    leaving.cancel()
    await Capacity.objects.aupdate(budget=None, at_once=1)
    await asyncio.gather(first, last)
    assert [call.prompt for call in model_server.calls] == ["0", "2"]
    assert (await room.read())[:2] == (2 * COST, 0)


async def test_the_budget_is_never_passed_and_people_wait_until_it_is_raised(room, model_server):
    await room.open(budget=2 * COST + AT_MOST)
    tickets, replies = room.join(6)
    await until(lambda: sorted(each.place for each in tickets) == [0, 0, 0, 1, 2, 3])
    await room.until_all_see(lambda queue: not queue.running(queue.used_at))
    assert (len(model_server.calls), *(await room.read())[:2]) == (3, 3 * COST, 0)
    assert (await sync_to_async(board.counts)(room.study.pk)).stoppage == "budget"
    await Capacity.objects.aupdate(budget=None)
    assert outcomes(await replies) == {"answered"}


async def test_a_dead_server_gives_up_its_places_but_not_the_tokens_it_may_have_spent(room, monkeypatch):
    await room.open(at_once=1)
    waiting = {name: queues.Waiter(0, 100, False) for name in ("runs", "waits")}
    last_words = sharing.Report("dead", running=0, reserved=0, waiting=waiting, ended=[], lasted=0)
    await sync_to_async(sharing.exchange)(room.study, room.route.name, None, last_words)
    [ticket], reply = room.join(1)
    await until(lambda: ticket.place == 2)
    monkeypatch.setattr(queues, "PASSED_OVER_AFTER", 0.3)
    monkeypatch.setattr(queues, "GONE_AFTER", 0.3)
    await reply
    assert (await room.read())[:2] == (COST, 100)
    monkeypatch.setattr(sharing, "FORGOTTEN_AFTER", 0.3)
    await room.join(1, first=1)[1]
    assert (await room.read())[:2] == (2 * COST + 100, 0)


async def test_only_the_first_person_waits_while_a_models_need_for_room_is_found(room, model_server):
    await room.open()
    model_server.thinking = 5000
    replies = [(await room.join(1, person, Settings())[1])[0] for person in range(3)]
    assert outcomes(replies) == {"answered"} and len(model_server.starved) == 1
    assert (await room.read())[:2] == (10 + 512 + 3 * 5015, 0)


async def test_the_stated_pace_is_kept_together_with_an_audit(room, model_server, organiser):
    await room.open(per_minute=600)

    def audit_turns():
        model, bridge = study_model(room.study, "a"), Bridge()
        pace = SharedPace(model, model, None, bridge)
        return lambda: [bridge.run(pace.turn()) for _ in range(6)] and connections.close_all()

    audit = await sync_to_async(audit_turns)()
    began = time.monotonic()
    replies, _ = await asyncio.gather(room.join(8)[1], asyncio.to_thread(audit))
    assert outcomes(replies) == {"answered"} and time.monotonic() - began >= 1.29


async def test_a_provider_that_throttles_fails_nobody(room, model_server):
    await room.open()
    busy = []

    async def three_at_once(call):
        if len(busy) == 3:
            return web.Response(status=429, headers={"Retry-After": "0"})
        busy.append(call)
        await asyncio.sleep(0.03)
        busy.pop()
        return "Hello."

    model_server.script = three_at_once
    assert outcomes(await room.join(20)[1]) == {"answered"}


@pytest.mark.parametrize("status", [503, 401])
async def test_in_an_outage_people_keep_their_places_and_the_model_is_only_probed(room, model_server, status):
    await room.open()
    model_server.script = lambda call: web.Response(status=status)
    _, early = room.join(5)
    await until(lambda: any(server.queue.health.is_down for server in room.servers))
    before = len(model_server.calls)
    tickets, later = room.join(40, first=5)
    await until(lambda: sum(bool(each.place) for each in tickets) >= 35)
    assert (await sync_to_async(board.counts)(room.study.pk)).stoppage == "outage"
    await until(lambda: len(model_server.calls) > before + 12)
    model_server.script = lambda call: "Hello."
    assert outcomes(await later) == {"answered"}
    # A refused key can fail those who find it, before it is plain that everyone is refused.
    assert sum(reply.outcome == "error" for reply in await early) <= (2 if status == 401 else 0)


async def test_messages_that_always_fail_do_not_stop_the_room(room, model_server):
    await room.open()
    model_server.script = lambda call: web.Response(status=500) if int(call.prompt) < 3 else "Hello."
    _, bad = room.join(3)
    await room.until_all_see(lambda queue: queue.health.is_down)
    assert outcomes(await room.join(5, first=3)[1]) == {"answered"}
    assert outcomes(await bad) == {"error"}


async def test_one_person_alone_hears_of_a_failure_after_three_tries(room, model_server):
    await room.open()
    model_server.script = lambda call: web.Response(status=500)
    [reply] = await room.join(1)[1]
    assert (reply.outcome, len(model_server.calls)) == ("error", 3)


@pytest.mark.parametrize(
    ("started", "answered", "is_down"),
    [(4, 1, True), (5, 5, False), (75, 1, False)],
    ids=["a slow reply from before them", "a reply since", "a busy room"],
)
def test_three_failures_are_an_outage_unless_later_calls_say_otherwise(started, answered, is_down):
    health = Health(started=started, answered=answered)
    for person in range(3):
        health.note_failure(person, 2 + person)
    health.judge()
    assert health.is_down == is_down
