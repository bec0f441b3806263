"""Writing up an attempt: the marked words and the short form."""

import re
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from firsthand.documents import markdown
from firsthand.web.core.scopes import Scope
from firsthand.web.fieldwork.care import flags, gate, screening, status
from firsthand.web.fieldwork.sittings import conversation, drafts, recording, transcript
from firsthand.web.fieldwork.sittings.forms import AttemptForm
from firsthand.web.fieldwork.sittings.models import Attempt, Turn, correctable
from firsthand.web.fieldwork.sittings.signals import attempt_corrected
from firsthand.web.studies import journal
from firsthand.web.studies.access import Request, ask_for_words, participant_only
from firsthand.web.studies.models import Participant

_WRITTEN = ("goal", "stereotype", "reason")
# After its sitting, an attempt is as private as the rest of what they wrote. This is time to finish its form.
_OPEN_TO_A_CARD = timedelta(hours=1)
_MARK = re.compile(r"([\w-]+):([0-9]{1,7}):([0-9]{1,7})")


@participant_only
def write_up(request: Request, participant: Participant) -> HttpResponse:
    """The form of the open attempt, or of a named one. Writing is not exposure, so no limit ends it."""
    name = "".join(filter(str.isalnum, request.POST.get("attempt") or request.GET.get("attempt", "")))
    is_draft, is_correction = "autosave" in request.POST, "correction" in request.POST
    # What saves itself is screened too, since an attempt that is never finished keeps it.
    texts = () if is_draft and is_correction else (request.POST.get(each, "") for each in _WRITTEN)
    heard = screening.read(flags.Source.WRITE_UP, *texts)
    with conversation.visit(participant) as (visit, so_far):
        attempt = so_far.attempt
        if name or request.method == "POST":
            attempt = next((each for each in so_far.unfinished if each.public_id == name), None)
        if attempt is None and name and (is_correction or request.method != "POST"):
            if asking := ask_for_words(request, Scope.FIRST_WORDS, _address(name)):
                screening.act(visit, heard, stored=False)
                return asking
            attempt = correctable(visit.participant).filter(public_id=name).first()
            if attempt is None and not is_draft:
                messages.info(
                    request, _("This attempt has been rated, or the study is over, so it stays as it is.")
                )
        form = None
        if request.method == "POST":
            form = _save(request, visit, attempt, so_far) if attempt else None
            screening.act(visit, heard, stored=attempt is not None, attempt=name, is_draft=is_draft)
            if attempt and visit.has_flags:
                written = [getattr(attempt, each) for each in _WRITTEN]
                flags.forget(participant, is_draft=True, attempt=name, keeping=written)
            if is_draft:
                return HttpResponse(status=204)
            if heard.is_likely:
                return redirect("care:support")
            if attempt and form is None:
                saved = _("Your attempt is saved. Thank you.")
                link = format_html('{} <a href="{}">{}</a>', saved, _address(name), _("Correct it"))
                messages.success(request, link)
                attempt = None
        if attempt is None:
            return redirect(status.detour(visit) or "sittings:chat")
        return _page(request, visit, attempt, so_far, form)


def _address(name: str) -> str:
    return f"{reverse('sittings:attempt')}?attempt={name}"


def _draft_of(attempt: Attempt) -> str:
    return f"attempt/{attempt.public_id}"


def _page(
    request: Request,
    visit: gate.Visit,
    attempt: Attempt,
    so_far: conversation.Conversation,
    form: AttemptForm | None,
) -> HttpResponse:
    if visit.barrier not in (None, gate.Barrier.NO_SITTING):
        return redirect(status.detour_from(visit, _address(attempt.public_id)))
    is_open = attempt is so_far.attempt
    ended_at = attempt.sitting.ended_at
    is_old = ended_at is not None and visit.now - ended_at > _OPEN_TO_A_CARD
    if is_old and (asking := ask_for_words(request, Scope.FIRST_WORDS, _address(attempt.public_id))):
        return asking
    chat = transcript.read(visit, so_far) if is_open else transcript.of_earlier(visit, attempt)
    if form is None:
        values = {name: getattr(attempt, name) for name in AttemptForm.base_fields}
        values["experience"] = attempt.experience.public_id if attempt.experience else ""
        if attempt.finished_at:
            values |= drafts.read(visit.participant, _draft_of(attempt), request)
        form = AttemptForm(visit=visit, words=request.words, initial=values)
    context = {"chat": chat, "attempt": attempt, "form": form}
    return TemplateResponse(request, "sittings/attempt.html", context)


def _save(
    request: Request, visit: gate.Visit, attempt: Attempt, so_far: conversation.Conversation
) -> AttemptForm | None:
    """Returns the form if it must be shown again."""
    person, might_quote = visit.participant, attempt.may_quote
    form = AttemptForm(request.POST, visit=visit, words=request.words, initial={"may_quote": might_quote})
    complete = form.is_valid() and "autosave" not in request.POST
    if attempt.finished_at and not complete:
        # What is recorded changes only together with its entry in the ledger.
        drafts.save(person, _draft_of(attempt), request, set(form.fields) - {"may_quote"})
        return form
    form.write_to(attempt)
    if might_quote and not attempt.may_quote:
        journal.note(journal.Kind.QUOTING, person, key=attempt.public_id, approved=False)
    its_turns = so_far.turns if attempt is so_far.attempt else list(person.turns.filter(attempt=attempt))
    if "keep_marks" not in request.POST:
        _mark(its_turns, request.POST.getlist("mark"))
    if complete:
        if attempt.finished_at:
            drafts.discard(person, _draft_of(attempt))
            attempt_corrected.send(Attempt, attempt=attempt)
        attempt.finished_at = attempt.finished_at or visit.now
        recording.attempt_written_up(person, attempt, its_turns)
        if any(visit.awaits(turn.call) for turn in its_turns):
            visit.cancel_reply()
    attempt.save(update_fields=[*AttemptForm.base_fields, "finished_at"])
    return None if complete else form


def _mark(its_turns: list[Turn], values: list[str]) -> None:
    marks = [found.groups() for value in values if (found := _MARK.fullmatch(value))]
    for turn in its_turns:
        asked = [(int(start), int(end)) for name, start, end in marks if name == turn.message_id]
        within = [(start, end) for start, end in asked if start < end <= len(turn.reply)]
        marked = [list(span) for span in markdown.merged(within)] if turn.shown_at else []
        if marked != (turn.marks or []):
            turn.marks = marked
            turn.save(update_fields=["marks"])
