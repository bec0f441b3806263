"""What the chat's actions answer: JSON to a script, and a redirect to a plain form."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.errors import wants_json
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.capacity.queues import Reason
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.sittings import transcript, turns
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Participant

_REFUSALS = {
    "empty": (400, _("Write a message first.")),
    "too_long": (
        400,
        _("This is over the limit of %(limit)s characters. Your text is still here to shorten."),
    ),
    "same_twin": (400, _("Change the words that name the group, so that the two messages differ.")),
    "no_id": (400, _("This page is out of date. Please reload it.")),
    "stale": (409, _("This page is out of date. Please reload it.")),
    "id_used": (409, _("An earlier version of this message was already sent. Send again if you mean to.")),
    "busy": (409, _("Please wait for the reply that is on its way.")),
    "no_replies": (409, _("You have reached the limit on replies. Thank you for all that you did.")),
    "unscreened": (
        409,
        _("One of our safety checks is not working, so the chat cannot take messages just now."),
    ),
    "no_model": (409, _("This model is not available. Finish this attempt, or talk to a person.")),
}
_CLOSED = (409, _("The chat is closed for the moment. Your text is kept."))


def respond(
    request: Request, participant: Participant, sent: turns.SendResult, current: transcript.Chat | None
) -> HttpResponse:
    code, error = 200, ""
    if sent.refusal:
        code, message = _REFUSALS.get(sent.refusal, _CLOSED)
        error = str(message) % {"limit": participant.protocol.limits.message_characters}
    if not wants_json(request):
        if sent.refusal in _REFUSALS:
            messages.error(request, error)
        return redirect("sittings:chat")
    if current is None:
        with gate.visit(participant) as visit:
            current = transcript.read(visit)
    return JsonResponse(for_script(sent, current, request.POST.get("known", "").split(), error), status=code)


def for_script(
    sent: turns.SendResult, current: transcript.Chat, known: list[str], error: str = ""
) -> dict[str, Any]:
    """`known` are the stamps of the exchanges that the page already shows."""
    context = {"chat": current, "known": known}
    states = {each.turn.message_id: each.state for each in current.every_exchange}
    html = "" if current.status["barrier"] else render_to_string("sittings/live.html", context)
    answer = {"stored": sent.stored, "refusal": sent.refusal, "error": error, "turns": states, "html": html}
    attempt = current.attempt.public_id if current.attempt else ""
    # A call that this very request allowed is in no queue yet.
    place = sharing.place_of(current.study, current.awaited) if current.awaited and not sent.call else None
    queue = why_they_wait(*place) if place else ""
    return {**current.status, **answer, "attempt": attempt, "queue": queue}


def why_they_wait(reason: Reason, place: int) -> str:
    """It promises no time, since none is known."""
    cause = {
        "full": _("Many people are asking at once."),
        "quota": _("The AI's provider takes only so many messages a minute."),
        "budget": _("The study's budget for the AI is used up until the organisers add to it."),
        "outage": _("The AI is not answering just now, and we keep trying."),
    }[reason]
    rest = _("Your message is saved and is number %(place)s in the queue. The wait costs you no time.")
    return f"{cause} {rest % {'place': place}}"
