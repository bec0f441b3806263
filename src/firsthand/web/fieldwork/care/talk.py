"""The written talk between a participant and the staff who answer their alert."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.forms import TextField
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import SupportMessage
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
    notes: list[SupportMessage] = list(participant.notes.select_related("author"))
    return {"notes": notes, "message_id": new_public_id()}


def first_error(form: NoteForm) -> str:
    return str(next(iter(form.errors.values()))[0])
