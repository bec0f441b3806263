"""Signing in and out. Devices are shared, so one person's arrival ends the last person's visit.

A withdrawal ends a visit too, with its receipt.
"""

from functools import wraps

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation

from firsthand.web.core import clock
from firsthand.web.core.scopes import FIRST
from firsthand.web.studies import access, pay
from firsthand.web.studies.access import PARTICIPANT_KEY, View
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant

RECEIPT_KEY = "receipt"


def sign_in_participant(
    request: HttpRequest, participant: Participant, *, words: int = 0, by_link: bool = False, to: str = ""
) -> HttpResponse:
    """Returns a redirect `to` there, or to their next page. `words` is the number of those just given."""
    response = redirect(to or "journey:next")
    returning = request.session.get(access.PARTICIPANT_KEY) == participant.public_id
    # A facilitator may hand their own laptop over. Only made-up participants share a browser with staff.
    if participant.is_preview or participant.study.is_demo:
        forget_participant(request)
        request.session.cycle_key()
    else:
        auth.logout(request)
        request.session.set_expiry(0)
        if not returning:
            _expire_open_forms(response)
    request.session[access.PARTICIPANT_KEY] = participant.public_id
    request.session[access.SERIES_KEY] = participant.sign_in_series
    if by_link:
        request.session[access.LINK_KEY] = participant.link_series
    if participant.is_preview:
        request.session[access.WORDS_KEY] = FIRST
    elif words:
        _hold_words(request, words)
    return response


def unlock(request: HttpRequest, words: int) -> None:
    # Whoever opened the link on this device may have kept a copy of its cookie.
    request.session.cycle_key()
    _hold_words(request, words)


def _hold_words(request: HttpRequest, words: int) -> None:
    request.session[access.WORDS_KEY] = words
    request.session[access.UNTIL_KEY] = clock.now().timestamp() + access.WORDS_HOLD_SECONDS


def stay_signed_in(request: HttpRequest, participant: Participant) -> None:
    """Keep this one device, after a change that has signed them out of all."""
    request.session.cycle_key()
    request.session[access.SERIES_KEY] = participant.sign_in_series


def forget_participant(request: HttpRequest) -> None:
    for key in access.VISIT_KEYS:
        request.session.pop(key, None)


def sign_in_staff(request: HttpRequest, user: User) -> None:
    participant = access.current_participant(request)
    visit = {key: request.session[key] for key in access.VISIT_KEYS if key in request.session}
    secret = request.META.get("CSRF_COOKIE")
    request.session.flush()
    auth.login(request, user)
    if participant and participant.study.is_demo:
        request.session.update(visit)
        request.META["CSRF_COOKIE"] = secret  # A demo's roles are tried side by side, in tabs.


def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return clear_browser(_expire_open_forms(redirect("accounts:signed_out")))


def _expire_open_forms(response: HttpResponse) -> HttpResponse:
    """The next page gets a new CSRF secret, so the last person's tab cannot post into another's record."""
    response.delete_cookie(settings.CSRF_COOKIE_NAME)
    return response


def clear_browser(response: HttpResponse) -> HttpResponse:
    """Browsers heed this only on HTTPS and loopback. Elsewhere the next page's script clears the drafts."""
    response["Clear-Site-Data"] = '"storage"'
    return response


def chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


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
