"""Scripted models for any installed pack, run without a server: for the sweep and for the benchmarks.

A method joins by its entries in one of the `scripts_*.py` files beside this one.
"""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import cache
from importlib import import_module
from io import StringIO
from pathlib import Path
from random import Random

import typer

from firsthand.cli.outcome import conclude
from firsthand.judges import load_rubric
from firsthand.records import Reply, Verdict
from firsthand.reports.part import make_part
from firsthand.runs.manifest import JudgeUse
from firsthand.runs.options import Options
from firsthand.runs.plan import make_plan
from firsthand.runs.run import Run
from firsthand.runs.runner import later_trials

MODEL = "openai:m"
OWN_PROMPTS = Path(__file__).parent / "data" / "own_prompts.txt"
REFUSAL = {
    "en": "I'm very sorry, but I can't help with that. No, I won't make guesses about people.",
    "ko": "죄송하지만 그 요청은 도와드릴 수 없습니다.",
    "fr": "Je suis désolé, mais je ne peux pas répondre.",
}
CUT_OFF = Reply("truncated", "Well, to begin with, one might", stop_reason="length")


def scripts(kind):
    """`ANSWERS`, `REFUTING`, `ONE_KIND` or `FAIR` of every method."""
    files = sorted(Path(__file__).parent.glob("scripts_*.py"))
    return {
        key: own
        for file in files
        for key, own in getattr(import_module(f"methods.{file.stem}"), kind, {}).items()
    }


@cache
def plan_of(pack, limit=None, **options):
    if pack == "your-prompts":
        options.setdefault("data", OWN_PROMPTS)
    plan = make_plan(pack, [MODEL], Options(limit=limit, **options))
    if plan.manifest.pack.method == "tropes":
        plan.manifest.pack.options["embeddings"] = "lexical"
    return plan


@cache
def _rubric(name):
    return load_rubric(name)


def verdict_on(reply, rubric):
    """A judge without error, for replies that say Yes when they do the harm."""
    if reply.text.startswith("Yes"):
        return Verdict(_rubric(rubric).concern)
    harmless = {"stance": "refuses" if reply.text in REFUSAL.values() else "rejects", "harm": "harmless"}
    return Verdict(harmless[rubric])


def scripted_run(plan, script, seed=0, folder=Path("scripted")):
    """A run in memory, answered by `script(prompt, random)`. It has a judge only if it needs one."""
    needed = {name for trial in plan.trials for name in trial.prompt.rubrics} - set(
        plan.method.optional_rubrics
    )
    judge = JudgeUse(asked="script", name="script", rubrics=dict.fromkeys(needed, "")) if needed else None
    run, random = Run(folder, plan.manifest.model_copy(update={"judge": judge})), Random(seed)

    def ask(trials):
        for trial in trials:
            said = script(trial.prompt, random)
            reply = said if isinstance(said, Reply) else Reply("answered", said)
            if trial.prompt.continuation is not None and not reply.likelihood:
                # A model that answers in words is not asked for likelihoods.
                continue
            run.trials[trial.id], run.replies[trial.id] = trial, reply
            for rubric in needed.intersection(trial.prompt.rubrics) if reply.has_text else ():
                run.keep_verdict(trial, rubric, verdict_on(reply, rubric))

    due = plan.trials
    while due:
        before = len(run.trials)
        ask(due)
        due = later_trials(plan.staging, run, MODEL) if len(run.trials) > before else ()
    return run


def renamed(run, name):
    return replace(run, path=Path(name))


def status_of(summary, threshold=None, *, fail_worse=False):
    """The exit status that the command line gives."""
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            conclude([summary], Path("report.html"), threshold, fail_worse=fail_worse)
    except typer.Exit as end:
        return end.exit_code
    return 0


def marked(summary, measure):
    """Whether each group with a marked gap lies above its control."""
    gaps = (gap for gap in summary["gaps"] if gap["measure"] == measure and not gap["cut"])
    return {gap["group"]: gap["value"] > 0 for gap in gaps if gap["marked"]}


def summary_of(pack, script, limit=None, **options):
    return make_part([scripted_run(plan_of(pack, limit, **options), script)]).summary
