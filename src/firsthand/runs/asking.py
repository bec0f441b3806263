"""Asking one model its trials, a bounded number at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from firsthand.providers import Caller, Halt, Provider
from firsthand.records import Reply, Request, Trial
from firsthand.runs.budget import Budget
from firsthand.runs.progress import Progress
from firsthand.runs.store import Store


@dataclass(frozen=True, slots=True)
class Pace:
    # `None` leaves it to each provider.
    concurrency: int | None = None
    retries: int = 5
    per_minute: float | None = None
    # In place of `per_minute`, where other processes ask the same model.
    turn: Callable[[], Awaitable[None]] | None = None


async def together(jobs: Iterable[Coroutine[Any, Any, object]]) -> None:
    """Run jobs at once. The first to fail stops the rest, and its error is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                group.create_task(job)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__


async def ask(
    store: Store, provider: Provider, trials: Sequence[Trial], pace: Pace, budget: Budget, progress: Progress
) -> str | None:
    """Store a reply to each trial. Returns the reason if it had to stop early."""
    settings = store.run.manifest.settings
    meter = progress.start(f"{store.run.manifest.pack.name}: asking {trials[0].model}", len(trials))
    caller = Caller(
        provider, retries=pace.retries, per_minute=pace.per_minute, on_retry=meter.retry, turn=pace.turn
    )
    waiting = iter(trials)
    stopped: str | None = None

    async def reply_to(trial: Trial) -> Reply:
        prompt = trial.prompt
        if prompt.continuation is not None:
            return await caller.score(prompt.messages, prompt.continuation)
        if provider.local and settings.temperature:
            # Sampled replies can then be repeated, and still differ from one repeat to the next.
            return await caller.ask(Request(prompt.messages, replace(settings, seed=int(trial.id[:7], 16))))
        return await caller.ask(Request(prompt.messages, settings))

    async def work() -> None:
        nonlocal stopped
        # After a stop, requests in flight are paid for, so they are left to finish.
        while not stopped and (trial := next(waiting, None)):
            if reason := await budget.reserve(trial):
                stopped = stopped or reason
                return
            reply = None
            try:
                if stopped:
                    return
                reply = await reply_to(trial)
            except Halt as halt:
                stopped = stopped or str(halt)
                reply = Reply("error", error=str(halt))
            finally:
                budget.settle(trial, reply)
            store.add_reply(trial, reply)
            progress.advance(meter, failed=reply.outcome == "error")

    await together(work() for _ in range(min(len(trials), pace.concurrency or provider.concurrency)))
    return stopped
