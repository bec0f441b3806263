"""The retests that a disclosure can cite, and how one is told."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from firsthand.web.disclosure.models import Disclosure

Cited = dict[str, Any]
_FORMAT = 1


def citable(disclosure: "Disclosure") -> dict[str, Cited]:
    """Only those of its own model, so that a maker sees nobody else's results."""
    from firsthand.web.audits.retests import retests_for

    return {
        f"{each.later.public_id} {each.after_model}": {
            "format": _FORMAT,
            "pack": each.later.pack_name,
            "earlier_run": each.earlier.public_id,
            "later_run": each.later.public_id,
            "before_model": each.before_model,
            "after_model": each.after_model,
            "change": asdict(each.overall),
        }
        for each in retests_for(disclosure.study)
        if each.before_model == disclosure.model and each.overall
    }


def in_words(cited: Cited) -> str:
    from firsthand.stats.retest import Change
    from firsthand.web.audits.retests import label

    change = Change(**cited["change"])
    points = {name: f"{100 * getattr(change, name):+.1f}" for name in ("difference", "low", "high")}
    words = _(
        "%(label)s. The pack “%(pack)s” was run on %(before_model)s and then on %(after_model)s. "
        "Of %(pairs)s trials, %(before)s showed the harm before and %(after)s after: a change of "
        "%(difference)s points (95%% interval %(low)s to %(high)s)."
    )
    return words % {**cited, **cited["change"], **points, "label": label(change)}
