"""The chat's page, and its actions other than sending."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core.errors import wants_json
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.sittings import conversation, drafts, transcript, turns
from firsthand.web.fieldwork.sittings.answers import respond
from firsthand.web.fieldwork.sittings.models import notebook_of
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, Purpose, new_public_id


@participant_only
@require_safe
def chat(request: Request, participant: Participant) -> HttpResponse:
    with conversation.visit(participant) as (visit, so_far):
        current = transcript.read(visit, so_far)
        if wants_json(request):
            sent = turns.SendResult()
        elif visit.barrier or visit.sitting is None:
            return redirect(current.status["redirect"])
        else:
            context = _page(request, visit, current)
            return TemplateResponse(request, "sittings/chat.html", context)
    return respond(request, participant, sent, current)


def _page(request: Request, visit: gate.Visit, current: transcript.Chat) -> dict[str, Any]:
    participant = visit.participant
    draft = drafts.read(participant, drafts.CHAT, request)
    # A draft can arrive after the message that it was a draft of.
    sent = participant.turns.filter(message_id=draft.get("message_id", "")).first() if draft else None
    return {
        "chat": current,
        "protocol": visit.protocol,
        "sitting": visit.sitting,
        "draft": ""
        if sent and sent.text.startswith(draft.get("text", "").strip())
        else draft.get("text", ""),
        "twins": draft.get("twins", ""),
        "message_id": new_public_id(),
        "has_notebook": visit.allows(Purpose.SENSITIVE_DATA),
        "ideas": [entry for entry in notebook_of(participant, request.words) if entry.question],
    }


@participant_only
@require_POST
def save_draft(request: Request, participant: Participant) -> HttpResponse:
    drafts.save_if_allowed(participant, drafts.CHAT, request, ["text", "twins", "message_id"])
    return HttpResponse(status=204)


@participant_only
@require_POST
def veil(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        visit.care_state.veil = request.POST.get("veil") == "on"
    return respond(request, participant, turns.SendResult(), None)


@participant_only
@require_POST
def cancel(request: Request, participant: Participant) -> HttpResponse:
    with conversation.visit(participant, request.POST.get("turn", "")) as (visit, so_far):
        turns.cancel(visit, so_far)
        current = transcript.read(visit, so_far)
    return respond(request, participant, turns.SendResult(), current)


@participant_only
def finish(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        sitting = visit.chat_sitting
        if sitting is None:
            return redirect("journey:next")
        if request.method != "POST":
            context = {"sitting": sitting, "attempt": conversation.read(visit).attempt}
            return TemplateResponse(request, "sittings/finish.html", context)
        # A tab left open since the practice must not end the sitting itself.
        if request.POST.get("phase") == ("practice" if sitting.is_practice else "sitting"):
            visit.finish_sitting(Ending.FINISHED)
            drafts.discard(visit.participant, drafts.CHAT)
    return redirect("journey:next")
