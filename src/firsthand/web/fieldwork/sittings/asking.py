"""Waiting for a model's reply, and storing it. No lock, thread or database connection is held meanwhile."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.utils import timezone, translation

from firsthand.errors import FirsthandError
from firsthand.records import Reply
from firsthand.web.core import lanes, outages, sql
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.capacity import dispatching
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.sittings import answers, conversation, transcript, turns

logger = logging.getLogger(__name__)
LONGEST_WAIT = 15 * 60
Shown = dict[str, Any] | None
Show = Callable[[transcript.Chat], Shown] | None


class PendingReply:
    """A call, from when the gate allowed it until its reply is stored. It outlives the request.

    Making one starts it. It is cancelled once no sitting awaits it, whichever server made that change.
    """

    def __init__(self, call: turns.Call, show: Show = None) -> None:
        """`show` is given the chat as it is once the reply is stored, and `shown` has its result."""
        self.call = call
        self.ticket = dispatching.Ticket(call.name, call.participant_id, call.request)
        self._dispatcher: dispatching.Dispatcher | None = None
        self.reply = asyncio.create_task(self._ask())
        self.shown = asyncio.create_task(self._store_when_answered(show))
        _pending[call.name] = self
        if (loop := asyncio.get_running_loop()) not in _renewers:
            _renewers[loop] = asyncio.create_task(_keep_renewing())

    def why_waiting(self, language: str) -> str:
        if not (self._dispatcher and self.ticket.place):
            return ""
        with translation.override(language):
            return answers.why_they_wait(self._dispatcher.queue.reason, self.ticket.place)

    async def _ask(self) -> Reply:
        try:
            self._dispatcher = await dispatching.dispatcher_for(self.call.route)
            async with asyncio.timeout(LONGEST_WAIT):
                return await self._dispatcher.ask(self.ticket)
        except TimeoutError:
            return Reply(
                "error", error=f"No reply within {LONGEST_WAIT} seconds. {self.ticket.error}".strip()
            )
        except FirsthandError as error:
            return Reply("error", error=str(error))
        except Exception as error:
            # A plug-in's fault must end in a retry too.
            logger.exception("A model call failed unexpectedly.")
            return Reply("error", error=type(error).__name__)

    async def _store_when_answered(self, show: Show) -> Shown:
        shown = None
        try:
            await asyncio.wait([self.reply])
            if not self.reply.cancelled():
                with suppress(Erased):
                    shown = await outages.patiently(
                        lanes.submit, "chat", self._store, self.reply.result(), show
                    )
            # In a busy room the next round records the cost, and nobody need wait for that.
            if self._dispatcher and not self._dispatcher.callers:
                await self._dispatcher.reported()
            return shown
        finally:
            self.reply.cancel()
            del _pending[self.call.name]

    def _store(self, reply: Reply, show: Show) -> Shown:
        call = self.call
        with conversation.visit(call.participant_id, call.message_id, present=False) as (visit, so_far):
            translation.activate(visit.participant.language)
            turns.receive(visit, so_far, call, reply)
            current = transcript.read(visit, so_far)
        return show(current) if show else None


_pending: dict[str, PendingReply] = {}
_renewers: dict[asyncio.AbstractEventLoop, "asyncio.Task[None]"] = {}


async def finish(seconds: float) -> None:
    """Before the server stops: give the replies that are on their way time to arrive, and cancel the rest."""
    if _pending:
        await asyncio.wait([each.shown for each in _pending.values()], timeout=seconds)
    for each in _pending.values():
        each.reply.cancel()
    with suppress(TimeoutError):
        await asyncio.wait_for(dispatching.all_ended(), 3)


async def _keep_renewing() -> None:
    """One round renews the lease of every call in flight, so that only a dead server's calls run out."""
    try:
        while _pending:
            await asyncio.sleep(gate.LEASE.total_seconds() / 5)
            try:
                held = dict(_pending)
                for name in await lanes.submit("watch", _renew, set(held)):
                    held[name].reply.cancel()
            except outages.LOST:
                continue
            except Exception:
                logger.exception("Calls in flight could not be renewed. That will be tried again.")
    finally:
        del _renewers[asyncio.get_running_loop()]


def _renew(calls: set[str]) -> set[str]:
    """Returns the calls that nobody awaits any more, as after a stop or a withdrawal."""
    held = f"WHERE awaited IN ({', '.join(['%s'] * len(calls)) or 'NULL'})"
    sql.execute(f"UPDATE care_sitting SET awaited_until = %s {held}", [timezone.now() + gate.LEASE, *calls])
    return calls - {name for (name,) in sql.rows(f"SELECT awaited FROM care_sitting {held}", [*calls])}
