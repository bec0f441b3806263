"""What this app adds to a participant's own page and download."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from firsthand.web.fieldwork.rating import raters
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant


def own_rating(request: HttpRequest, participant: Participant) -> str:
    protocol, given = participant.study.protocol, participant.ratings.count()
    declared = raters.declared_by(participant)
    if not (given or declared is not None or (protocol.rating.enabled and consent.allows(participant))):
        return ""
    context = {
        "given": given,
        "has_groups": protocol.groups,
        "declared": declared,
        "names": [
            group.name.pick(get_language()) for group in protocol.groups if group.id in (declared or ())
        ],
    }
    return render_to_string("rating/own_page.html", context, request)


def download(participant: Participant) -> dict[str, Any]:
    """Their own labels and words. What they rated is someone else's, and would be exposure besides."""
    own = ("label", "severity", "reason", "is_arbitration", "at")
    return {
        "declared_groups": raters.declared_by(participant),
        "is_arbitrator": raters.arbitrates(participant),
        "ratings": [
            {
                "item": each.item.public_id,
                "rubric": each.item.rubric,
                **{name: getattr(each, name) for name in own},
            }
            for each in participant.ratings.select_related("item")
        ],
        "skipped": list(participant.places.filter(state="skipped").values_list("item__public_id", flat=True)),
    }
