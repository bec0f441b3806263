"""What this app adds to a participant's own page and download."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.studies.models import Participant


def receipt(request: HttpRequest, participant: Participant) -> str:
    has_entries = participant.openings.exists()
    context = {"publication": participant.study.publications.first()}
    return render_to_string("ledger/receipt.html", context, request) if has_entries else ""
