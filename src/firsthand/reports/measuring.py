"""A run's analysis: each of its models under the run's own pack, and corrected by any ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import analyse
from firsthand.analysis.words import say
from firsthand.judges.base import KnownError
from firsthand.methods.base import load_method
from firsthand.reports.addendum import Addendum
from firsthand.runs.run import RATINGS, Run


@dataclass(frozen=True, slots=True)
class Analysed:
    models: Mapping[str, Measured]
    # What people's ratings add to the report, if there are any.
    correction: Addendum | None


def analyse_run(run: Run) -> Analysed:
    pack, rated = run.manifest.pack, {}
    # Its code is loaded only for a run that has ratings: that takes longer than a small report does.
    if (run.path / RATINGS).exists():
        from firsthand.reports.correction import corrections

        rated = corrections(run)
    method, models = load_method(pack.method), {}
    errors = run.manifest.judge.known_errors if run.manifest.judge else []
    for use in run.manifest.models:
        results = list(run.results(use.name))
        observed = method.observe(pack, results)
        for each in rated.values():
            observed = each.with_measure(observed, results)
        models[use.name] = _with_doubts(analyse(results, observed, rated), errors)
    if not rated:
        return Analysed(models, None)
    from firsthand.reports.correction_words import addendum

    return Analysed(models, addendum(run, rated, models))


def _with_doubts(measured: Measured, errors: Sequence[KnownError]) -> Measured:
    """Marks the rates that rest on a judge which misses its bar, unless ratings have corrected them."""
    measures = dict(measured.measures)
    for name, measure in measured.measures.items():
        if not measure.rubric or measured.levels[name].targeted.corrected:
            continue
        prompts = (each.result.trial.prompt for each in measured.observations[name])
        languages = {prompt.language for prompt in prompts}
        if any(error.misses_bar(measure.rubric, language) for error in errors for language in languages):
            title = say("unconfirmed {measure}", measure=measure.title)
            measures[name] = replace(measure, title=title, unconfirmed=True)
    return replace(measured, measures=measures)
