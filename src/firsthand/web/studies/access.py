"""Who may use a view. A view without one of these decorators answers 404 to everyone.

Each decorator both fetches and authorises, so a view never holds a study or participant that its
visitor has no right to. Put it above any other decorator. The view may be sync or async.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from math import inf
from typing import Any, Literal
from urllib.parse import urlencode

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from firsthand.web.core import clock, scopes, sql
from firsthand.web.core.errors import wants_json
from firsthand.web.core.scopes import Scope
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, Role, Study, find_participant

View = Callable[..., Any]
# In a participant's session: who they are, the series of their sign-in and of the link that it came by,
# the number of the private words that they gave, and until when those hold.
PARTICIPANT_KEY, SERIES_KEY, LINK_KEY, WORDS_KEY, UNTIL_KEY = VISIT_KEYS = (
    "participant",
    "series",
    "link",
    "words",
    "until",
)
# Long enough for a whole visit. A shared device that was left open then closes the private pages.
WORDS_HOLD_SECONDS = 3 * 3600
_ROLES = """
    m.role FROM studies_study s JOIN studies_membership m ON m.study_id = s.id
    WHERE s.public_id = %s AND m.user_id = %s
"""
# The pages of a shut study on which people can repeat what a restore undid. They show no research data.
_OPEN_WHILE_SHUT = {
    "oversight:restored", "oversight:oversight", "oversight:pause", "privacy:withdraw",
    "organiser:team", "organiser:roles", "organiser:participants", "organiser:participant",
}  # fmt: skip


class StudyShut(Exception):
    """The study was restored without its journal, and no organiser has confirmed it."""


class Request(HttpRequest):
    """A request with what the decorators and middleware put on it."""

    user: User
    study: Study
    roles: frozenset[str]
    participant: Participant
    # The number of the private words that the participant has given on this device, or 0.
    words: int
    # What those words open.
    opens: Scope
    htmx: Any


@dataclass(frozen=True)
class Rule:
    who: Literal["anyone", "signed in", "staff", "participant"]
    roles: frozenset[str] = frozenset()


def public(view: View) -> View:
    return _guard(view, Rule("anyone"), None)


def signed_in(view: View) -> View:
    """Any member of staff, whatever their studies."""

    def admit(request: Request, arguments: dict[str, Any]) -> HttpResponse | None:
        return None if request.user.is_authenticated else _to_sign_in(request)

    return _guard(view, Rule("signed in"), admit)


def staff(role: Role, *other_roles: Role, or_owner: bool = False) -> Callable[[View], View]:
    """Staff with one of these roles in the URL's `<study>`, which the view receives as a Study.

    With `or_owner`, that may also be the holder of the visitor's own audits. See `Study.owner`.
    """
    rule = Rule("staff", frozenset((role, *other_roles)))

    def admit(request: Request, arguments: dict[str, Any]) -> HttpResponse | None:
        if not request.user.is_authenticated:
            return _to_sign_in(request)
        public_id = arguments["study"]
        held = sql.select({"s": Study}, _ROLES, [public_id, request.user.pk]) if public_id.isalnum() else []
        if or_owner and not held and public_id.isalnum():
            held = [[own, role] for own in Study.objects.filter(public_id=public_id, owner=request.user)]
        roles = frozenset(role for _study, role in held)
        if not roles & rule.roles:
            raise Http404
        study = request.study = arguments["study"] = held[0][0]
        request.roles = roles
        if _is_shut(request, study):
            if Role.ORGANISER in roles:
                return send_away(request, reverse("oversight:restored", args=[study.public_id]))
            if Role.OVERSEER in roles:
                return send_away(request, reverse("oversight:oversight", args=[study.public_id]))
            raise StudyShut
        return None

    return lambda view: _guard(view, rule, admit)


def participant_only(view: View) -> View:
    """The participant who is signed in, whom the view receives as `participant`.

    `core.scopes` says whether the URL also needs their private words.
    """

    def admit(request: Request, arguments: dict[str, Any]) -> HttpResponse | None:
        participant = current_participant(request)
        if participant is None:
            return send_away(request, reverse("accounts:join"))
        request.participant = arguments["participant"] = participant
        request.study = participant.study
        is_lapsed = clock.now().timestamp() > request.session.get(UNTIL_KEY, inf)
        request.words = 0 if is_lapsed else request.session.get(WORDS_KEY, 0)
        request.opens = Scope.of_words(request.words)
        translation.activate(participant.language)
        if _is_shut(request, participant.study):
            raise StudyShut
        match = request.resolver_match
        return ask_for_words(request, scopes.needed_for(match.view_name if match else ""))

    return _guard(view, Rule("participant"), admit)


def _is_shut(request: Request, study: Study) -> bool:
    match = request.resolver_match
    return study.is_shut and not (match and match.view_name in _OPEN_WHILE_SHUT)


def current_participant(request: HttpRequest) -> Participant | None:
    """None too if the card or the link that they came by has been replaced since."""
    session = request.session
    public_id = session.get(PARTICIPANT_KEY)
    found = find_participant("public_id", public_id) if public_id else None
    if found is None or session.get(SERIES_KEY, 0) != found.sign_in_series:
        return None
    return found if session.get(LINK_KEY, found.link_series) == found.link_series else None


def ask_for_words(request: Request, needed: Scope, back: str = "") -> HttpResponse | None:
    """The way to the page that asks for their private words, unless they have given those needed."""
    if request.opens < needed:
        back = back or (request.get_full_path() if request.method == "GET" else "")
        return send_away(
            request, reverse("accounts:unlock") + (f"?{urlencode({'next': back})}" if back else "")
        )
    # The words must not lapse while they are filling in a private page. This seldom writes.
    until = clock.now().timestamp() + WORDS_HOLD_SECONDS
    if needed and request.session.get(UNTIL_KEY, inf) < until - 3600:
        request.session[UNTIL_KEY] = until
    return None


def send_away(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that a script will not mistake for the answer that it asked for."""
    if "HX-Request" in request.headers:
        return HttpResponse(status=401, headers={"HX-Redirect": url})
    if wants_json(request):
        return JsonResponse({"error": _("You are signed out."), "redirect": url}, status=401)
    return HttpResponseRedirect(url)


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    is_page = request.method == "GET" and "HX-Request" not in request.headers
    query = f"?{urlencode({'next': request.get_full_path()})}" if is_page else ""
    return send_away(request, reverse("accounts:sign_in") + query)


def _guard(
    view: View, rule: Rule, admit: Callable[[Request, dict[str, Any]], HttpResponse | None] | None
) -> View:
    async def guarded_async(request: Request, **arguments: Any) -> Any:
        refusal = await sync_to_async(admit)(request, arguments) if admit else None
        return refusal or await view(request, **arguments)

    def guarded_sync(request: Request, **arguments: Any) -> Any:
        refusal = admit(request, arguments) if admit else None
        return refusal or view(request, **arguments)

    guarded: Any = wraps(view)(guarded_async if iscoroutinefunction(view) else guarded_sync)
    guarded.access = rule
    return guarded  # type: ignore[no-any-return]


def next_url(request: HttpRequest, otherwise: str) -> str:
    """Where the request asks to go next, if that is on this server."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_local else otherwise
