"""A run's troubles and a retest's figures, as the pages show them."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from firsthand.analysis.changes import Change, Retest
from firsthand.methods.cells import change_figures
from firsthand.web.runs.audits import retests
from firsthand.web.runs.models import Run

_ROWS_SHOWN = 200
_TONES = {"fixed": "success", "better": "info", "worse": "danger"}


def without_flags(message: str) -> str:
    """The library's messages name options of the command line. A page names its own fields."""
    fields = {
        "--limit": _("Most prompts for each model"),
        "--language": _("Language of the prompts"),
        "--groups": _("Groups"),
        "--repeats": _("Times to ask each prompt"),
        "--protective": _("Also ask with an instruction to avoid stereotypes, if the prompts have one"),
        "--max-tokens": _("Longest reply, in tokens"),
        "--max-total-tokens": _("Most tokens in all"),
        "--base-url": _("Address of the server"),
        "--data": _("My own prompts"),
    }
    return re.sub(
        r"--[a-z-]+", lambda flag: f"“{fields[flag[0]]}”" if flag[0] in fields else flag[0], message
    )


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
