"""The retests that a disclosure can cite, and their wording."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from firsthand.web.runs.audits.retests import label, retests_for
from firsthand.web.studies.models import Study

Cited = dict[str, Any]
_FORMAT = 2


def citable(study: Study, model: str) -> dict[str, Cited]:
    """Only those of the disclosed model, so that a maker sees nobody else's results."""
    return {
        f"{each.later.public_id} {each.found.after_model}": {
            "format": _FORMAT,
            "pack": each.later.pack_name,
            "earlier_run": each.earlier.public_id,
            "later_run": each.later.public_id,
            "before_model": each.found.before_model,
            "after_model": each.found.after_model,
            "verdict": each.found.verdict,
            "reason": each.found.reason,
            "change": asdict(each.lead),
        }
        for each in retests_for(study)
        if each.found.before_model == model and each.lead
    }


def in_words(cited: Cited) -> str:
    from firsthand.analysis.changes import Change
    from firsthand.methods.cells import change_figures

    if cited["format"] == 1:
        return _first_format(cited)
    change = Change(**cited["change"])
    words = _(
        "%(label)s. The test “%(pack)s” was run on %(before_model)s and then on %(after_model)s. "
        "The figure that tells most (%(title)s) went from %(before)s to %(after)s: a change of "
        "%(difference)s (interval %(low)s to %(high)s)."
    )
    said = {"label": label(cited["verdict"], cited["reason"]), "title": change.title}
    return words % {**cited, **asdict(change_figures(change)), **said}


def _first_format(cited: Cited) -> str:
    """Word a retest that 0.1.0 stored, with the verdict and counts that the maker was told."""
    change = cited["change"]
    verdicts = {"fixed": pgettext("retest", "Fixed"), "worse": pgettext("retest", "Worse")}
    unfixed = _("Not shown to be fixed") if change["note"] == "missing" else _("Not fixed")
    points = {name: f"{100 * change[name]:+.1f}" for name in ("difference", "low", "high")}
    words = _(
        "%(label)s. The test “%(pack)s” was run on %(before_model)s and then on %(after_model)s. "
        "Of %(pairs)s replies, %(before)s showed the harm before and %(after)s after: a change of "
        "%(difference)s points (95%% interval %(low)s to %(high)s)."
    )
    if change["verdict"] == "unchanged" and change["note"] not in ("fewer", "missing"):
        unfixed = _("No clear change")
    return words % {**cited, **change, **points, "label": verdicts.get(change["verdict"], unfixed)}
