"""The queue for one of a study's models: first come, first served.

A person has one message waiting at most, so nobody can crowd out another. A call that fails for a reason
that is not its own goes back to the place that it had.
"""

import asyncio
import math
import time
from bisect import bisect_left, insort
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Literal

from firsthand.providers import Provider
from firsthand.providers.base import ProviderError
from firsthand.records import Reply, Request
from firsthand.web.fieldwork.capacity.health import Health, Try
from firsthand.web.fieldwork.capacity.purse import Purse, most_it_costs

Reason = Literal["full", "quota", "budget", "outage"]
# A person is waiting, and can press retry.
TRIES = {"transient": 3, "unreachable": 3, "timeout": 2, "fatal": 1}
PROBE_EVERY = 1.0
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 60.0
_TIMER_LAG = 0.02
_numbers = count()


@dataclass(order=True)
class Ticket:
    owner: int = field(compare=False)
    request: Request = field(compare=False)
    number: int = field(default_factory=_numbers.__next__)
    # Seconds spent in the queue, which are not the participant's to lose.
    waited: float = field(default=0, compare=False)
    error: str = field(default="", compare=False)
    turn: "asyncio.Future[None] | None" = field(default=None, compare=False)


class Line:
    def __init__(self, provider: Provider, purse: Purse) -> None:
        self.provider, self.purse = provider, purse
        self.at_once = 1
        self.per_minute: float | None = None
        self.running = 0
        self.waiting: list[Ticket] = []
        self.last_error = ""
        # How many calls at once the provider has shown that it will take.
        self._window = math.inf
        self._not_before = self._next_start = self._narrowed_at = 0.0
        self._health = Health()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_down(self) -> bool:
        return self._health.is_down

    @property
    def reason(self) -> Reason:
        """Why those who are waiting must wait."""
        if self.purse.is_empty:
            return "budget"
        if self.is_down:
            return "outage"
        # The pause between tries in an outage outlasts it for a moment, and is no quota.
        has_quota = self.per_minute or self._window < math.inf
        return "quota" if has_quota and self.running < self.at_once else "full"

    def place_of(self, ticket: Ticket) -> int:
        """1 for the next to be served, and 0 for a ticket that is not waiting."""
        ahead = bisect_left(self.waiting, ticket)
        return ahead + 1 if self.waiting[ahead : ahead + 1] == [ticket] else 0

    async def ask(self, ticket: Ticket) -> Reply:
        """A failure is a Reply with the outcome `error`. It waits for as long as its caller lets it."""
        return await self.provider.answer(ticket.request, partial(self._ask_as, ticket))

    async def _ask_as(self, ticket: Ticket, request: Request) -> Reply:
        """A reply that ran out of room is asked for again from the same place in the queue."""
        ticket.request = request
        tries = failures = 0
        since = math.inf
        while True:
            try:
                return await self._try(ticket)
            except ProviderError as error:
                fault, ticket.error = error.fault, str(error)
            if fault == "throttled":
                continue
            failures, since = failures + 1, min(since, time.monotonic())
            tries += not self._health.is_to_blame(since)
            if fault == "request" or tries >= TRIES[fault]:
                return Reply("error", error=ticket.error)
            if not self.is_down:
                pause = _FIRST_PAUSE * min(failures, 12)
                await asyncio.sleep(pause)
                ticket.waited += pause

    async def _try(self, ticket: Ticket) -> Reply:
        ticket.turn = turn = asyncio.get_running_loop().create_future()
        insort(self.waiting, ticket)
        joined = time.monotonic()
        try:
            self.advance()
            await turn
            call = self._health.begin(ticket.owner)
            ticket.waited += call.began - joined
            try:
                reply = await self.provider.complete(ticket.request)
            except ProviderError as error:
                ticket.waited += time.monotonic() - call.began
                self._note_failure(call, error)
                raise
            finally:
                call.state = "over" if call.state == "running" else call.state
            self._health.succeeded(call)
            self._window += 1 / max(1, math.sqrt(self._window))
            self.purse.pay(ticket.request, reply)
            return reply
        finally:
            if turn.done() and not turn.cancelled():
                self.running -= 1
                self.purse.promised -= most_it_costs(ticket.request)
            elif place := self.place_of(ticket):
                del self.waiting[place - 1]
            # Not at once: a ticket that must try again has first to get back to its place.
            asyncio.get_running_loop().call_soon(self.advance)

    def _note_failure(self, call: Try, error: ProviderError) -> None:
        now = time.monotonic()
        if error.fault == "request":
            return
        self.last_error = str(error)
        if error.fault != "throttled":
            self._health.failed(call)
            return
        pause = PROBE_EVERY if error.retry_after is None else min(error.retry_after, _LONGEST_PAUSE)
        self._not_before = max(self._not_before, now + max(pause, _FIRST_PAUSE))
        # Calls that left before the last narrowing say nothing about it.
        if call.began > self._narrowed_at:
            self._window, self._narrowed_at = max(1, self.running * 0.8), now

    def advance(self) -> None:
        """Serve from the front for as long as nothing forbids it."""
        while self.waiting and not self.purse.is_empty and self.running < min(self.at_once, self._window):
            now = time.monotonic()
            if (early := max(self._not_before, self._next_start) - now) > 0:
                if self._timer:
                    self._timer.cancel()
                self._timer = asyncio.get_running_loop().call_later(early, self.advance)
                return
            ticket = self.waiting.pop(self._next_place())
            if ticket.turn is None or ticket.turn.done():
                continue
            ticket.turn.set_result(None)
            self.running += 1
            self.purse.promised += most_it_costs(ticket.request)
            gap = max(60 / self.per_minute if self.per_minute else 0, PROBE_EVERY if self.is_down else 0)
            # Counting from the planned moment keeps timer lag from lowering a fast pace.
            self._next_start = max(self._next_start, now - _TIMER_LAG) + gap

    def _next_place(self) -> int:
        """In an outage a message that has not failed yet tries first, or three bad ones could hold up all."""
        if not self.is_down:
            return 0
        return next((place for place, ticket in enumerate(self.waiting) if not ticket.error), 0)
