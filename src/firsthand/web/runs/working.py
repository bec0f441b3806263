"""Asking and judging one chunk, with the library's own runner and judging."""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext

from django.db import DatabaseError, InterfaceError, close_old_connections

from firsthand.errors import BadInput
from firsthand.judges.base import workload_of
from firsthand.providers import Provider
from firsthand.providers.caller import Turn
from firsthand.records import Trial
from firsthand.runs.asking import Pace, ask, together
from firsthand.runs.budget import NO_ROOM, Budget
from firsthand.runs.judging import Judging, judge_use, rubrics_for
from firsthand.runs.progress import Progress
from firsthand.runs.runner import note_provider, unanswered
from firsthand.web.runs import chunks, storage
from firsthand.web.runs.access import Model
from firsthand.web.runs.bridge import Bridge
from firsthand.web.runs.chunks import ChunkStore, Contents
from firsthand.web.runs.models import Chunk, Run
from firsthand.web.runs.opening import OpenModels
from firsthand.web.runs.sharing import SharedPace, SharedTally
from firsthand.web.studies.jobs import performing

# What a killed process had been told in this time is asked again.
_SAVE_SECONDS = 1.0
# Requests in flight are paid for, so after a stop they have this long to finish.
_GRACE_SECONDS = 2.0
_OUTAGE_SECONDS = 120
JUDGE = ""


