"""A retest's figures, as the pages show them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from firsthand.methods.wording import percent, points
from firsthand.runs.manifest import Manifest
from firsthand.stats.retest import Change
from firsthand.web.audits import retests
from firsthand.web.runs.models import Run

_FRAMES_SHOWN = 200


@dataclass(frozen=True)
class Row:
    title: str
    word: str
    caveat: str
    tone: str
    change: Change | None
    figures: dict[str, str]


def row(title: str, change: Change | None) -> Row:
    if change is None:
        return Row(title, *retests.words(None), "", None, {})
    tone = (
        "info" if change.note == "fewer" else {"fixed": "success", "worse": "danger"}.get(change.verdict, "")
    )
    levels = {0: _("clustered by frame"), 1: _("clustered by group"), 2: _("clustered by prompt")}
    figures = {
        "before": percent(change.before / change.pairs),
        "after": percent(change.after / change.pairs),
        "at_most": percent(change.at_most),
        "difference": points(change.difference),
        "low": points(change.low),
        "high": points(change.high),
        "level": _("over single replies") if change.level is None else levels[change.level],
    }
    return Row(title, *retests.words(change), tone, change, figures)


def outcome(found: retests.Outcome, run: Run, manifest: Manifest | None) -> dict[str, Any]:
    """Its frames are listed on the later run's page only, the worst first."""
    titles = {frame.name: frame.title for frame in manifest.pack.frames} if manifest else {}
    frames = sorted(found.frames.items(), key=lambda item: -item[1].difference if item[1] else 2)
    return {
        "of": found,
        "overall": row(_("All frames"), found.overall),
        "frames": [
            row(titles.get(name, name), each) for name, each in frames[:_FRAMES_SHOWN] if found.later == run
        ],
        "unlisted": max(0, len(frames) - _FRAMES_SHOWN),
    }
