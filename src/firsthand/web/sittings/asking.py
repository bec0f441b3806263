"""Waiting for a model. No lock, thread or database connection is held meanwhile."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

from asgiref.sync import sync_to_async
from django.utils import timezone

from firsthand.errors import FirsthandError
from firsthand.records import Reply
from firsthand.web.capacity import lines, wording
from firsthand.web.capacity.line import Line, Ticket
from firsthand.web.care import gate
from firsthand.web.care.models import Sitting
from firsthand.web.core import lanes, outages
from firsthand.web.core.vault import Erased
from firsthand.web.sittings import conversation, transcript, turns
from firsthand.web.studies.models import Participant

logger = logging.getLogger(__name__)
LONGEST_WAIT = 15 * 60


@dataclass
class Asking:
    """A call from the moment that the gate allowed it until its reply is stored."""

    participant: Participant
    call: turns.Call
    ticket: Ticket
    line: Line | None = None
    reply: "asyncio.Task[Reply]" = field(init=False)
    chat: "asyncio.Task[transcript.Chat | None]" = field(init=False)

    @property
    def why_waiting(self) -> str:
        place = self.line.place_of(self.ticket) if self.line else 0
        return wording.why_they_wait(self.line.reason, place) if self.line and place else ""


_askings: dict[str, Asking] = {}
_keepers: dict[asyncio.AbstractEventLoop, "asyncio.Task[None]"] = {}


def begin(participant: Participant, call: turns.Call) -> Asking:
    """The call outlives the request, so a reload loses nothing."""
    asking = _askings[call.name] = Asking(participant, call, Ticket(participant.pk, call.request))
    asking.reply = asyncio.create_task(_ask(asking))
    asking.chat = asyncio.create_task(_store_when_answered(asking))
    if (loop := asyncio.get_running_loop()) not in _keepers:
        _keepers[loop] = asyncio.create_task(_keep())
        _keepers[loop].add_done_callback(lambda _: _keepers.pop(loop))
    return asking


def why_waiting(call: str) -> str:
    asking = _askings.get(call)
    return asking.why_waiting if asking else ""


async def finish(seconds: float) -> None:
    """Before the server stops: give the replies that are on their way time to arrive."""
    if on_their_way := [each.chat for each in _askings.values()]:
        await asyncio.wait(on_their_way, timeout=seconds)
    await _save_spending()


async def _ask(asking: Asking) -> Reply:
    study, model = asking.participant.study, asking.call.model.id
    try:
        asking.line = lines.busy_line(study, model) or await outages.patiently(lines.open_line, study, model)
        async with asyncio.timeout(LONGEST_WAIT):
            return await asking.line.ask(asking.ticket)
    except TimeoutError:
        return Reply("error", error=f"No reply within {LONGEST_WAIT} seconds. {asking.ticket.error}".strip())
    except FirsthandError as error:
        return Reply("error", error=str(error))
    except Exception as error:
        # A plug-in's fault must end in a retry too.
        logger.exception("A model call failed unexpectedly.")
        return Reply("error", error=type(error).__name__)


async def _store_when_answered(asking: Asking) -> transcript.Chat | None:
    try:
        await asyncio.wait([asking.reply])
        with suppress(Erased):
            return None if asking.reply.cancelled() else await outages.patiently(_store, asking)
        return None
    finally:
        asking.reply.cancel()
        del _askings[asking.call.name]


def _store(asking: Asking) -> transcript.Chat:
    with conversation.visit(asking.participant, asking.call.message_id, present=False) as (visit, so_far):
        turns.receive(visit, so_far, asking.call, asking.reply.result(), queued=asking.ticket.waited)
        return transcript.read(visit, so_far)


async def _keep() -> None:
    """One round serves every call in flight. A round for each would cost more than the calls do."""
    lanes.enter("watch")
    while _askings or any(room.purse.unsaved_replies for room in lines.rooms.values()):
        await asyncio.sleep(gate.LEASE.total_seconds() / 5)
        try:
            held = dict(_askings)
            for name in await sync_to_async(_renew)(held):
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
    for study, model in {(each.participant.study, each.call.model.id) for each in held.values()}:
        # A new key or a raised budget must reach those who are already waiting.
        with suppress(FirsthandError):
            lines.open_line(study, model)
    return set(held) - set(awaited.values_list("awaited", flat=True))


async def _save_spending() -> None:
    for room in list(lines.rooms.values()):
        tokens, replies = room.purse.unsaved_tokens, room.purse.unsaved_replies
        if replies:
            await sync_to_async(lines.save_spending)(room.study, tokens, replies)
            room.purse.unsaved_tokens -= tokens
            room.purse.unsaved_replies -= replies
