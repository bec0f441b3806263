"""Staff see no transcript by default. Opening one takes a reason, which the participant can read."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.forms import TextField, posted
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.board import find_person
from firsthand.web.fieldwork.care.models import Incident
from firsthand.web.fieldwork.sittings import transcript
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


class ReasonForm(forms.Form):
    reason = TextField(
        label=_("Why do you need to read it?"),
        help_text=_(
            "Your name and this reason go into the incident log and onto the participant's own page."
        ),
        min_length=5,
        max_length=500,
    )


@staff(Role.FACILITATOR, Role.ORGANISER)
def open_transcript(request: Request, study: Study, person: str) -> HttpResponse:
    found = find_person(study, person)
    form = ReasonForm(posted(request))
    context: dict[str, Any] = {"person": found, "form": form}
    if form.is_valid():
        with gate.visit(found, present=False) as visit:
            visit.log(Incident.Kind.OPENED, by=request.user, note=form.cleaned_data["reason"])
            every = list(visit.participant.turns.filter(attempt=visit.participant.attempts.last()))
            awaited = visit.sitting.awaited if visit.sitting else ""
            exchanges = transcript.exchanges(every, awaited, []) + transcript.held_back(visit.participant)
            context |= {"opened": True, "exchanges": exchanges}
    return TemplateResponse(request, "sittings/opening.html", context)
