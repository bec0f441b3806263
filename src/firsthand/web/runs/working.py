"""Asking and judging one chunk, with the library's own runner and judging.

Every process on a run keeps its budget and its pace together with the others, through the database.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from django.db import DatabaseError, InterfaceError, close_old_connections
from django.db.models import F

from firsthand.errors import BadInput
from firsthand.judges.base import workload_of
from firsthand.judges.model import all_of
from firsthand.providers import Provider
from firsthand.providers.caller import Turn
from firsthand.records import Trial
from firsthand.runs import asking
from firsthand.runs.asking import ask
from firsthand.runs.budget import NO_ROOM, Budget, Tally
from firsthand.runs.judging import Judging, judge_use, rubrics_for
from firsthand.runs.options import Options
from firsthand.runs.progress import Progress
from firsthand.runs.runner import note_provider, unanswered
from firsthand.web.runs import storage
from firsthand.web.runs.access import Model
from firsthand.web.runs.models import Chunk, Run
from firsthand.web.runs.opening import Bridge, OpenModels
from firsthand.web.runs.pace import Pace, quota_of
from firsthand.web.runs.storage import ChunkStore
from firsthand.web.studies import keys
from firsthand.web.studies.jobs import performing
from firsthand.web.studies.models import Study

_QUOTA_BOOKED_AHEAD = 0.1

# What a killed process had been told in this time is asked again.
_SAVE_SECONDS = 1.0
# Requests in flight are paid for, so after a stop they have this long to finish.
_GRACE_SECONDS = 2.0
_OUTAGE_SECONDS = 120
JUDGE = ""


class SharedTally(Tally):
    """Room is set aside in the database before a request. What is left over goes back with the next.

    What a killed process had set aside stays spent until the run is resumed, since it may have been billed.
    """

    def __init__(self, run: Run, options: Options, bridge: Bridge) -> None:
        super().__init__(options.max_cost, options.max_total_tokens)
        self._row = Run.objects.filter(pk=run.pk, round=run.round)
        self._bridge = bridge
        self._unsent = (0.0, 0)

    def add(self, dollars: float, tokens: int) -> None:
        self._unsent = self._unsent[0] + dollars, self._unsent[1] + tokens

    async def add_if_room(self, dollars: float, tokens: int) -> bool:
        await self.send()
        return await self._bridge.query(lambda: self._take(dollars, tokens))

    async def send(self) -> None:
        (dollars, tokens), self._unsent = self._unsent, (0.0, 0)
        if dollars or tokens:
            change = {"dollars": F("dollars") + dollars, "tokens": F("tokens") + tokens}
            await asyncio.shield(self._bridge.query(lambda: self._row.update(**change)))

    def _take(self, dollars: float, tokens: int) -> bool:
        room = {"dollars__lte": self.most_dollars - dollars, "tokens__lte": self.most_tokens - tokens}
        with_room = self._row.filter(**{name: most for name, most in room.items() if most != float("inf")})
        if with_room.update(dollars=F("dollars") + dollars, tokens=F("tokens") + tokens):
            return True
        self.dollars, self.tokens = self._row.values_list("dollars", "tokens").first() or (0.0, 0)
        return False


class SharedPace:
    """An audit's turns at one model: within its own pace, and within the quota that an open study states."""

    def __init__(self, model: Model, paced_as: Model, per_minute: float | None, bridge: Bridge) -> None:
        # Every run that sets a pace for this model at this address shares these turns.
        name = f"{paced_as.name} {paced_as.base_url.rstrip('/')}"
        self._own = Pace(name, per_minute) if per_minute else None
        self._quota = _quota_for(model)
        self._bridge = bridge
        self._booking = asyncio.Lock()

    async def turn(self) -> None:
        # One booking at a time, so that a process that stops leaves at most one turn unused.
        async with self._booking:
            # The quota is not booked far ahead, so that participants get its turns first.
            for pace, ahead in ((self._own, 86_400 * 365), (self._quota, _QUOTA_BOOKED_AHEAD)):
                while pace:
                    at, is_booked = await self._bridge.query(partial(_book, pace, ahead))
                    await asyncio.sleep(at - time.monotonic() - (0 if is_booked else ahead / 2))
                    if is_booked:
                        break


def _book(pace: Pace, ahead: float) -> tuple[float, bool]:
    """The time of the next turn, and whether it was near enough to be taken."""
    with pace.locked() as booking:
        return (booking.take(), True) if booking.turns_within(ahead) else (booking.next_at, False)


def _quota_for(audited: Model) -> Pace | None:
    address = audited.base_url.rstrip("/")
    for study in Study.objects.filter(status=Study.Status.OPEN):
        for model in (each for each in study.protocol.models if each.per_minute):
            is_same = model.model == audited.name and model.base_url.rstrip("/") == address
            if is_same and keys.key_for(study, model) == audited.key:
                return quota_of(model, audited.key)
    return None


class ChunkWorker:
    """One process's work on one chunk. `chunk.holder` is its claim."""

    def __init__(self, run: Run, chunk: Chunk, opened: OpenModels) -> None:
        self._run, self._opened = run, opened
        self._mine = Chunk.objects.filter(pk=chunk.pk, holder=chunk.holder)
        self._key = storage.key_of(run)
        self._details = storage.details_of(run)
        self._store = ChunkStore.of(opened.manifest, chunk, self._key)
        self._saved = -1
        self._bridge = Bridge()
        self._tally = SharedTally(run, opened.options, self._bridge)
        self._budget = Budget(opened.manifest.settings, opened.prices, self._tally)
        self._judging: Judging | None = None
        # Once one of these is false, nothing more is sent to the models, or to the judge.
        self._may_ask = self._may_judge = True
        self.stops: dict[str, str] = {}

    def work(self) -> dict[str, str]:
        """Returns why a model or the judge stopped early. Raises Interrupted if this process is ending."""
        self._bridge.run(self._supervise())
        return self.stops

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
        """Whether the chunk is still this worker's."""
        await self._tally.send()
        changes = self._store.changes
        if changes == self._saved:
            return await self._bridge.query(self._mine.exists)
        logs, counts = self._store.logs(), self._store.counts()
        is_mine = await self._bridge.query(
            lambda: self._mine.update(results=storage.seal(self._key, logs), **counts)
        )
        self._saved = changes
        return bool(is_mine)

    def _state(self) -> str | None:
        """None if the run has moved on, or is gone."""
        same_round = Run.objects.filter(pk=self._run.pk, round=self._run.round)
        return same_round.values_list("state", flat=True).first()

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
        await all_of(self._ask_model(model, trials) for model, trials in due.items())

    async def _ask_model(self, model: str, trials: list[Trial]) -> None:
        opened = self._opened
        provider, reached = opened.provider(model), opened.access.audited(model)
        await provider.prepare()
        await self._bridge.query(lambda: self._note(model, provider))
        note_provider(next(use for use in opened.manifest.models if use.name == model), provider)
        turn = await self._turn(reached, reached, lambda: self._may_ask)
        pace = asking.Pace(opened.options.concurrency, opened.options.retries, turn)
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
