"""One small page for each step that asks for words, so that a refusal never loses what was typed."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import TextField, posted
from firsthand.web.studies.access import Request
from firsthand.web.studies.conflicts import CheckedForm


def prose(label: Any, *, most: int = 5000, **options: Any) -> TextField:
    return TextField(label=label, max_length=most, widget=forms.Textarea({"rows": 4}), **options)


def radios(label: Any, choices: Any, initial: str = "", **options: Any) -> forms.Field:
    """It may be left empty if one of the choices is."""
    options |= {"required": "" not in dict(choices), "widget": forms.RadioSelect}
    return forms.ChoiceField(label=label, choices=choices, initial=initial, **options)


def form_of(request: Request, **fields: forms.Field) -> forms.Form:
    form = forms.Form(posted(request), request.FILES or None)
    form.fields.update(fields)
    return form


def form_about(request: Request, stored: Any, /, **fields: forms.Field) -> CheckedForm:
    """For a step that acts on `stored`. It is not taken from a page that showed something else."""
    form = CheckedForm(posted(request), request.FILES or None, stored=stored)
    form.fields.update(fields)
    return form


def base_of(request: Request) -> str:
    """The template that frames a page for this visitor."""
    if hasattr(request, "roles"):
        return "core/staff.html"
    return "core/participant.html" if hasattr(request, "participant") else "core/base.html"


def ask(
    request: Request,
    form: forms.Form,
    act: Callable[..., object],
    title: str | Promise = "",
    *,
    back: str,
    **context: Any,
) -> HttpResponse:
    """Call `act` with the form's values. It may return a page of its own, or the words to say at `back`.

    `back` is an address, or the name of one of the study's pages. `context` is for oversight/ask.html, or
    names another `template`. With a `warning` the form is only shown.
    """
    back = reverse(back, args=[request.study.public_id]) if back and "/" not in back else back
    if not context.get("warning") and form.is_valid():
        try:
            done = act(**form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if isinstance(done, HttpResponse):
                return done
            messages.success(request, done if isinstance(done, str) else _("Saved."))
            return redirect(back)
    context |= {"base": base_of(request), "form": form, "title": title, "back": back}
    status = form.status if isinstance(form, CheckedForm) else 422 if form.errors else 200
    status = 409 if context.get("warning") else status
    return render(request, context.get("template", "oversight/ask.html"), context, status=status)
