"""This process's calls to a study's models. Each waits for its turn in the queue that all servers share.

One round, which is one transaction, serves all of the process's calls to a model. A person has one message
waiting at most, so nobody can crowd out another. A call that must be tried again keeps its place.
"""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from django.utils.translation import gettext as _

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers import Provider
from firsthand.providers.base import ProviderError
from firsthand.records import Reply, Request
from firsthand.web.core import lanes, outages
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.capacity.queues import Ended, Queue, Waiter
from firsthand.web.runs.pace import Pace, quota_of
from firsthand.web.studies import keys
from firsthand.web.studies.callers import shared_caller
from firsthand.web.studies.models import Study

logger = logging.getLogger(__name__)
# A person is waiting, and can press retry.
TRIES = {"transient": 3, "unreachable": 3, "timeout": 2, "fatal": 1}
_FIRST_PAUSE = 0.25
# A model that is down fails at once, so a call that lasts this long shows that it is up.
_SIGN_OF_LIFE = 1.5
# Seconds between rounds: at least, at most while a call waits, and at most.
_LEAST_GAP, _GAP_WHILE_WAITING, _MOST_GAP = 0.08, 0.2, 1.0
# A new key or address must reach those who are already waiting.
_REOPEN_EVERY = 3.0
# For a provider that counts no tokens. Three bytes are one Hangul syllable, or most of an English token.
_BYTES_A_TOKEN = 3
# Providers add a few tokens around each message, and a template of their own around them all.
_AROUND_A_MESSAGE = 16


def _tokens_used(request: Request, reply: Reply) -> int:
    sent = reply.input_tokens or _sent(request)
    return sent + (reply.output_tokens or _estimate(reply.text + reply.reasoning))


def _most_tokens(request: Request) -> int:
    return _sent(request) + _AROUND_A_MESSAGE * len(request.messages) + request.settings.room


def _sent(request: Request) -> int:
    return sum(_estimate(message.content) for message in request.messages)


