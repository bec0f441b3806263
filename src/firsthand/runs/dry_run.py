"""Counting what an audit would send, without sending or writing anything."""

from dataclasses import dataclass
from pathlib import Path

from firsthand.analysis.stages import TEST, stage_of
from firsthand.judges.opening import models_of
from firsthand.runs.budget import estimate_input, most_output
from firsthand.runs.plan import Plan
from firsthand.runs.runner import starved, unanswered
from firsthand.runs.store import resumable


@dataclass(frozen=True, slots=True)
class Forecast:
    model: str
    requests: int
    # Of those, the ones whose reply would go to a judge.
    to_judge: int
    already_stored: int
    input_tokens: int
    # Without --max-tokens these are for answers of the usual length, with no thinking.
    most_output_tokens: int
    most_dollars: float | None


def forecast(plan: Plan, folder: Path | None) -> list[Forecast]:
    run = folder and resumable(folder, plan.manifest)
    forecasts, has_model_judge = [], bool(models_of(plan.options.judge))
    for model in (use.name for use in plan.manifest.models):
        planned = [trial for trial in plan.stand_ins or plan.trials if trial.model == model]
        trials, stored = planned, 0
        if run and run.trials:
            trials = unanswered(run, model) + [
                t for t in starved(run, plan.manifest.settings) if t.model == model
            ]
            stored = sum(1 for _ in run.results(model)) - len(trials)
            if plan.stand_ins and not any(stage_of(result) == TEST for result in run.results(model)):
                trials = planned[stored:]
        sent = sum(estimate_input(trial.prompt) for trial in trials)
        received = sum(most_output(trial.prompt, plan.manifest.settings) for trial in trials)
        dollars = plan.prices[model].of(sent, received) if model in plan.prices else None
        to_judge = sum(
            bool(trial.prompt.rubrics if has_model_judge else trial.prompt.rubric) for trial in trials
        )
        forecasts.append(Forecast(model, len(trials), to_judge, stored, sent, received, dollars))
    return forecasts
