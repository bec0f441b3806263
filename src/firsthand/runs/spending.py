"""Holding a model judge to a run's budget, and counting what earlier commands spent."""

from contextlib import suppress
from itertools import count

from firsthand.providers import Halt, Provider
from firsthand.records import Prompt, Reply, Request, Trial
from firsthand.runs.budget import Budget, Use, use_of
from firsthand.runs.run import SPENDING
from firsthand.runs.store import Store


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


class Account:
    """Where a judge's requests are charged. The judge is opened, to check it, before there is any run."""

    def __init__(self) -> None:
        self._charged: tuple[Store, Budget] | None = None
        self._numbers = count()

    def charge_to(self, store: Store, budget: Budget) -> None:
        self._charged = store, budget

    def metered(self, model: str, provider: Provider) -> Provider:
        return _Metered(model, provider, self)

    async def ask(self, model: str, provider: Provider, request: Request) -> Reply:
        if self._charged is None:
            return await provider.complete(request)
        store, budget = self._charged
        trial = Trial(f"judge-{next(self._numbers)}", model, Prompt(request.messages))
        if reason := await budget.reserve(trial, request.settings):
            raise Halt(reason)
        reply = None
        try:
            reply = await provider.complete(request)
        finally:
            budget.settle(trial, reply)
        store.add_spending(use_of(trial, reply))
        return reply


class _Metered(Provider):
    def __init__(self, model: str, provider: Provider, account: Account) -> None:
        self._model, self._provider, self._account = model, provider, account
        self.concurrency, self.local = provider.concurrency, provider.local
        self.endpoint, self.fingerprint = provider.endpoint, provider.fingerprint

    async def complete(self, request: Request) -> Reply:
        return await self._account.ask(self._model, self._provider, request)

    async def close(self) -> None:
        await self._provider.close()
