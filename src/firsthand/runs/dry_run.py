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
        prompts, stored = [*plan.prompts] * plan.manifest.repeats, 0
        if run and run.trials:
            cut_off = (trial for trial in starved(run, plan.manifest.settings) if trial.model == model)
            due = [trial.prompt for trial in (*unanswered(run, model), *cut_off)]
            stored = sum(1 for _ in run.results(model)) - len(due)
            is_screening = plan.first_stage and all(stage_of(each) != TEST for each in run.results(model))
            prompts = prompts[stored:] if is_screening else due
        sent = sum(map(estimate_input, prompts))
        received = sum(most_output(prompt, plan.manifest.settings) for prompt in prompts)
        dollars = plan.prices[model].of(sent, received) if model in plan.prices else None
        to_judge = sum(bool(prompt.rubrics if has_model_judge else prompt.rubric) for prompt in prompts)
        forecasts.append(Forecast(model, len(prompts), to_judge, stored, sent, received, dollars))
    return forecasts