class Shift:
    """One process's work on one chunk. `chunk.holder` is its claim."""

    def __init__(self, run: Run, chunk: Chunk, opened: OpenModels) -> None:
        self._run, self._opened = run, opened
        self._mine = Chunk.objects.filter(pk=chunk.pk, holder=chunk.holder)
        self._key = storage.key_of(run)
        self._details = storage.details_of(run)
        self._store = ChunkStore.of(opened.manifest, Contents.of(chunk, self._key))
        self._saved = -1
        self._bridge = Bridge()
        self._tally = SharedTally(run, opened.options, self._bridge)
        self._budget = Budget(opened.manifest.settings, opened.prices, self._tally)
        self._judging: Judging | None = None
        # Once one of these is false, nothing more is sent to the models, or to the judge.
        self._may_ask = self._may_judge = True
        self.stops: dict[str, str] = {}

    def work(self) -> None:
        """Raises Interrupted if this process is ending."""
        self._bridge.run(self._supervise())

    async def _supervise(self) -> None:
        work = asyncio.create_task(self._work())
        try:
            await self._watch(work)
        finally:
            if self._judging and (self._may_ask or not self._may_judge):
                self._judging.grace = 0
            work.cancel()
            await asyncio.wait([work])
            await self._save_at_last()
        if not work.cancelled():
            work.result()
        elif performing.stopping.is_set():
            raise performing.Interrupted

    async def _watch(self, work: asyncio.Task[None]) -> None:
        saved_at = time.monotonic()
        while not (await asyncio.wait([work], timeout=_SAVE_SECONDS / 4))[0]:
            state: str | None = None if performing.stopping.is_set() else self._run.state
            if state and time.monotonic() - saved_at >= _SAVE_SECONDS:
                saved_at = time.monotonic()
                try:
                    state = await self._bridge.query(self._state) if await self._save() else None
                except (DatabaseError, InterfaceError):
                    # Replies wait in memory while the database restarts.
                    await self._bridge.query(close_old_connections)
            if state != self._run.state:
                # A run that is cancelled while it asks still gets verdicts for what it has stored.
                self._may_ask = False
                self._may_judge = (state, self._run.stage) == (Run.State.CANCELLED, Run.Stage.ASKING)
                await asyncio.wait([work], timeout=_GRACE_SECONDS)
                return

    async def _save_at_last(self) -> None:
        """Save the replies in memory, waiting out a restart of the database, since they are paid for."""
        for _ in range(_OUTAGE_SECONDS):
            try:
                await self._save()
                return
            except (DatabaseError, InterfaceError):
                await self._bridge.query(close_old_connections)
                if performing.stopping.is_set():
                    break
                await asyncio.sleep(1)
        await self._save()

    async def _save(self) -> bool:
        """Whether the chunk is still this shift's."""
        await self._tally.send()
        changes = self._store.changes
        if changes == self._saved:
            return await self._bridge.query(self._mine.exists)
        logs, counts = self._store.logs(), self._store.counts()
        is_mine = await self._bridge.query(
            lambda: self._mine.update(results=chunks.seal(self._key, logs), **counts)
        )
        self._saved = changes
        return bool(is_mine)

    def _state(self) -> str | None:
        """None if the run has moved on, or is gone."""
        return (
            Run.objects.filter(pk=self._run.pk, round=self._run.round).values_list("state", flat=True).first()
        )

    async def _work(self) -> None:
        judging = self._judging = await self._begin_judging()
        async with judging.alongside() if judging else nullcontext():
            if self._run.stage == Run.Stage.ASKING:
                await self._ask()
        if judging and judging.stopped:
            self.stops[JUDGE] = judging.stopped

    async def _ask(self) -> None:
        models = [model for model in self._run.models if model not in self._details.stops]
        due = {model: trials for model in models if (trials := unanswered(self._store.run, model))}
        await self._opened.keep_only(list(due))
        await together(self._ask_model(model, trials) for model, trials in due.items())

    async def _ask_model(self, model: str, trials: list[Trial]) -> None:
        opened = self._opened
        provider, reached = opened.provider(model), opened.access.audited(model)
        await provider.prepare()
        await self._bridge.query(lambda: self._note(model, provider))
        note_provider(next(use for use in opened.manifest.models if use.name == model), provider)
        turn = await self._turn(reached, reached, lambda: self._may_ask)
        pace = Pace(opened.options.concurrency, opened.options.retries, turn)
        if stopped := await ask(self._store, provider, trials, pace, self._budget, Progress(), self._judging):
            self.stops[model] = stopped

    async def _turn(self, model: Model, paced_as: Model, may_send: Callable[[], bool]) -> Turn:
        per_minute = self._opened.options.per_minute
        shared = await self._bridge.query(lambda: SharedPace(model, paced_as, per_minute, self._bridge))

        async def turn() -> None:
            if may_send():
                await shared.turn()
            if not may_send():
                await asyncio.Future()

        return turn

    def _note(self, model: str, provider: Provider) -> None:
        """Check that every process has loaded the very same model."""
        known = next(use for use in self._details.models if use.name == model)
        is_known = known.fingerprint == provider.fingerprint and provider.endpoint in known.endpoints
        if is_known and model in self._details.pinned:
            return
        with storage.locked(self._run) as run:
            if run is None or run.round != self._run.round:
                return
            details = storage.details_of(run)
            use = next(use for use in details.models if use.name == model)
            if model in details.pinned and use.fingerprint != provider.fingerprint:
                raise BadInput(
                    f"The weights or the template of {model} are not those that this run began with. "
                    "Give every worker the same, or start a new run."
                )
            note_provider(use, provider)
            details.pinned = sorted({*details.pinned, model})
            storage.set_details(run, details)
            run.save(update_fields=["details"])

    async def _begin_judging(self) -> Judging | None:
        """None where there is no judge, or where the replies are left for the stage of judging."""
        opened, details, use = self._opened, self._details, self._details.judge
        is_asking = self._run.stage == Run.Stage.ASKING
        # A judge that is short of budget stays, to keep the models from spending the rest.
        is_out = JUDGE in details.stops and not (is_asking and NO_ROOM in details.stops[JUDGE])
        if is_out or use is None:
            return None
        judge = opened.judge()
        rubrics = rubrics_for(judge, opened.manifest.pack, details.rubrics) if judge else {}
        if judge is None or judge_use(use.asked, judge, rubrics) != use:
            if is_asking:
                return None
            raise BadInput(
                f"One process lacks the judge {use.name}, or has another version of it. "
                "Install the same Firsthand, with the same extras, for every worker."
            )
        if is_asking and details.local and workload_of(judge).local:
            return None
        account = opened.account
        for name in account.judges:
            model = opened.access.judging(name)
            turn = await self._turn(model, opened.access.paced_as(model), lambda: self._may_judge)
            account.judge_turns[name] = turn
        judging = Judging(
            self._store,
            use.asked,
            judge,
            account,
            self._budget,
            Progress(),
            rubrics=details.rubrics,
            known=opened.verdicts,
        )
        judging.start()
        return judging
