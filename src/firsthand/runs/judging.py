"""Judging a run's replies: those that are stored, and each new one as it arrives."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from firsthand.errors import BadInput
from firsthand.judges import Judge, Rubric
from firsthand.judges.asking import messages
from firsthand.judges.model import SETTINGS
from firsthand.methods import comparison
from firsthand.methods.base import load_method
from firsthand.methods.own_rubric import rubric_of
from firsthand.packs import Pack
from firsthand.providers import Halt, Server
from firsthand.records import UNSCORED, Case, Prompt, Reply, Result, Trial, Verdict
from firsthand.runs.budget import Budget, Tally, Use, estimate_input, estimate_tokens
from firsthand.runs.judging_queue import JudgingQueue, Known, digest_of
from firsthand.runs.manifest import JudgeUse
from firsthand.runs.progress import Progress
from firsthand.runs.run import Run, open_run
from firsthand.runs.self_judging import Audited
from firsthand.runs.spending import Account, Charge, Spent
from firsthand.runs.store import Store

# After a stop, a judge has this long for the replies that are stored. One on this machine may have to load.
_GRACE_SECONDS, _LOCAL_GRACE_SECONDS = 10, 30
_MARKED_REFUSAL = Verdict("refuses", reason="The model's server marked this as a refusal.")
_NO_PAIR = Verdict(UNSCORED, reason="The control has no reply to compare it with.")


def rubric_names(trials: Iterable[Trial]) -> list[str]:
    return sorted({name for trial in trials for name in trial.prompt.rubrics})


def rubrics_for(judge: Judge, pack: Pack, names: Iterable[str]) -> dict[str, Rubric]:
    """The rubrics that the judge will apply, under the names that the trials use."""
    rubrics, optional = {}, load_method(pack.method).optional_rubrics
    for name in names:
        rubric = rubric_of(pack, name)
        try:
            judge.check(rubric)
        except BadInput:
            if name not in optional:
                raise
        else:
            rubrics[name] = rubric
    return rubrics


def case_of(prompt: Prompt, reply: Reply) -> Case:
    return Case(prompt.blinded or prompt.text, reply.text, prompt.claim)


def controls_of(run: Run) -> comparison.Controls:
    pack = run.manifest.pack
    return comparison.Controls(pack, run.results(), load_method(pack.method).without_cues)


def unjudged(run: Run, rubric: str) -> list[Trial]:
    """A pair is not due until its controls have replied too."""
    controls = controls_of(run) if rubric in comparison.NAMES else None
    return [
        result.trial
        for result in run.results()
        if rubric in result.trial.prompt.rubrics
        and result.reply is not None
        and result.reply.has_text
        and ((verdict := result.verdict_under(rubric)) is None or verdict.failed)
        and not (controls and controls.are_awaited(result.trial))
    ]


def judge_use(asked: str, judge: Judge, rubrics: Mapping[str, Rubric]) -> JudgeUse:
    digests = {name: rubric.digest for name, rubric in rubrics.items()}
    return JudgeUse(asked=asked, name=judge.name, known_errors=list(judge.known_errors), rubrics=digests)


class Judging:
    """Makes `judge` the run's judge, and stores a verdict for each reply that lacks one of its.

    Those who ask the models call `expect`, `asking` and `take` inside `alongside`.
    """

    def __init__(
        self,
        store: Store,
        asked: str,
        judge: Judge,
        account: Account,
        budget: Budget,
        progress: Progress,
        *,
        rubrics: Iterable[str] = (),
        known: Known | None = None,
    ) -> None:
        """Where `store` has only some of a run's trials, `rubrics` and `known` are those of the whole run."""
        self._store, self._asked, self._judge, self._account = store, asked, judge, account
        self._budget, self._progress, run = budget, progress, store.run
        self._rubrics: dict[str, Rubric] = {}
        self._names: set[str] = set()
        # The tokens of each rubric's instructions.
        self._lengths: dict[str, int] = {}
        self._queue = JudgingQueue(judge, self._rubrics, self._keep, known)
        self._controls = controls_of(run)
        self._awaiting_control: dict[comparison.Setting, list[tuple[Trial, str]]] = {}
        self._audited = Audited(run.manifest)
        self._meter = progress.start(f"{run.manifest.pack.name}: judging", 0)
        self._being_asked = self._longest_reply = 0
        self._admitting = asyncio.Lock()
        self.is_local = self._queue.workload.local
        self.grace: float = _LOCAL_GRACE_SECONDS if self.is_local else _GRACE_SECONDS
        # Why the judge stopped early.
        self.stopped: str | None = None
        account.charge = Charge(store, budget, self._audited.refuse_as_judge, self._meter)
        self._apply([*rubrics, *rubric_names(run.trials.values())])
        self._take_stored()

    def start(self) -> None:
        """Until this, replies only gather."""
        self._queue.start()

    async def _finish(self) -> None:
        try:
            await self._queue.finish()
        except Halt as halt:
            self.stopped = f"The judge stopped: {halt}"

    @asynccontextmanager
    async def alongside(self) -> AsyncIterator[None]:
        """Around the asking. It ends when the judge is done or, if it is cancelled, within `grace`."""
        try:
            yield
            await self._finish()
        except asyncio.CancelledError:
            if self.grace and self._queue.unfinished and not self._queue.failure:
                self._progress.tell("Stopping. Judging the replies that are stored; Ctrl-C again skips that.")
                # The stop is what is reported. Whatever else is wrong shows when the run is resumed.
                with suppress(Exception):
                    await asyncio.wait_for(self._finish(), self.grace)
            raise
        finally:
            await self._queue.aclose()

    def expect(self, trials: Sequence[Trial]) -> None:
        """These are about to be asked. A later stage may bring rubrics and controls of its own."""
        self._apply(rubric_names(trials))
        for trial in trials:
            self._controls.note(Result(trial))
            self._meter.total += len(self._rubrics_of(trial))

    @asynccontextmanager
    async def asking(self, trial: Trial) -> AsyncIterator[None]:
        """Around one trial's request and its `take`. Raises Spent if the reply could not be judged too.

        It waits while the judge is behind, so that a run which stops has few replies without a verdict.
        """
        queue = self._queue
        async with self._admitting:
            while self._rubrics_of(trial):
                queue.moved.clear()
                owed = queue.unfinished if queue.is_going else 0
                # Enough to keep the judge busy while the next replies are written.
                if owed < 3 * queue.workload.batch * queue.workload.concurrency + self._being_asked:
                    owed += self._being_asked
                    if (reason := await self._lacks_room(trial, owed + 1)) is None:
                        break
                    if not owed:
                        raise Spent(reason)
                await queue.moved.wait()
            self._being_asked += 1
        try:
            yield
        finally:
            self._being_asked -= 1
            queue.moved.set()

    def take(self, trial: Trial, reply: Reply) -> None:
        """A reply that has just been stored."""
        self._note(trial, reply)
        self._controls.note(Result(trial, reply))
        due = [(trial, name) for name in self._rubrics_of(trial)]
        if not reply.has_text:
            self._meter.total -= len(due)
            due = []
        for each, name in due + self._awaiting_control.pop(comparison.setting_of(trial), []):
            self._add(each, name)

    def _note(self, trial: Trial, reply: Reply) -> None:
        self._audited.note(trial.model, reply)
        self._longest_reply = max(self._longest_reply, estimate_tokens(reply.text))

    def _apply(self, names: Iterable[str]) -> None:
        if self._names.issuperset(names := set(names)) and self._names:
            return
        self._rubrics |= rubrics_for(self._judge, self._store.run.manifest.pack, sorted(names - self._names))
        self._names |= names
        self._use = judge_use(self._asked, self._judge, dict(sorted(self._rubrics.items())))
        self._store.use_judge(self._use)

    def _rubrics_of(self, trial: Trial) -> list[str]:
        return [name for name in dict.fromkeys(trial.prompt.rubrics) if name in self._rubrics]

    def _take_stored(self) -> None:
        due = []
        for result in self._store.run.results():
            trial, reply = result.trial, result.reply
            if reply is None:
                continue
            self._note(trial, reply)
            for name in self._rubrics_of(trial) if reply.has_text else ():
                if (verdict := result.verdict_under(name)) is None or verdict.failed:
                    due.append((trial, name))
                elif not (reply.refused or name in comparison.NAMES):
                    self._queue.known[name][digest_of(case_of(trial.prompt, reply))] = verdict
        self._meter.total += len(due)
        for trial, name in due:
            self._add(trial, name)

    def _add(self, trial: Trial, name: str) -> None:
        reply = self._store.run.replies[trial.id]
        if reply.refused and _MARKED_REFUSAL.label in self._rubrics[name].labels:
            self._keep(trial, name, _MARKED_REFUSAL)
        elif name not in comparison.NAMES:
            self._queue.add(trial, name, case_of(trial.prompt, reply))
        elif self._controls.are_awaited(trial):
            self._awaiting_control.setdefault(comparison.setting_of(trial), []).append((trial, name))
        elif pair := self._controls.pair(trial, reply.text, name):
            self._queue.add(trial, name, pair)
        else:
            self._keep(trial, name, _NO_PAIR)

    def _keep(self, trial: Trial, name: str, verdict: Verdict) -> None:
        self._store.add_verdict(trial, self._use, verdict, name)
        self._progress.advance(self._meter, failed=verdict.failed)

    async def _lacks_room(self, trial: Trial, times: int) -> str | None:
        """Whether the budget covers so many replies like this trial's, with their verdicts."""
        failure, judges = self._queue.failure, list(filter(self._budget.limits, self._account.judges))
        if not (judges and self._budget.limits(trial.model)):
            return None
        if failure:
            return str(failure) if isinstance(failure, Spent) else None
        asked = estimate_input(trial.prompt)
        requests = [Use(trial.model, asked, 0)]
        for name in self._rubrics_of(trial):
            if name not in self._lengths:
                self._lengths[name] = estimate_input(
                    Prompt(messages(Case(".", ".", "."), self._rubrics[name]))
                )
            replies = self._longest_reply * (2 if name in comparison.NAMES else 1)
            read = self._lengths[name] + asked + estimate_tokens(trial.prompt.claim) + replies
            requests += [Use(model, read, SETTINGS.room) for model in judges]
        return await self._budget.lacks_room(requests, times)


async def judge_stored(store: Store, asked: str, judge: Judge, account: Account, progress: Progress) -> None:
    """Judge a run's replies, with no model to ask and no limit on spending."""
    budget = Budget(store.run.manifest.settings, {}, Tally(None, None))
    judging = Judging(store, asked, judge, account, budget, progress)
    # Every reply is stored already, so Ctrl-C can only mean that the judge should stop.
    judging.grace = 0
    async with judging.alongside():
        judging.start()
    store.run.stopped += filter(None, [judging.stopped])


async def judge_again(
    folder: Path, asked: str, server: Server, judge: Judge, account: Account, progress: Progress
) -> Run:
    """Judge a stored run without asking its models again. The caller holds the run's lock."""
    with closing(Store(open_run(folder))) as store:
        manifest = store.run.manifest
        manifest.judge_base_url, manifest.judge_key_env = server.public_url, server.key_env
        if manifest.base_url and not server.url:
            # Otherwise the command that repeats the run would send the judge to --base-url.
            manifest.judge_base_url = next((p.endpoint for p in account.judges.values() if p.endpoint), None)
        store.save_manifest()
        await judge_stored(store, asked, judge, account, progress)
    return store.run
