from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.studies.jobs import schedule
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.models import Participant, Role

registry.study_nav(_("Ledger"), "ledger:overview", roles=[Role.ORGANISER, Role.OVERSEER], order=85)
registry.before_erasure(recording.erase_entries)
schedule.every(minutes=5)(checkpoints.checkpoint_all)


@registry.own_page_section(order=15)
def receipt(request: HttpRequest, participant: Participant) -> str:
    has_entries = participant.openings.exists()
    context = {"publication": participant.study.publications.first()}
    return render_to_string("ledger/receipt.html", context, request) if has_entries else ""
