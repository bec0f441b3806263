"""What this app adds to a participant's own page and download."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.governance.disclosure.models import Disclosure
from firsthand.web.studies.models import Participant


def what_became_of_it(request: HttpRequest, participant: Participant) -> str:
    """It names neither the model nor its maker, since participants know models by masked names."""
    theirs = Disclosure.objects.filter(items__participant=participant).distinct()
    return render_to_string("disclosure/yours.html", {"disclosures": theirs}, request)


def disclosed(participant: Participant) -> list[dict[str, str]]:
    items = participant.disclosed.values_list("attempt__public_id", "disclosure__state")
    return [{"attempt": attempt, "state": state} for attempt, state in items]
