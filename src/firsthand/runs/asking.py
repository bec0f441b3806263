"""Asking one model its trials, a bounded number at a time."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from firsthand.judges.model import all_of
from firsthand.providers import Caller, Halt, Provider
from firsthand.providers.caller import Turn
from firsthand.records import Reply, Request, Trial
from firsthand.runs.budget import Budget, use_of
from firsthand.runs.judging import Judging
from firsthand.runs.progress import Progress
from firsthand.runs.spending import Spent, within
from firsthand.runs.store import Store

# Replies that were asked for before a model's need for room was known may be paid for twice. In a run of
# fewer rounds than this they would be a large share, so one request goes ahead, for at most these seconds.
_FEW_ROUNDS = 10
_HEAD_START = 5.0


@dataclass(frozen=True, slots=True)
class Pace:
    # `None` leaves it to each provider.
    concurrency: int | None = None
    retries: int = 5
    turn: Turn | None = None


async def ask(
    store: Store,
    provider: Provider,
    trials: Sequence[Trial],
    pace: Pace,
    budget: Budget,
    progress: Progress,
    judging: Judging | None,
) -> str | None:
    """Store a reply to each trial, and hand it to the judge. Returns the reason if it had to stop early."""
    settings = store.run.manifest.settings
    meter = progress.start(f"{store.run.manifest.pack.name}: asking {trials[0].model}", len(trials))
    caller = Caller(provider, retries=pace.retries, on_retry=meter.retry, turn=pace.turn)
    if judging:
        judging.expect(trials)
    waiting = iter(trials)
    stopped: str | None = None
    first_is_back = asyncio.Event()

    async def reply_to(trial: Trial) -> Reply:
        prompt, tries = trial.prompt, list[Reply]()

        async def send(request: Request) -> Reply:
            if stopped and not tries:
                raise Spent(stopped)
            if prompt.continuation is not None:
                return await caller.score(prompt.messages, prompt.continuation)
            return await caller.weigh(request, prompt.answers) or await caller.ask_as_it_is(request)

        async def pay_and_send(request: Request) -> Reply:
            tries.append(await within(budget, store, trial, request, send, settings.room))
            return tries[-1]

        own = settings
        if provider.local and settings.temperature:
            # Sampled replies can then be repeated, and still differ from one repeat to the next.
            own = replace(settings, seed=int(trial.id[:7], 16))
        reply = None
        try:
            request = Request(prompt.messages, own)
            reply = await provider.answer(request, pay_and_send, bounded=budget.tally.is_limited)
            return reply
        finally:
            for discarded in tries:
                if discarded is not reply and discarded.outcome != "error":
                    store.add_spending(use_of(trial, discarded))

    async def store_reply_to(trial: Trial) -> None:
        nonlocal stopped
        try:
            reply = await reply_to(trial)
        except Spent:
            raise
        except Halt as halt:
            stopped = stopped or str(halt)
            reply = Reply("error", error=str(halt))
        store.add_reply(trial, reply)
        progress.advance(meter, failed=reply.outcome == "error")
        if judging:
            judging.take(trial, reply)

    async def work(waits: bool) -> None:
        nonlocal stopped
        if waits:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEAD_START):
                    await first_is_back.wait()
        # After a stop, requests in flight are paid for, so they are left to finish.
        while not stopped and (trial := next(waiting, None)):
            try:
                async with judging.asking(trial) if judging else nullcontext():
                    await store_reply_to(trial)
            except Spent as spent:
                stopped = stopped or str(spent)
            finally:
                first_is_back.set()

    for trial_id, stored in store.run.replies.items():
        if store.run.trials[trial_id].model == trials[0].model:
            provider.room.learn(stored, settings.usual_tokens)
    width = min(len(trials), pace.concurrency or provider.concurrency)
    is_known = provider.finds_room or provider.room.is_known or settings.max_tokens is not None
    goes_ahead = not is_known and len(trials) < _FEW_ROUNDS * width
    await all_of(work(waits=goes_ahead and number > 0) for number in range(width))
    return stopped
