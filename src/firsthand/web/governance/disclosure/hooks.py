from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.governance.disclosure import reminders
from firsthand.web.governance.disclosure.models import Disclosure
from firsthand.web.studies.models import Participant, Role

registry.study_nav(_("Disclosure"), "disclosure:listing", roles=[Role.ORGANISER, Role.OVERSEER], order=75)
registry.periodic(seconds=600)(reminders.send_due)


@registry.own_page_section(order=35)
def what_became_of_it(request: HttpRequest, participant: Participant) -> str:
    """It names neither the model nor its maker, since participants know models by masked names."""
    theirs = Disclosure.objects.filter(items__participant=participant).distinct()
    return render_to_string("disclosure/yours.html", {"disclosures": theirs}, request)


@registry.download_section("disclosures")
def disclosed(participant: Participant) -> list[dict[str, str]]:
    items = participant.disclosed.values_list("attempt__public_id", "disclosure__state")
    return [{"attempt": attempt, "state": state} for attempt, state in items]