def _estimate(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_A_TOKEN


@dataclass(frozen=True)
class Route:
    """A call goes to the model that it was stamped with, whatever an amendment does meanwhile."""

    study: Study
    model: StudyModel
    # The model is that of an amendment that does not hold yet.
    is_previewed: bool = False

    @property
    def name(self) -> str:
        return f"{self.model.id} {self.model.model} {self.is_previewed}"

    @property
    def key(self) -> tuple[str, str]:
        return self.study.public_id, self.name

    def open(self) -> tuple[Provider, Pace | None]:
        """With the model's present address, key and pace. Raises FirsthandError."""
        in_force = (each for each in self.study.protocol.models if Route(self.study, each).name == self.name)
        model = self.model if self.is_previewed else next(in_force, None)
        if model is None:
            raise BadInput(_("This model is no longer part of the study."))
        Capacity.objects.get_or_create(study=self.study)
        key = keys.key_for(self.study, model)
        return shared_caller(model, key).provider, quota_of(model, key)


@dataclass(eq=False)
class Ticket:
    name: str
    participant: int
    request: Request
    arrived: float = field(default_factory=time.time)
    # From 1, while it waits.
    place: int = 0
    error: str = ""
    turn: "asyncio.Future[sharing.Turn]" = field(init=False)


class Dispatcher:
    """It lasts while this process has calls on its route. Making one queries, and raises FirsthandError."""

    def __init__(self, route: Route) -> None:
        self.route = route
        self.queue = Queue()
        self._process = secrets.token_hex(4)
        self._open()
        # Waiting or running, each with the most that it can cost.
        self._tickets: dict[Ticket, int] = {}
        self._ended: list[Ended] = []
        self.callers = 0
        self._wake, self._round_done = asyncio.Event(), asyncio.Condition()
        self.rounds: asyncio.Task[None] | None = None

    async def ask(self, ticket: Ticket) -> Reply:
        """A failure is a Reply with the outcome `error`. It waits for as long as its caller lets it."""
        self.rounds = self.rounds or asyncio.create_task(self._keep_going())
        self.callers += 1
        try:
            return await self._provider.answer(ticket.request, partial(self._ask_as, ticket))
        finally:
            self.callers -= 1

    async def reported(self) -> None:
        """Wait until the database knows of every call that has ended so far."""
        latest = self._ended[-1:]
        async with self._round_done:
            await self._round_done.wait_for(lambda: not latest or latest[0] not in self._ended)

    async def _ask_as(self, ticket: Ticket, request: Request) -> Reply:
        """The provider calls this again, with more room, for a reply that was cut off."""
        ticket.request = request
        tries, failures = 0, []
        while True:
            try:
                return await self._try(ticket)
            except ProviderError as error:
                fault, ticket.error = error.fault, str(error)
            if fault == "throttled":
                continue
            failures.append(ticket.turn.result().number)
            await self.reported()
            tries += not self.queue.health.is_to_blame(failures[0])
            if fault == "request" or tries >= TRIES[fault]:
                return Reply("error", error=ticket.error)
            if not self.queue.health.is_down:
                await asyncio.sleep(_FIRST_PAUSE * min(len(failures), 12))

    async def _try(self, ticket: Ticket) -> Reply:
        ticket.turn = asyncio.get_running_loop().create_future()
        self._tickets[ticket] = _most_tokens(ticket.request)
        self._wake.set()
        try:
            turn = await ticket.turn
            await asyncio.sleep(turn.at - time.monotonic())
            return await self._call(ticket, turn.number)
        finally:
            ticket.place = 0
            del self._tickets[ticket]
            self._wake.set()

    async def _call(self, ticket: Ticket, number: int) -> Reply:
        most = self._tickets[ticket]
        # A call that is cancelled or times out may be billed in full.
        ended = Ended(ticket.participant, number, most)
        try:
            reply = await self._provider.complete(ticket.request)
            ended = Ended(ticket.participant, number, _tokens_used(ticket.request, reply), has_reply=True)
            return reply
        except ProviderError as error:
            ended = Ended(ticket.participant, number, most if error.fault == "timeout" else 0, error=error)
            raise
        finally:
            self._ended.append(ended)

    @property
    def _has_work(self) -> bool:
        return bool(self.callers or self._ended or self._process in self.queue.shares)

    async def _keep_going(self) -> None:
        try:
            while True:
                self._wake.clear()
                try:
                    await self._round()
                except Exception as error:
                    if not isinstance(error, outages.LOST):
                        logger.exception("The queue for a model could not be read. That will be tried again.")
                    await asyncio.sleep(_MOST_GAP)
                # A long queue is dear to read and write, so its rounds are fewer.
                waiting = sum(len(share.waiting) for share in self.queue.shares.values())
                await asyncio.sleep(min(_LEAST_GAP + waiting / 5000, _GAP_WHILE_WAITING))
                is_moving = waiting and self.queue.reason != "budget"
                if not self._has_work:
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), _GAP_WHILE_WAITING if is_moving else _MOST_GAP)
        finally:
            _dispatchers.pop(self.route.key, None)

    async def _round(self) -> None:
        waiting = {each.name: each for each in self._tickets if not each.turn.done()}
        started = [each for each in self._tickets if each.turn.done() and not each.turn.cancelled()]
        long_ago = time.monotonic() - _SIGN_OF_LIFE
        report = sharing.Report(
            self._process,
            running=len(started),
            reserved=sum(self._tickets[each] for each in started),
            waiting={name: Waiter(t.arrived, self._tickets[t], bool(t.error)) for name, t in waiting.items()},
            ended=self._ended.copy(),
            lasted=max((turn.number for t in started if (turn := t.turn.result()).at < long_ago), default=0),
        )
        self.queue, turns = await lanes.submit("queue", self._exchange, report)
        del self._ended[: len(report.ended)]
        places = {name: place for place, name in enumerate(self.queue.waiting(self.queue.used_at), 1)}
        for name, ticket in waiting.items():
            if not ticket.turn.done():
                ticket.place = places.get(name, 0)
                if name in turns:
                    ticket.turn.set_result(turns[name])
        async with self._round_done:
            self._round_done.notify_all()

    def _exchange(self, report: sharing.Report) -> tuple[Queue, dict[str, sharing.Turn]]:
        if time.monotonic() - self._opened_at > _REOPEN_EVERY:
            with suppress(FirsthandError):
                self._open()
        pace = self._pace if report.waiting else None
        return sharing.exchange(self.route.study, self.route.name, pace, report)

    def _open(self) -> None:
        self._opened_at = time.monotonic()
        self._provider, self._pace = self.route.open()


_dispatchers: dict[tuple[str, str], Dispatcher] = {}


async def dispatcher_for(route: Route) -> Dispatcher:
    """Call its `ask` at once. Raises FirsthandError."""
    if route.key not in _dispatchers:
        # Another call may make one meanwhile.
        _dispatchers.setdefault(route.key, await outages.patiently(lanes.run, "queue", Dispatcher, route))
    return _dispatchers[route.key]


async def all_ended() -> None:
    """Wait until this process has no call left, and has told the others so."""
    await asyncio.gather(*(each.rounds for each in _dispatchers.values() if each.rounds))
