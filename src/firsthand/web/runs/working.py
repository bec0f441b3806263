"""Asking or judging one chunk, with the library's own runner and judging."""

import asyncio
import time

from django.db import DatabaseError, InterfaceError, close_old_connections

from firsthand.errors import BadInput
from firsthand.providers import Provider
from firsthand.records import Settings, Trial
from firsthand.runs.asking import Pace, ask, together
from firsthand.runs.budget import Budget
from firsthand.runs.judging import judge_unjudged, judge_use, rubrics_for
from firsthand.runs.progress import Progress
from firsthand.runs.runner import note_provider, unanswered
from firsthand.web.runs import chunks, storage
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


class _Gated(Budget):
    """Once it is closed, nothing more is sent."""

    is_closed = False

    async def reserve(self, trial: Trial, settings: Settings | None = None) -> str | None:
        reason = None if self.is_closed else await super().reserve(trial, settings)
        await self.hold_if_closed()
        return reason

    async def hold_if_closed(self) -> None:
        if self.is_closed:
            await asyncio.Future()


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
        self._budget = _Gated(opened.manifest.settings, opened.prices, self._tally)
        self.stops: dict[str, str] = {}

    def work(self) -> None:
        """Raises Interrupted if this process is ending."""
        self._bridge.run(self._supervise())

    async def _supervise(self) -> None:
        work = asyncio.create_task(self._ask() if self._run.stage == Run.Stage.ASKING else self._judge())
        try:
            await self._watch(work)
        finally:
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
            is_wanted = not performing.stopping.is_set()
            if is_wanted and time.monotonic() - saved_at >= _SAVE_SECONDS:
                saved_at = time.monotonic()
                try:
                    is_wanted = await self._save() and await self._bridge.query(self._is_wanted)
                except (DatabaseError, InterfaceError):
                    # Replies wait in memory while the database restarts.
                    await self._bridge.query(close_old_connections)
            if not is_wanted:
                self._budget.is_closed = True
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

    def _is_wanted(self) -> bool:
        return Run.objects.filter(pk=self._run.pk, round=self._run.round, state=Run.State.RUNNING).exists()

    async def _ask(self) -> None:
        models = [model for model in self._run.models if model not in self._details.stops]
        due = {model: trials for model in models if (trials := unanswered(self._store.run, model))}
        await self._opened.keep_only(list(due))
        await together(self._ask_model(model, trials) for model, trials in due.items())

    async def _ask_model(self, model: str, trials: list[Trial]) -> None:
        options, provider = self._opened.options, self._opened.provider(model)
        await provider.prepare()
        await self._bridge.query(lambda: self._note(model, provider))
        shared = await self._bridge.query(
            lambda: SharedPace(self._run, model, provider.endpoint, options.per_minute, self._bridge)
        )

        async def turn() -> None:
            await shared.turn()
            await self._budget.hold_if_closed()

        pace = Pace(options.concurrency, options.retries, turn=turn if shared.is_limited else None)
        if stopped := await ask(self._store, provider, trials, pace, self._budget, Progress()):
            self.stops[model] = stopped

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

    async def _judge(self) -> None:
        opened, use = self._opened, self._details.judge
        if JUDGE in self._details.stops or use is None:
            return
        judge = opened.judge()
        rubrics = rubrics_for(judge, opened.manifest.pack, self._details.rubrics) if judge else {}
        if judge is None or judge_use(use.asked, judge, rubrics) != use:
            raise BadInput(
                f"One process lacks the judge {use.name}, or has another version of it. "
                "Install the same Firsthand, with the same extras, for every worker."
            )
        opened.account.charge_to(self._store, self._budget)
        if stopped := await judge_unjudged(self._store, use, judge, rubrics, Progress()):
            self.stops[JUDGE] = stopped
