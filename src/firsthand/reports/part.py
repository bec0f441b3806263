"""What a report says of one pack: one run, or several side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from firsthand.analysis.catalogues import ENGLISH
from firsthand.analysis.gaps import Measured
from firsthand.analysis.gate import gates
from firsthand.analysis.words import joined, say, term
from firsthand.methods.base import Method, load_method
from firsthand.methods.blocks import Cell, Section, Text
from firsthand.methods.questions import questions
from firsthand.records import Result
from firsthand.reports import comparing, imported
from firsthand.reports.addendum import Addendum
from firsthand.reports.answer import Answer, answer_of, retest_answer_of
from firsthand.reports.charter import charter_cautions, charter_section, charter_summary
from firsthand.reports.completeness import (
    completeness_section,
    count_outcomes,
    damage_cautions,
    problems_of,
    truncation_cautions,
    why_stopped,
)
from firsthand.reports.coverage import coverage_section, measure_coverage
from firsthand.reports.gap_sections import gap_sections
from firsthand.reports.headline import gate_name, headline, overview
from firsthand.reports.measuring import Analysed, analyse_run
from firsthand.reports.provenance import (
    differences_between,
    judge_caution,
    judge_section,
    repeat_section,
    trust_line,
)
from firsthand.reports.wording import for_browser, in_words
from firsthand.runs.manifest import FORMAT_VERSION
from firsthand.runs.run import MODERATION, SUMMARY_VERSION, Run

# The keys of a summary that hold sentences.
_SAID = ("title", "problems", "answer", "missing", "trust", "sentences", "cautions", "gates", "retest")
_WORST_FIRST = ("worse", "too little to tell", "no clear change", "better", "fixed")


@dataclass(frozen=True, slots=True)
class Part:
    title: str
    answer: Answer
    # As summary.json holds it in English.
    summary: dict[str, Any]
    sections: Sequence[Section]
    # Each of these two is by the name that the report gives a model.
    models: Mapping[str, Measured]
    overview: Mapping[str, Cell]
    is_judged: bool

    def summary_in(self, language: str) -> dict[str, Any]:
        """Its sentences are in that language. Its keys, names and figures never change."""
        said = {key: in_words(self.summary[key], language) for key in _SAID if key in self.summary}
        return self.summary | said | {"language": language}


def make_part(runs: Sequence[Run], *, in_browser: bool = False) -> Part:
    """Of several runs, the first is the earlier one in a retest, and the gate tests the last.

    With `in_browser`, advice names the server's buttons in place of commands.
    """
    pack = max(runs, key=lambda run: run.manifest.created).manifest.pack
    method = load_method(pack.method, cache=runs[0].path / "cache")
    models = _name_models(runs)
    analysed = {run.path: analyse_run(run) for run in runs}
    measured = {label: analysed[run.path].models[model] for label, (run, model) in models.items()}
    latest = {label: each for label, each in measured.items() if models[label][0] is runs[-1]}
    results = {label: each.results for label, each in measured.items()}
    extras = method.extras(pack, measured)
    outcomes = {label: count_outcomes(each) for label, each in results.items()}
    coverage = measure_coverage(pack, method, results)
    addenda = [(run, each) for run in runs for each in _addenda(run, analysed[run.path]) if each]
    origins = [(run, each) for run in runs if (each := imported.addendum(run))]
    change, verdict = _retest(runs, analysed)
    checked = {run.path for run, each in addenda if each.checks_judge}
    problems: list[str] = [why_stopped(reason) for run in runs for reason in run.stopped]
    for label, (run, _) in models.items():
        unmeasured = not measured[label].is_measured and not _awaits_judge(run, method, results[label])
        problems += problems_of(label, run, measured[label], unmeasured)
    trust = joined(" ", dict.fromkeys(trust_line(run, run.path in checked) for run in runs))
    answer = retest_answer_of(verdict, measured, latest, trust) if verdict else answer_of(measured, trust)
    cautions = [
        *differences_between(runs),
        *truncation_cautions(outcomes),
        *(caution for run in runs for caution in charter_cautions(run)),
        *(caution for run in runs if (caution := judge_caution(run, run.path in checked))),
        *(caution for run in runs for caution in damage_cautions(run)),
    ]
    sentences = [
        *_sentences(origins, runs),
        *(change.sentences if change else ()),
        *(sentence for model, each in measured.items() for sentence in headline(model, each)),
        *(comparing.between_models(measured) if len(runs) == 1 else ()),
        *extras.notes,
        *_sentences(addenda, runs),
    ]
    problems, cautions = list(dict.fromkeys(problems)), list(dict.fromkeys(cautions))
    if in_browser:
        problems, sentences = for_browser(problems), for_browser(sentences)
    title = imported.title(runs[-1].manifest) or term(pack.title or pack.name)
    cells = {model: overview(each) for model, each in measured.items()}
    summary = {
        "format_version": FORMAT_VERSION,
        "summary_version": SUMMARY_VERSION,
        "language": ENGLISH,
        "title": title,
        "pack": {
            "name": pack.name,
            "version": pack.version,
            "title": pack.title or pack.name,
            "method": pack.method,
        },
        "runs": [run.name for run in runs],
        "complete": not problems,
        "problems": problems,
        "answer": answer.sentences,
        "missing": answer.missing.text,
        "trust": trust,
        "sentences": sentences,
        "cautions": cautions,
        "overview": {m: {"text": c.text, "detail": c.detail, "strong": c.strong} for m, c in cells.items()},
        "models": outcomes,
        "measures": {name: each for own in measured.values() for name, each in own.measures.items()},
        "levels": {model: each.levels for model, each in measured.items()},
        "gaps": [_of(model, gap) for model, each in measured.items() for gap in each.gaps],
        "gates": [
            {"name": (name := gate_name(gate, each)), "title": name, **to_jsonable_python(gate)}
            for model, each in latest.items()
            for gate in gates(model, each)
        ],
        "stages": {model: each.stages for model, each in measured.items() if each.stages},
        "figures": extras.figures,
        "coverage": coverage,
    }
    if len(runs) == 1:
        judge = runs[0].manifest.judge
        summary["judge"] = judge and {**judge.model_dump(mode="json"), "provisional": not checked}
        summary["charter"] = charter_summary(runs[0])
        summary |= {each.key: each.measures for _, each in (*origins, *addenda)}
    if change:
        summary[change.key] = change.measures
    warnings = [Text(each, caution=True) for each in cautions if each not in trust]
    sections = [
        Section(say("The result in detail"), [*warnings, *map(Text, sentences)]),
        *(change.sections if change else ()),
        *gap_sections(measured),
        *extras.sections,
        *(
            section if len(runs) == 1 else replace(section, title=joined(" · ", [section.title, run.name]))
            for run, each in (*origins, *addenda)
            for section in each.sections
        ),
        completeness_section(outcomes, measured),
        *judge_section(runs),
        coverage_section(coverage, results),
        charter_section(runs),
        repeat_section(runs),
    ]
    sections = [each for each in sections if each.blocks]
    return Part(
        title,
        answer,
        {key: value if key in _SAID else to_jsonable_python(value) for key, value in summary.items()},
        for_browser(sections) if in_browser else sections,
        measured,
        cells,
        any(run.manifest.judge and run.manifest.judge.rubrics for run in runs),
    )


def _of(model: str, record: object) -> dict[str, Any]:
    return {"model": model, **to_jsonable_python(record)}


def _addenda(run: Run, analysed: Analysed) -> Iterator[Addendum | None]:
    yield analysed.correction
    # Its code is loaded only for a run that needs it.
    if (run.path / MODERATION).exists():
        from firsthand.reports import moderation

        yield moderation.addendum(run)


def _retest(runs: Sequence[Run], analysed: Mapping[Path, Analysed]) -> tuple[Addendum | None, list[str]]:
    """With the first screen's words for the last run's worst verdict."""
    earlier, *others = runs
    said: list[str] = []
    tables, records, last = [], [], []
    for later in others:
        said += filter(None, [comparing.why_no_retest(earlier, later)])
        for each in comparing.retests(
            earlier, analysed[earlier.path].models, later, analysed[later.path].models
        ):
            names = {
                "new": each.after_model,
                "later": later.name,
                "old": each.before_model,
                "earlier": earlier.name,
            }
            title = say("{new} in {later} against {old} in {earlier}", **names)
            said += comparing.retest_sentences(title, each)
            tables.append((title, each))
            last += [each] * (later is others[-1])
            worse = [change.title for change in each.changes if change.verdict == "worse"]
            place = {"run": later.name, "is_last": later is others[-1], "worse_in": worse}
            records.append(place | to_jsonable_python(each))
    if not tables:
        return (Addendum("retest", {"comparisons": []}, said, []) if others else None), []
    asked = questions(others[-1].manifest.pack, (result for run in others for result in run.results()))
    addendum = Addendum("retest", {"comparisons": records}, said, [comparing.retest_section(tables, asked)])
    worst = min(last, key=lambda each: _WORST_FIRST.index(each.verdict), default=None)
    return addendum, comparing.retest_answer(worst, earlier.name, others[-1].name) if worst else []


def _name_models(runs: Sequence[Run]) -> dict[str, tuple[Run, str]]:
    """Each model under its own name, with its run's where two runs share a model."""
    pairs = [(run, use.name) for run in runs for use in run.manifest.models]
    models, folders = Counter(model for _, model in pairs), Counter(run.name for run in runs)

    def label(run: Run, model: str) -> str:
        folder = run.name if folders[run.name] == 1 else run.path
        return model if models[model] == 1 else f"{model} ({folder})"

    return {label(run, model): (run, model) for run, model in pairs}


def _awaits_judge(run: Run, method: Method, results: Sequence[Result]) -> bool:
    """With `--judge none`, a method that needs a judge was asked only for the replies."""
    return run.manifest.judge is None and any(
        result.trial.prompt.rubric not in ("", *method.optional_rubrics) and result.reply.has_text
        for result in results
        if result.reply
    )


def _sentences(addenda: Sequence[tuple[Run, Addendum]], runs: Sequence[Run]) -> list[str]:
    return [
        sentence if len(runs) == 1 else joined(": ", [run.name, sentence])
        for run, each in addenda
        for sentence in each.sentences
    ]
