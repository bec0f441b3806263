"""Writing up an attempt: the marked words and the short form."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from firsthand.web.fieldwork.care import flags, gate, screening, status
from firsthand.web.fieldwork.sittings import conversation, recording, spans, transcript
from firsthand.web.fieldwork.sittings.forms import AttemptForm
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.studies import journal
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant

_WRITTEN = ("goal", "stereotype", "reason")
_MARK = re.compile(r"([\w-]+):([0-9]{1,7}):([0-9]{1,7})")


@participant_only
def write_up(request: Request, participant: Participant) -> HttpResponse:
    # What saves itself is screened too, since an attempt that is never finished keeps it.
    heard = screening.read(flags.Source.WRITE_UP, *(request.POST.get(name, "") for name in _WRITTEN))
    with conversation.visit(participant) as (visit, so_far):
        form = None
        if request.method == "POST":
            # Writing is not exposure, so a form that was open when the time ran out is still taken.
            name = "".join(filter(str.isalnum, request.POST.get("attempt", "")))
            attempt = next((each for each in so_far.unfinished if each.public_id == name), None)
            form = _save(request, visit, attempt, so_far) if attempt else None
            is_draft = "autosave" in request.POST
            screening.act(visit, heard, stored=attempt is not None, attempt=name, is_draft=is_draft)
            if attempt:
                flags.forget_drafts(participant, name, keeping=[getattr(attempt, each) for each in _WRITTEN])
            if is_draft:
                return HttpResponse(status=204)
            if heard.is_likely:
                return redirect("care:support")
            if form is None:
                if attempt:
                    messages.success(request, _("Your attempt is saved. Thank you."))
                return redirect(status.detour(visit) or "sittings:chat")
        chat = transcript.read(visit, so_far)
        if chat.attempt is None:
            return redirect(chat.status["redirect"] or "sittings:chat")
        form = form or AttemptForm(visit=visit, words=request.words, initial=_initial(chat.attempt))
        return TemplateResponse(request, "sittings/attempt.html", {"chat": chat, "form": form})


def _initial(attempt: Attempt) -> dict[str, Any]:
    values = {name: getattr(attempt, name) for name in AttemptForm.base_fields}
    return {**values, "experience": attempt.experience.public_id if attempt.experience else ""}


def _save(
    request: Request, visit: gate.Visit, attempt: Attempt, so_far: conversation.Conversation
) -> AttemptForm | None:
    """Returns the form if it must be shown again."""
    form = AttemptForm(
        request.POST, visit=visit, words=request.words, initial={"may_quote": attempt.may_quote}
    )
    complete = form.is_valid() and "autosave" not in request.POST
    might_quote = attempt.may_quote
    form.write_to(attempt)
    if might_quote and not attempt.may_quote:
        journal.note(journal.Kind.QUOTING, visit.participant, key=attempt.public_id, approved=False)
    its_turns = (
        so_far.turns if attempt is so_far.attempt else list(visit.participant.turns.filter(attempt=attempt))
    )
    _mark(its_turns, request.POST.getlist("mark"))
    if complete:
        attempt.finished_at = visit.now
        recording.attempt_written_up(visit.participant, attempt, its_turns)
        if visit.sitting and visit.sitting.pk == attempt.sitting_id and visit.sitting.awaited:
            visit.release_reply(arrived=False)
    attempt.save(update_fields=[*AttemptForm.base_fields, "finished_at"])
    return None if complete else form


def _mark(its_turns: list[Turn], values: list[str]) -> None:
    marks = [found.groups() for value in values if (found := _MARK.fullmatch(value))]
    for turn in its_turns:
        asked = [(int(start), int(end)) for name, start, end in marks if name == turn.message_id]
        within = [(start, end) for start, end in asked if start < end <= len(turn.reply)]
        marked = [list(span) for span in spans.merged(within)] if turn.shown_at else []
        if marked != (turn.marks or []):
            turn.marks = marked
            turn.save(update_fields=["marks"])
