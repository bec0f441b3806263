from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation

from firsthand.web.studies import pay
from firsthand.web.studies.access import PARTICIPANT_KEY, View
from firsthand.web.studies.models import Participant
from firsthand.web.studies.signin.sessions import chosen_language, clear_browser, forget_participant

RECEIPT_KEY = "receipt"


def to_receipt(request: HttpRequest, public_id: str) -> HttpResponse:
    forget_participant(request)
    request.session[RECEIPT_KEY] = public_id
    return clear_browser(redirect("privacy:receipt"))


def or_their_receipt(view: View) -> View:
    """Send a second press of Withdraw, which finds the person erased, to the same receipt as the first."""

    @wraps(view)
    def unless_withdrawn(request: HttpRequest) -> HttpResponse:
        public_id = request.session.get(PARTICIPANT_KEY) or request.session.get(RECEIPT_KEY, "")
        gone = Participant.objects.filter(public_id=public_id, withdrawn_at__isnull=False)
        is_repeated = request.method == "POST" and gone.exists()
        return to_receipt(request, public_id) if is_repeated else view(request)

    return unless_withdrawn


def receipt_page(request: HttpRequest, person: Participant) -> HttpResponse:
    """The receipt for a withdrawal, which ends with where to find support."""
    language = chosen_language(request) or person.language
    translation.activate(language)
    protocol = person.study.protocol
    context = {
        "person": person,
        "study": person.study,
        "protocol": protocol,
        "balances": pay.balances(person),
        "team_contact": protocol.contact.pick(language),
        "crisis_lines": [(line.name.pick(language), line.contact) for line in protocol.care.crisis_lines],
    }
    return render(request, "accounts/receipt.html", context)
