"""The written talk between a participant and the staff who answer their alert."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.errors import wants_json
from firsthand.web.core.forms import TextField
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, new_public_id

LONGEST_NOTE = 4000


class NoteForm(forms.Form):
    text = TextField(max_length=LONGEST_NOTE, error_messages={"required": _("Write a message first.")})
    message_id = forms.SlugField(max_length=64)


def add(visit: Visit, form: NoteForm, author: User | None = None) -> bool:
    """Add a message. False if it was added already."""
    values = form.cleaned_data
    _note, is_new = visit.participant.notes.get_or_create(
        message_id=values["message_id"], defaults={"text": values["text"], "author": author}
    )
    return is_new


def context(participant: Participant) -> dict[str, Any]:
    return {"notes": list(participant.notes.select_related("author")), "message_id": new_public_id()}


def answer(request: HttpRequest, form: NoteForm, *page: str) -> HttpResponse:
    """Tell a script whether the message was taken, or send a plain form back to `page`."""
    error = first_error(form)
    if wants_json(request):
        return JsonResponse({"error": error}, status=400 if error else 200)
    if error:
        messages.error(request, error)
    return redirect(*page)


def first_error(form: forms.Form) -> str:
    return next((str(errors[0]) for errors in form.errors.values()), "")
