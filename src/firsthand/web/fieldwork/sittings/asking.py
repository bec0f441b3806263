"""Waiting for a model. No lock, thread or database connection is held meanwhile."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone, translation

from firsthand.errors import FirsthandError
from firsthand.records import Reply
from firsthand.web.core import lanes, outages
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.capacity import lines, wording
from firsthand.web.fieldwork.capacity.line import Line, Reason, Ticket
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import Sitting
from firsthand.web.fieldwork.sittings import conversation, transcript, turns

logger = logging.getLogger(__name__)
LONGEST_WAIT = 15 * 60
Shown = dict[str, Any] | None
Show = Callable[[transcript.Chat], Shown] | None


@dataclass
class Asking:
    """A call from the moment that the gate allowed it until its reply is stored."""

    call: turns.Call
    ticket: Ticket
    # Given the chat as it is once the reply is stored.
    show: Show
    line: Line | None = None
    reply: "asyncio.Task[Reply]" = field(init=False)
    shown: "asyncio.Task[Shown]" = field(init=False)


_askings: dict[str, Asking] = {}
_keepers: dict[asyncio.AbstractEventLoop, "asyncio.Task[None]"] = {}


def begin(call: turns.Call, show: Show = None) -> Asking:
    """The call outlives the request, so a reload loses nothing."""
    asking = _askings[call.name] = Asking(call, Ticket(call.participant_id, call.request), show)
    asking.reply = asyncio.create_task(_ask(asking))
    asking.shown = asyncio.create_task(_store_when_answered(asking))
    if (loop := asyncio.get_running_loop()) not in _keepers:
        _keepers[loop] = asyncio.create_task(_keep())
        _keepers[loop].add_done_callback(lambda _: _keepers.pop(loop))
    return asking


def why_waiting(call: str, language: str | None) -> str:
    if not (wait := _wait_of(call)):
        return ""
    with translation.override(language):
        return wording.why_they_wait(*wait)


def _wait_of(call: str) -> tuple[Reason, int] | None:
    asking = _askings.get(call)
    place = asking.line.place_of(asking.ticket) if asking and asking.line else 0
    return (asking.line.reason, place) if asking and asking.line and place else None


async def finish(seconds: float) -> None:
    """Before the server stops: give the replies that are on their way time to arrive."""
    if on_their_way := [each.shown for each in _askings.values()]:
        await asyncio.wait(on_their_way, timeout=seconds)
    await _save_spending()


async def _ask(asking: Asking) -> Reply:
    route = asking.call.route
    try:
        line = asking.line = lines.busy_line(route) or await outages.patiently(
            lanes.run, "chat", lines.open_line, route
        )
        async with asyncio.timeout(LONGEST_WAIT):
            return await line.ask(asking.ticket)
    except TimeoutError:
        return Reply("error", error=f"No reply within {LONGEST_WAIT} seconds. {asking.ticket.error}".strip())
    except FirsthandError as error:
        return Reply("error", error=str(error))
    except Exception as error:
        # A plug-in's fault must end in a retry too.
        logger.exception("A model call failed unexpectedly.")
        return Reply("error", error=type(error).__name__)


async def _store_when_answered(asking: Asking) -> Shown:
    try:
        await asyncio.wait([asking.reply])
        if not asking.reply.cancelled():
            with suppress(Erased):
                job = (_store, asking.call, asking.reply.result(), asking.ticket.waited, asking.show)
                return await outages.patiently(lanes.run, "chat", *job)
        return None
    finally:
        asking.reply.cancel()
        del _askings[asking.call.name]


def _store(call: turns.Call, reply: Reply, queued: float, show: Show) -> Shown:
    with conversation.visit(call.participant_id, call.message_id, present=False) as (visit, so_far):
        translation.activate(visit.participant.language)
        turns.receive(visit, so_far, call, reply, queued=queued)
        current = transcript.read(visit, so_far)
    return show(current) if show else None


async def _keep() -> None:
    """One round serves every call in flight. A round for each would cost more than the calls do."""
    while _askings or any(room.purse.unsaved_replies for room in lines.rooms.values()):
        await asyncio.sleep(gate.LEASE.total_seconds() / 5)
        try:
            held = dict(_askings)
            for name in await lanes.run("watch", _renew, held):
                held[name].reply.cancel()
            await _save_spending()
            for line in {asking.line for asking in held.values() if asking.line}:
                line.advance()
        except outages.LOST:
            continue
        except Exception:
            logger.exception("Calls in flight could not be renewed. That will be tried again.")


def _renew(held: dict[str, Asking]) -> set[str]:
    """The calls that nobody awaits any more, as after a stop or a withdrawal."""
    awaited = Sitting.objects.filter(awaited__in=held)
    awaited.update(awaited_until=timezone.now() + gate.LEASE)
    for route in {each.call.route for each in held.values()}:
        # A new key or a raised budget must reach those who are already waiting.
        with suppress(FirsthandError):
            lines.open_line(route)
    return set(held) - set(awaited.values_list("awaited", flat=True))


async def _save_spending() -> None:
    for room in list(lines.rooms.values()):
        tokens, replies = room.purse.unsaved_tokens, room.purse.unsaved_replies
        if replies:
            await lanes.run("watch", lines.save_spending, room.study, tokens, replies)
            room.purse.unsaved_tokens -= tokens
            room.purse.unsaved_replies -= replies
