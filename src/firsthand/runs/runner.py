"""Carrying out a plan: ask, store and judge."""

from collections.abc import Iterable
from contextlib import AsyncExitStack, nullcontext
from dataclasses import replace
from math import inf
from pathlib import Path

from firsthand.errors import BadInput
from firsthand.judges.model import all_of
from firsthand.methods.stages import Staging
from firsthand.providers import Provider
from firsthand.records import Reply, Settings, Trial
from firsthand.runs.asking import Pace, ask
from firsthand.runs.budget import Budget, Tally, use_of
from firsthand.runs.judging import Judging
from firsthand.runs.manifest import ModelUse
from firsthand.runs.plan import Connections, Plan, can_answer
from firsthand.runs.progress import Progress
from firsthand.runs.run import RATINGS, Run
from firsthand.runs.spending import count_stored
from firsthand.runs.store import Store, resumable
from firsthand.runs.trials import make_trials, under_system


def unanswered(run: Run, model: str) -> list[Trial]:
    """Only an error is asked again. Asking until a block or an empty reply went away would hide it."""
    return [r.trial for r in run.results(model) if r.reply is None or r.reply.outcome == "error"]


async def carry_out(plan: Plan, connections: Connections, folder: Path, progress: Progress) -> Run:
    """Start or resume the run in `folder`, whose lock the caller holds."""
    async with AsyncExitStack() as stack:
        for closable in (*connections.providers.values(), connections.judge):
            if closable is not None:
                stack.push_async_callback(closable.close)
        store = open_store(plan, connections, folder)
        stack.callback(store.close)
        options = plan.options
        budget = Budget(
            store.run.manifest.settings, plan.prices, Tally(options.max_cost, options.max_total_tokens)
        )
        count_stored(store, budget)
        judge, account = connections.judge, connections.account
        judging = Judging(store, options.judge, judge, account, budget, progress) if judge else None
        async with judging.alongside() if judging else nullcontext():
            await _Asker(plan, store, budget, progress, connections, judging).ask_all()
        if judging and judging.stopped:
            store.run.stopped.append(judging.stopped)
        return store.run


def open_store(plan: Plan, connections: Connections, folder: Path) -> Store:
    """The run in `folder`, with its trials written if it is new."""
    store = Store(resumable(folder, plan.manifest) or Run(folder, plan.manifest))
    if not store.run.trials:
        store.start(answerable(plan, connections))
    run, asked = store.run, plan.manifest
    make_due(store, starved(run, asked.settings))
    manifest = run.manifest
    manifest.settings = replace(manifest.settings, max_tokens=asked.settings.max_tokens)
    manifest.base_url, manifest.key_env = asked.base_url, asked.key_env
    if connections.judge is not None:
        manifest.judge_base_url, manifest.judge_key_env = asked.judge_base_url, asked.judge_key_env
    return store


def make_due(store: Store, cut_off: Iterable[Trial]) -> None:
    """As errors they stay due, wherever the run stops next. A folder's log keeps what they said."""
    for trial in cut_off:
        store.add_spending(use_of(trial, store.run.replies[trial.id]))
        store.add_reply(trial, Reply("error", error="It ran out of room under an earlier --max-tokens."))


def starved(run: Run, asked: Settings) -> list[Trial]:
    """The trials that ran out of room under the run's cap, if `asked` raises or lifts it."""
    cap = run.manifest.settings.max_tokens
    if asked.max_tokens == cap:
        return []
    # Text stays if people may have rated it, or if the cap was only the default of an earlier version.
    keeps_text = (run.path / RATINGS).exists() or (asked.max_tokens is None and cap == asked.usual_tokens)
    return [
        run.trials[trial]
        for trial, reply in run.replies.items()
        if reply.is_cut and not (keeps_text and reply.has_text)
        if (reply.room or 0) < (asked.max_tokens or inf)
    ]


def answerable(plan: Plan, connections: Connections) -> list[Trial]:
    return [trial for trial in plan.trials if can_answer(connections.providers[trial.model], trial)]


def later_trials(staging: Staging, run: Run, model: str) -> list[Trial]:
    """The trials of later stages that the run does not have yet."""
    manifest, results = run.manifest, list(run.results(model))
    pack, choices = manifest.pack, manifest.choices
    trials = [
        trial
        for prompts, repeats in (
            (staging.method.follow_up(pack, results), 1),
            (staging.next_stage(results), manifest.repeats),
        )
        for trial in make_trials(under_system(prompts, choices.system), [model], manifest.settings, repeats)
    ]
    return [trial for trial in trials if trial.id not in run.trials]


def note_provider(use: ModelUse, provider: Provider) -> None:
    use.fingerprint = provider.fingerprint
    if provider.endpoint not in use.endpoints:
        use.endpoints.append(provider.endpoint)


def note_replies(use: ModelUse, run: Run) -> None:
    replies = [r.reply for r in run.results(use.name) if r.reply and r.reply.outcome != "error"]
    use.served_as = sorted({reply.served_model for reply in replies} - {""})
    use.settings_used = []
    for reply in replies:
        # Each trial has its own seed.
        used = {name: value for name, value in reply.settings_used.items() if name != "seed"}
        if used not in use.settings_used:
            use.settings_used.append(used)


class _Asker:
    def __init__(
        self,
        plan: Plan,
        store: Store,
        budget: Budget,
        progress: Progress,
        connections: Connections,
        judging: Judging | None,
    ) -> None:
        self._plan, self._store, self._run, self._progress = plan, store, store.run, progress
        self._budget, self._connections, self._judging = budget, connections, judging

    async def ask_all(self) -> None:
        models = [(use, self._connections.providers[use.name]) for use in self._run.manifest.models]
        judging = self._judging
        try:
            if judging and not judging.is_local:
                judging.start()
            # Local models go first, so that a mistyped name is found before a server is paid, and one at a
            # time and before a local judge, so that one has the memory and the cores.
            for use, provider in models:
                if provider.local:
                    async with provider:
                        await self._ask_model(use, provider)
            if judging:
                judging.start()
            await all_of(self._ask_model(use, provider) for use, provider in models if not provider.local)
        finally:
            for use, _ in models:
                note_replies(use, self._run)
            self._store.save_manifest()

    async def _ask_model(self, use: ModelUse, provider: Provider) -> None:
        options = self._plan.options
        pace = Pace(options.concurrency, options.retries, self._connections.account.turns[use.name])
        trials = unanswered(self._run, use.name) + self._follow_up(use.name)
        if trials:
            await self._prepare(use, provider)
        while trials:
            stopped = await ask(
                self._store, provider, trials, pace, self._budget, self._progress, self._judging
            )
            if stopped:
                self._run.stopped.append(stopped)
                break
            trials = self._follow_up(use.name)

    async def _prepare(self, use: ModelUse, provider: Provider) -> None:
        await provider.prepare()
        answered = any(r.reply and r.reply.outcome != "error" for r in self._run.results(use.name))
        if answered and provider.fingerprint != use.fingerprint:
            raise BadInput(
                f"{self._run.path} holds a different run: the weights or the template of {use.name} "
                "have changed since it began. Use another --out."
            )
        note_provider(use, provider)
        self._store.save_manifest()

    def _follow_up(self, model: str) -> list[Trial]:
        new = later_trials(self._plan.staging, self._run, model)
        for trial in new:
            self._store.add_trial(trial)
        return new
