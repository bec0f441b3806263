"""A participant's notes."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.web.core.forms import LongText
from firsthand.web.fieldwork.care import flags, screening
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import PeerNote
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, new_public_id


class NoteForm(forms.Form):
    text = LongText(
        rows=3,
        max_length=notes.LONGEST,
        label=gettext_lazy("Your note"),
        help_text=gettext_lazy(
            "A few kind words are enough. Leave out names, contact details and anything that the AI said."
        ),
    )
    message_id = forms.SlugField(max_length=64, widget=forms.HiddenInput)
    answers = forms.SlugField(max_length=16, required=False, widget=forms.HiddenInput)


class ReportForm(forms.Form):
    text = LongText(
        rows=3,
        max_length=notes.LONGEST,
        label=gettext_lazy("What was wrong with it? You can leave this empty."),
        required=False,
    )


def _received(participant: Participant, public_id: str) -> PeerNote | None:
    return notes.received(participant).filter(public_id=public_id).first() if public_id.isalnum() else None


@participant_only
def page(request: Request, participant: Participant) -> HttpResponse:
    answering = _received(participant, request.POST.get("answers") or request.GET.get("answer", ""))
    form = NoteForm(initial={"message_id": new_public_id(), "answers": answering and answering.public_id})
    if request.method == "POST":
        heard = screening.hear(participant, flags.Source.PEER_NOTE, request.POST.get("text", ""))
        form = NoteForm(request.POST.copy())
        try:
            sent = notes.send(participant, **form.cleaned_data) if form.is_valid() else None
        except BadInput as refusal:
            sent = None
            form.add_error(None, str(refusal))
            form.data["message_id"] = new_public_id()  # type: ignore[index]
        if heard.is_likely:
            return redirect("care:support")
        if sent:
            messages.success(request, _("Thank you. Someone on the team will read your note and pass it on."))
            return redirect("peers:notes")
    context = {
        "form": form,
        "answering": answering,
        "refusal": notes.why_not(participant),
        "opens_at": notes.opens_at(participant),
        "withheld": replace(flags.withheld(participant.study), is_unsure=False),
        "received": notes.received(participant)[:100],
        "sent": participant.peer_notes.order_by("-pk")[:100],
        "receives": notes.setting_of(participant).receives,
    }
    return render(request, "peers/notes.html", context)


@participant_only
def report(request: Request, participant: Participant, note: str) -> HttpResponse:
    found = _received(participant, note)
    is_post = request.method == "POST"
    in_crisis = screening.hear(participant, flags.Source.PEER_REPORT, request.POST.get("text", "")).is_likely
    if found is None:
        if not is_post:
            raise Http404
        return redirect("care:support" if in_crisis else "peers:notes")
    form = ReportForm(request.POST if is_post else None)
    if form.is_valid():
        notes.report(participant, found, form.cleaned_data["text"])
        messages.success(request, _("The note is off your page, and the team will look at it. We are sorry."))
    elif not in_crisis:
        return render(request, "peers/report.html", {"form": form, "note": found})
    return redirect("care:support" if in_crisis else "peers:notes")


@participant_only
@require_POST
def choose(request: Request, participant: Participant) -> HttpResponse:
    receives = request.POST.get("receives") == "yes"
    notes.choose(participant, receives=receives)
    messages.success(
        request, _("You can receive notes again.") if receives else _("You will get no more notes.")
    )
    return redirect("peers:notes")
