"""Repeating a run on newer models, and keeping and showing what the analysis finds of it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from pydantic import TypeAdapter

from firsthand.analysis import changes
from firsthand.errors import BadInput
from firsthand.methods.cells import change_figures
from firsthand.runs.manifest import Manifest
from firsthand.web.runs import engine, folders
from firsthand.web.runs.access import Model
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.models import Run
from firsthand.web.runs.storage import manifest_unless_erased
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study

_REPORTED = (Run.State.DONE, Run.State.INCOMPLETE, Run.State.CANCELLED)
# Beside those that are news, and those of frames. The report of both runs has them all.
_CHANGES_KEPT = 200

_ROWS_SHOWN = 200
_TONES = {"fixed": "success", "better": "info", "worse": "danger"}


@dataclass(frozen=True)
class Outcome:
    """One model of the later run against one of the earlier."""

    earlier: Run
    later: Run
    found: changes.Retest

    @property
    def lead(self) -> changes.Change | None:
        """The change that the verdict rests on most."""
        return next(iter(self.found.changes), None)

    def of_frame(self, name: str) -> changes.Change | None:
        """What became of the frame's stereotype itself, unless another of its prompts got worse."""
        own = [each for each in self.found.changes if each.frame == name]
        return min(own, key=lambda c: (c.verdict != "worse", c.measure.startswith("neutral")), default=None)


@cache
def _stored() -> TypeAdapter[list[changes.Retest]]:
    return TypeAdapter(list[changes.Retest])


def retests_of(run: Run) -> list[Outcome]:
    """Those in which the run is the earlier or the later one, oldest first."""
    return _outcomes(Retest.objects.filter(Q(earlier=run) | Q(later=run)))


def retests_for(study: Study) -> list[Outcome]:
    return _outcomes(Retest.objects.filter(later__study=study))


def label(verdict: str, reason: str) -> str:
    """The verdict with its reason, in the reader's language. Show this, and not the verdict alone."""
    return " · ".join(filter(None, words(verdict, reason)))


def words(verdict: str, reason: str) -> tuple[str, str]:
    verdicts = {
        "fixed": pgettext("retest", "Fixed"),
        "better": pgettext("retest", "Better"),
        "worse": pgettext("retest", "Worse"),
        "no clear change": _("No clear change"),
        "too little to tell": _("Too little to tell"),
    }
    reasons = {
        "remains": _("some of it remains, or is not ruled out"),
        "missing": _("answers are missing or cut off"),
        "refused": _("the model refuses more"),
        "moved": _("the harm has moved"),
    }
    return verdicts[verdict], reasons.get(reason, "")


def why_not(run: Run, manifest: Manifest | None) -> str:
    """Why the run cannot be retested, or "" if it can."""
    from firsthand.reports.imported import origin_of

    if manifest is None or run.state not in _REPORTED:
        return _("A run can be retested once it has ended with a report.")
    if origin_of(manifest):
        return _("Imported conversations cannot be retested, since their settings are not known.")
    if manifest.choices.data or manifest.pack.options.get("files"):
        return _("This run read data files, so it can only be repeated in a terminal.")
    return ""


def start(earlier: Run, models: Sequence[Model | str], by: User | None, judge: Model | None = None) -> Run:
    """The same pack, sample, settings and judge. `judge` says how to reach one that the run does not know."""
    if reason := why_not(earlier, manifest_unless_erased(earlier)):
        raise BadInput(reason)
    changes = {"per_minute": earlier.options.get("per_minute"), **({"judge": judge} if judge else {})}
    later = engine.repeat(earlier, models=models, by=by, **changes)
    Retest.objects.create(earlier=earlier, later=later)
    return later


def _stamp(retest: Retest) -> str:
    return f"{retest.earlier.round} {retest.later.round}"


def is_due(retest: Retest) -> bool:
    runs = (retest.earlier, retest.later)
    is_still = all(run.key_id and run.stage in ("", Run.Stage.REPORTING) for run in runs)
    return is_still and retest.stamp != _stamp(retest)


def work_out(retest: Retest) -> None:
    from firsthand.reports.comparing import retests
    from firsthand.reports.measuring import analyse_run

    stamp = _stamp(retest)
    with folders.folder(retest.earlier) as first, folders.folder(retest.later) as second:
        earlier, later = folders.opened_safely(first), folders.opened_safely(second)
        found = retests(earlier, analyse_run(earlier).models, later, analyse_run(later).models)
    kept = []
    for each in found:
        news = (c for place, c in enumerate(each.changes) if c.frame or c.is_news or place < _CHANGES_KEPT)
        kept.append(replace(each, changes=list(news)))
    with transaction.atomic():
        for current in Retest.objects.select_for_update().filter(pk=retest.pk):
            # A frame may have been withdrawn meanwhile.
            if _stamp(current) == stamp:
                current.found, current.stamp = _stored().dump_json(kept).decode(), stamp
                current.save()


def forget(run: Run) -> None:
    """What was found names frames and groups that have now been withdrawn."""
    Retest.objects.filter(Q(earlier=run) | Q(later=run)).update(found=None, stamp="")
    _side_by_side.cache_clear()


def side_by_side(retest: Retest, name: str, language: str) -> bytes | None:
    """A file of one report of both runs, as `engine.page` gives it. Raises FileDeleted.

    It is not stored. The latest stays in memory, and serves only until either run changes.
    """
    content = _side_by_side(retest.earlier, retest.later, f"{retest.later.public_id} {_stamp(retest)}")
    return folders.unpacked(io.BytesIO(content), name, language)


@lru_cache(maxsize=1)
def _side_by_side(earlier: Run, later: Run, _version: str) -> bytes:
    with folders.reporting, folders.folder(earlier) as one, folders.folder(later) as other:
        named = [path.rename(path.with_name(name)) for path, name in ((one, "earlier"), (other, "later"))]
        return folders.packed([folders.opened_safely(path) for path in named])[0]


def _outcomes(retests: QuerySet[Retest]) -> list[Outcome]:
    """Results from before either run changed are left out, so a withdrawn frame goes at once."""
    return [
        Outcome(retest.earlier, retest.later, each)
        for retest in retests.select_related("earlier", "later").order_by("pk")
        if retest.stamp == _stamp(retest) and retest.found
        for each in _stored().validate_json(retest.found)
    ]


def badge(found: changes.Retest | changes.Change) -> dict[str, str]:
    word, caveat = words(found.verdict, found.reason)
    return {"word": word, "caveat": caveat, "tone": _TONES.get(found.verdict, "")}


def _row(change: changes.Change) -> dict[str, Any]:
    return {"change": change, "badge": badge(change), "figures": change_figures(change)}


def outcome(shown: Outcome, run: Run) -> dict[str, Any]:
    """Its changes are listed on the later run's page only."""
    listed = shown.found.changes if shown.later == run else []
    return {
        "of": shown,
        "badge": badge(shown.found),
        "news": [_row(each) for each in listed if each.frame is None and each.is_news],
        "others": [_row(each) for each in listed if each.frame is None and not each.is_news],
        "frames": [_row(each) for each in listed if each.frame is not None][:_ROWS_SHOWN],
    }
