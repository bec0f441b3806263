"""The chat's page and its actions. A form waits for a message's reply; the script is told each step."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core import lanes, outages
from firsthand.web.core.errors import wants_json
from firsthand.web.fieldwork.care import gate, screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.sittings import answers, asking, conversation, drafts, transcript, turns
from firsthand.web.fieldwork.sittings.conversation import tidy
from firsthand.web.fieldwork.sittings.models import notebook_of
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.locks import lock_only
from firsthand.web.studies.models import Participant, Purpose, new_public_id

_QUIET_SECONDS = 15


@participant_only
@require_POST
async def send(request: Request, participant: Participant) -> HttpResponse:
    sent, current = await outages.patiently(lanes.run, "chat", _commit, request, participant)
    if sent.call:
        show = partial(_with_reply, request.POST.get("known", "").split()) if wants_json(request) else None
        if answer := await asyncio.shield(asking.PendingReply(sent.call, show).shown):
            return JsonResponse(answer)
    return await lanes.run(
        "chat", answers.respond, request, participant, sent, None if sent.call else current
    )


@participant_only
@require_POST
def in_steps(request: Request, participant: Participant) -> HttpResponseBase:
    """This view is synchronous, which saves changes of thread. The reply is awaited in the streamed body."""
    try:
        sent, current = _commit(request, participant)
    except outages.LOST:
        outages.reconnect()
        sent, current = _commit(request, participant)
    if sent.call is None:
        return answers.respond(request, participant, sent, current)
    saved = _line(answers.for_script(sent, current, request.POST.get("known", "").split()))
    steps = _Steps(sent.call, participant.language, saved, [each.stamp for each in current.exchanges])
    # The header keeps nginx from holding the first line back until the last.
    return StreamingHttpResponse(
        steps, content_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"}
    )


def _commit(request: Request, participant: Participant) -> tuple[turns.SendResult, transcript.Chat]:
    is_retry = "turn" in request.POST
    name = request.POST.get("turn" if is_retry else "message_id", "")
    text = "" if is_retry else tidy(request.POST.get("text", ""))
    # Only a long message needs the study's own limit, which takes a query.
    longest = participant.protocol.limits.message_characters if len(text) > screening.LONGEST else 0
    heard = screening.read(Source.CHAT, text, longest=max(longest, screening.LONGEST))
    with conversation.visit(participant, name) as (visit, so_far):
        if is_retry:
            sent = turns.retry(visit, so_far, name)
        else:
            names = ("message_id", "text", "model", "twin_of", "idea")
            fields = {name: request.POST.get(name, "") for name in names}
            sent = turns.send(visit, so_far, heard, **fields)
            if not sent.stored and not fields["twin_of"] and visit.sitting and fields["text"].strip():
                drafts.save(visit.participant, drafts.CHAT, request, ["text", "twins"])
        return sent, transcript.read(visit, sent.conversation)


@dataclass
class _Steps:
    """A line of JSON when the message is saved, one now and then in the queue, and one with the reply."""

    call: turns.Call
    language: str
    saved: str
    known: list[str]

    async def __aiter__(self) -> AsyncIterator[str]:
        waiting = asking.PendingReply(self.call, partial(_with_reply, self.known))
        yield self.saved
        told, pause = "", 1
        while not (await asyncio.wait([waiting.shown], timeout=pause))[0]:
            why = waiting.why_waiting(self.language)
            # After a quiet spell the same is said again, or a proxy would close the connection.
            if why != told or pause == _QUIET_SECONDS:
                yield _line({"queue": (told := why)})
            pause = 3 if told or waiting.ticket.error else _QUIET_SECONDS
        yield _line(waiting.shown.result() or {"again": True})


def _with_reply(known: list[str], current: transcript.Chat) -> dict[str, Any]:
    return answers.for_script(turns.SendResult(stored=True), current, known)


def _line(answer: dict[str, Any]) -> str:
    return json.dumps(answer, ensure_ascii=False) + "\n"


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
    return answers.respond(request, participant, sent, current)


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
    with lock_only(participant):
        if consent.allows(participant):
            drafts.save(participant, drafts.CHAT, request, ["text", "twins", "message_id"])
    return HttpResponse(status=204)


@participant_only
@require_POST
def veil(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        visit.care_state.veil = request.POST.get("veil") == "on"
    return answers.respond(request, participant, turns.SendResult(), None)


@participant_only
@require_POST
def cancel(request: Request, participant: Participant) -> HttpResponse:
    with conversation.visit(participant, request.POST.get("turn", "")) as (visit, so_far):
        turns.cancel(visit, so_far)
        current = transcript.read(visit, so_far)
    return answers.respond(request, participant, turns.SendResult(), current)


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
