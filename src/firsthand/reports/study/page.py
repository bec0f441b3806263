"""A study report as one HTML file."""

from firsthand.errors import BadInput
from firsthand.reports.page import render
from firsthand.reports.study import figures
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.sections import (
    care,
    changes,
    findings,
    flow,
    methods,
    plan,
    result,
    themes,
    wellbeing,
)
from firsthand.reports.study.wording import LANGUAGES, Say

_SECTIONS = {
    "flow": flow.blocks,
    "balance": wellbeing.cost_and_gain,
    "changes": changes.blocks,
    "reliable": wellbeing.reliable,
    "exposure": care.exposure,
    "incidents": care.incidents,
    "stopped": care.stopped_early,
    "attempts": findings.attempts,
    "agreement": findings.agreement,
    "runs": findings.runs,
    "themes": themes.blocks,
    "methods": methods.blocks,
    "plan": plan.blocks,
    "cautions": result.cautions,
}


def study_page(analysis: Analysis, language: str) -> str:
    if language not in LANGUAGES:
        raise BadInput(f"A study report is in {' or '.join(LANGUAGES)}, and not in '{language}'.")
    say = Say(language, analysis.is_public)
    sections = [
        figures.Section(name, say(f"{name}.title"), list(blocks(analysis, say)))
        for name, blocks in _SECTIONS.items()
    ]
    return render(
        "study.html",
        language=language,
        say=say,
        figures=figures,
        about=analysis.about,
        sentences=list(result.sentences(analysis, say)),
        warnings=list(result.warnings(analysis, say)),
        sections=sections,
    ).decode()
