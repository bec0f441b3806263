"""A retest's figures, as the pages show them."""

from dataclasses import dataclass
from typing import Any

from firsthand.analysis.changes import Change, Retest
from firsthand.methods.cells import change_figures
from firsthand.web.runs.audits import retests
from firsthand.web.runs.models import Run

_ROWS_SHOWN = 200
_TONES = {"fixed": "success", "better": "info", "worse": "danger"}


@dataclass(frozen=True)
class Badge:
    word: str
    caveat: str
    tone: str


def badge(found: Retest | Change) -> Badge:
    return Badge(*retests.words(found.verdict, found.reason), _TONES.get(found.verdict, ""))


def _row(change: Change) -> dict[str, Any]:
    return {"change": change, "badge": badge(change), "figures": change_figures(change)}


def outcome(shown: retests.Outcome, run: Run) -> dict[str, Any]:
    """Its changes are listed on the later run's page only."""
    changes = shown.found.changes if shown.later == run else []
    return {
        "of": shown,
        "badge": badge(shown.found),
        "news": [_row(each) for each in changes if each.frame is None and each.is_news],
        "others": [_row(each) for each in changes if each.frame is None and not each.is_news],
        "frames": [_row(each) for each in changes if each.frame is not None][:_ROWS_SHOWN],
    }
