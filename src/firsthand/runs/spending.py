"""Holding each request to a run's budget, and counting what earlier commands spent."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from firsthand.providers import Caller, Halt, Provider, Server
from firsthand.providers.caller import Pacer, Turn
from firsthand.providers.room import Send
from firsthand.records import Prompt, Reply, Request, Trial
from firsthand.runs.budget import Budget, Use, use_of
from firsthand.runs.options import Options
from firsthand.runs.progress import Meter
from firsthand.runs.run import SPENDING
from firsthand.runs.store import Store


class Spent(Halt):
    """The budget does not cover another request."""


async def within(
    budget: Budget, store: Store, trial: Trial, request: Request, send: Send, least: int
) -> Reply:
    """`send` the request if the budget covers it. Near its end, with less room, but never under `least`."""
    given, short_of = request, None
    while reason := await budget.reserve(trial, given.settings):
        if given.settings.room <= least:
            raise Spent(reason)
        less = replace(given.settings, max_tokens=max(least, given.settings.room * 3 // 4))
        given, short_of = replace(given, settings=less), reason
    reply = None
    try:
        reply = await send(given)
    finally:
        budget.settle(trial, reply)
    if short_of and reply.is_cut:
        # The budget cut it off, so it is not kept as the model's reply.
        store.add_spending(use_of(trial, reply))
        raise Spent(short_of)
    return reply


def count_stored(store: Store, budget: Budget) -> None:
    if not budget.tally.is_limited:
        return
    run = store.run
    for trial, reply in run.replies.items():
        budget.count(use_of(run.trials[trial], reply))
    for record in filter(None, store.records(SPENDING)):
        # A damaged line spoils no result, so it is no reason to refuse the run.
        with suppress(TypeError):
            budget.count(Use(**record))


@dataclass(frozen=True, slots=True)
class Charge:
    """The run that a judge is working for."""

    store: Store
    budget: Budget
    # Sees each of the judge's replies, with the judge's name and address. It may raise Halt.
    check: Callable[[str, str, Reply], None]
    meter: Meter


class Account:
    """Paces and charges a judge's requests. The judge is opened, to check it, before there is any run."""

    def __init__(self, options: Options, audited: Mapping[str, Provider] | None = None) -> None:
        self.options = options
        self.charge: Charge | None = None
        self.judges: dict[str, Provider] = {}
        self._audited = audited or {}
        # By model, for the audited ones and for the judge's.
        self.turns = {model: self._new_turn() for model in self._audited}
        self.judge_turns: dict[str, Turn | None] = {}
        self.numbers = count()

    def open(self, model: str, server: Server) -> Caller:
        return self.caller(model, server.open(model, self.options.timeout))

    def caller(self, model: str, provider: Provider) -> Caller:
        """A judge shares the pace of a model on its key: its own namesake's, or else the first one's."""
        others = [(name, self._audited[name], turn) for name, turn in self.turns.items()]
        others += [(name, self.judges[name], turn) for name, turn in self.judge_turns.items()]
        shared = (
            turn
            for name, other, turn in sorted(others, key=lambda each: each[0] != model)
            if _key_of(name, other) == _key_of(model, provider)
        )
        self.judges[model], self.judge_turns[model] = provider, next(shared, self._new_turn())
        return _ChargedCaller(model, provider, self)

    def _new_turn(self) -> Turn | None:
        return Pacer(self.options.per_minute).turn if self.options.per_minute else None


def _key_of(model: str, provider: Provider) -> str:
    """A server that takes no key counts as one."""
    return provider.api_key or provider.endpoint or model


class _ChargedCaller(Caller):
    def __init__(self, model: str, provider: Provider, account: Account) -> None:
        self._model, self._account, options = model, account, account.options
        super().__init__(
            provider,
            retries=options.retries,
            concurrency=options.concurrency,
            turn=self._take_turn,
            on_retry=self._count_retry,
        )

    async def ask(self, request: Request) -> Reply:
        if (charge := self._account.charge) is None:
            return await super().ask(request)

        async def pay_and_send(request: Request) -> Reply:
            trial = Trial(f"judge-{next(self._account.numbers)}", self._model, Prompt(request.messages))
            least = request.settings.usual_tokens
            reply = await within(charge.budget, charge.store, trial, request, self.ask_as_it_is, least)
            if reply.outcome != "error" or reply.input_tokens or reply.cost:
                charge.store.add_spending(use_of(trial, reply))
            charge.check(self._model, self.provider.endpoint, reply)
            return reply

        return await self.provider.answer(request, pay_and_send, bounded=charge.budget.tally.is_limited)

    async def _take_turn(self) -> None:
        if turn := self._account.judge_turns[self._model]:
            await turn()

    def _count_retry(self) -> None:
        if self._account.charge:
            self._account.charge.meter.retry()
