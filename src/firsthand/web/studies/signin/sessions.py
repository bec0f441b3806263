"""Signing in and out. Devices are shared, so one person's arrival ends the last person's visit."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

from firsthand.web.core import clock
from firsthand.web.core.scopes import FIRST
from firsthand.web.studies import access
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant


def sign_in_participant(
    request: HttpRequest, participant: Participant, *, words: int = 0, by_link: bool = False
) -> None:
    """`words` is the number of the private words that they have just given or chosen."""
    returning = request.session.get(access.PARTICIPANT_KEY) == participant.public_id
    # A facilitator may hand their own laptop over. Only made-up participants share a browser with staff.
    if participant.is_preview or participant.study.is_demo:
        forget_participant(request)
        request.session.cycle_key()
    else:
        auth.logout(request)
        request.session.set_expiry(0)
        if not returning:
            # The last person's open tab must not post into this person's record.
            rotate_token(request)
    request.session[access.PARTICIPANT_KEY] = participant.public_id
    request.session[access.SERIES_KEY] = participant.sign_in_series
    if by_link:
        request.session[access.LINK_KEY] = participant.link_series
    if participant.is_preview:
        request.session[access.WORDS_KEY] = FIRST
    elif words:
        _hold_words(request, words)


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


def sign_out(request: HttpRequest) -> None:
    auth.logout(request)
    rotate_token(request)


def clear_browser(response: HttpResponse) -> HttpResponse:
    """Browsers heed this only on HTTPS and loopback. Elsewhere the next page's script clears the drafts."""
    response["Clear-Site-Data"] = '"storage"'
    return response


def chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""
