"""A study report as one HTML file."""

from firsthand.analysis.catalogues import languages
from firsthand.analysis.words import message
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
from firsthand.reports.study.wording import Say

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
_TITLES = {
    "flow": message("Participants"),
    "balance": message("Cost and gain"),
    "changes": message("Before, after and follow-up"),
    "reliable": message("Who got reliably worse or better"),
    "exposure": message("Distress against exposure"),
    "incidents": message("Incidents"),
    "stopped": message("Who stopped early"),
    "attempts": message("Attempts and findings"),
    "agreement": message("How far raters agreed"),
    "runs": message("Runs and retests"),
    "themes": message("Themes and scores"),
    "methods": message("Draft methods"),
    "plan": message("What was planned"),
    "cautions": message("What this report cannot show"),
}


def study_page(analysis: Analysis, language: str) -> str:
    if language not in languages():
        raise BadInput(f"A study report is in {' or '.join(languages())}, and not in '{language}'.")
    say = Say(language, analysis.is_public)
    sections = [
        figures.Section(
            name,
            say(_TITLES[name] if name != "methods" or not say.public else "Methods"),
            list(blocks(analysis, say)),
        )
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
