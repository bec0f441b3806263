"""Repeating a run on newer models, and what came of it: fixed, unchanged or worse."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from firsthand.errors import BadInput
from firsthand.runs.manifest import Manifest
from firsthand.runs.run import open_run
from firsthand.stats.retest import Change
from firsthand.web.accounts.models import User
from firsthand.web.audits.models import Retest
from firsthand.web.audits.stored import manifest_of
from firsthand.web.runs import engine, folders
from firsthand.web.runs.models import Run
from firsthand.web.studies.models import Study

FORMAT = 1
_REPORTED = (Run.State.DONE, Run.State.INCOMPLETE, Run.State.CANCELLED)


@dataclass(frozen=True)
class Outcome:
    """One model of the later run against one of the earlier. `change.verdict` is the word."""

    earlier: Run
    later: Run
    before_model: str
    after_model: str
    # None where no trial was scored in both runs.
    overall: Change | None
    # By the frame's name in the pack.
    frames: Mapping[str, Change | None]


def retests_of(run: Run) -> list[Outcome]:
    """Those in which the run is the earlier or the later one, oldest first."""
    return _outcomes(Retest.objects.filter(Q(earlier=run) | Q(later=run)))


def retests_for(study: Study) -> list[Outcome]:
    return _outcomes(Retest.objects.filter(later__study=study))


def label(change: Change | None) -> str:
    """The verdict with its caveat, in the reader's language. Show this, and not the verdict alone."""
    return " · ".join(filter(None, words(change)))


def words(change: Change | None) -> tuple[str, str]:
    if change is None:
        return _("No result"), _("nothing was scored in both runs")
    verdicts = {
        "fixed": pgettext("retest", "Fixed"),
        "unchanged": pgettext("retest", "Unchanged"),
        "worse": pgettext("retest", "Worse"),
    }
    return {
        "": (verdicts[change.verdict], ""),
        "fewer": (_("Not fixed"), _("fewer, but not gone")),
        "missing": (_("Not shown to be fixed"), _("replies are missing where the harm was")),
        "too_few": (verdicts["unchanged"], _("too few trials to tell")),
        "absent": (verdicts["unchanged"], _("seen in neither run")),
    }[change.note]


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


def start(
    earlier: Run, models: Sequence[engine.Model | str], by: User | None, judge: engine.Model | None = None
) -> Run:
    """The same pack, sample, settings and judge. `judge` says how to reach one that the run does not know."""
    if reason := why_not(earlier, manifest_of(earlier)):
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
    from firsthand.reports.retest import comparisons

    stamp = _stamp(retest)
    with (
        engine.folder(retest.earlier, results=False) as earlier,
        engine.folder(retest.later, results=False) as later,
    ):
        found = comparisons(open_run(earlier), open_run(later))
    results = {"format": FORMAT, "comparisons": [asdict(each) for each in found]}
    Retest.objects.filter(pk=retest.pk).update(results=results, stamp=stamp)


def side_by_side(retest: Retest) -> bytes:
    """One report of both runs. It is not kept, so it cannot outlive a withdrawn frame. Raises Gone."""
    from firsthand.reports.page import audit_page
    from firsthand.reports.part import make_part

    with (
        folders.reporting,
        engine.folder(retest.earlier, results=False) as earlier,
        engine.folder(retest.later, results=False) as later,
    ):
        named = [path.rename(path.with_name(name)) for path, name in ((earlier, "earlier"), (later, "later"))]
        return audit_page([make_part([open_run(path) for path in named])])


def _outcomes(retests: QuerySet[Retest]) -> list[Outcome]:
    """Results from before either run changed are left out, so a withdrawn frame goes at once."""

    def change(figures: dict[str, Any] | None) -> Change | None:
        return Change(**figures) if figures else None

    return [
        Outcome(
            retest.earlier,
            retest.later,
            each["before_model"],
            each["after_model"],
            change(each["overall"]),
            {name: change(figures) for name, figures in each["frames"].items()},
        )
        for retest in retests.select_related("earlier", "later").order_by("pk")
        if retest.stamp == _stamp(retest) and retest.results["format"] == FORMAT
        for each in retest.results["comparisons"]
    ]
