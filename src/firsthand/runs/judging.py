"""Judging a run's stored replies."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from firsthand.errors import BadInput
from firsthand.judges import Judge, Rubric
from firsthand.methods import comparison
from firsthand.methods.base import load_method
from firsthand.methods.own_rubric import rubric_of
from firsthand.packs import Pack
from firsthand.providers import Halt, Server
from firsthand.records import UNSCORED, Case, Prompt, Reply, Trial, Verdict
from firsthand.runs.budget import Budget, Tally
from firsthand.runs.manifest import JudgeUse
from firsthand.runs.progress import Progress
from firsthand.runs.run import Run, open_run
from firsthand.runs.spending import Account
from firsthand.runs.store import Store

_BATCH = 32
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


async def judge_replies(store: Store, asked: str, judge: Judge, progress: Progress) -> None:
    """Make `judge` the run's judge, and store a verdict for each reply that lacks one of its."""
    run = store.run
    rubrics = rubrics_for(judge, run.manifest.pack, rubric_names(run.trials.values()))
    use = judge_use(asked, judge, rubrics)
    store.use_judge(use)
    if stopped := await judge_unjudged(store, use, judge, rubrics, progress):
        run.stopped.append(stopped)


def judge_use(asked: str, judge: Judge, rubrics: Mapping[str, Rubric]) -> JudgeUse:
    digests = {name: rubric.digest for name, rubric in rubrics.items()}
    return JudgeUse(asked=asked, name=judge.name, known_errors=list(judge.known_errors), rubrics=digests)


async def judge_unjudged(
    store: Store, use: JudgeUse, judge: Judge, rubrics: Mapping[str, Rubric], progress: Progress
) -> str | None:
    """Returns the reason if it had to stop early."""
    try:
        await _judge_all(store, use, judge, rubrics, progress)
        # A model judge returns what was paid for, and only at its next call says that it has halted.
        if left := next((rubric for name, rubric in rubrics.items() if unjudged(store.run, name)), None):
            await judge.judge([], left)
    except Halt as halt:
        return f"The judge stopped: {halt}"
    return None


async def _judge_all(
    store: Store, use: JudgeUse, judge: Judge, rubrics: Mapping[str, Rubric], progress: Progress
) -> None:
    replies, size = store.run.replies, getattr(judge, "batch", _BATCH)
    for name, rubric in rubrics.items():
        trials, pairs = [], {}
        controls = controls_of(store.run) if name in comparison.NAMES else None
        for trial in unjudged(store.run, name):
            if controls and (pair := controls.pair(trial, replies[trial.id].text, name)):
                pairs[trial.id] = pair
            if replies[trial.id].refused and _MARKED_REFUSAL.label in rubric.labels:
                store.add_verdict(trial, use, _MARKED_REFUSAL, name)
            elif controls and trial.id not in pairs:
                store.add_verdict(trial, use, _NO_PAIR, name)
            else:
                trials.append(trial)
        if not trials:
            continue
        meter = progress.start(f"{store.run.manifest.pack.name}: judging {rubric.name}", len(trials))
        for start in range(0, len(trials), size):
            batch = trials[start : start + size]
            cases = [pairs.get(trial.id) or case_of(trial.prompt, replies[trial.id]) for trial in batch]
            for trial, verdict in zip(batch, await judge.judge(cases, rubric), strict=True):
                store.add_verdict(trial, use, verdict, name)
                progress.advance(meter, failed=verdict.failed)


async def judge_again(
    folder: Path, asked: str, server: Server, judge: Judge, account: Account, progress: Progress
) -> Run:
    """Judge a stored run without asking its models again. The caller holds the run's lock."""
    with closing(Store(open_run(folder))) as store:
        manifest = store.run.manifest
        manifest.judge_base_url, manifest.judge_key_env = server.public_url, server.key_env
        if manifest.base_url and not server.url:
            # Otherwise the command that repeats the run would send the judge to --base-url.
            manifest.judge_base_url = next(filter(None, account.endpoints), None)
        store.save_manifest()
        account.charge_to(store, Budget(manifest.settings, {}, Tally(None, None)))
        await judge_replies(store, asked, judge, progress)
    return store.run
