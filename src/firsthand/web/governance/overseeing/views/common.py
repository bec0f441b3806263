"""One small page for each step that asks for words, so that a refusal never loses what was typed."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import TextField
from firsthand.web.studies.access import Request
from firsthand.web.studies.conflicts import CheckedForm
from firsthand.web.studies.models import Study


def address(page: str, study: Study, *arguments: str) -> str:
    return reverse(f"oversight:{page}", args=[study.public_id, *arguments])


def posted(request: Request) -> Any:
    return request.POST if request.method == "POST" else None


def prose(label: Any, *, most: int = 5000, **options: Any) -> TextField:
    return TextField(label=label, max_length=most, widget=forms.Textarea({"rows": 4}), **options)


def form_of(request: Request, **fields: forms.Field) -> forms.Form:
    form = forms.Form(posted(request), request.FILES if request.method == "POST" else None)
    form.fields.update(fields)
    return form


def form_about(request: Request, stored: Any, /, **fields: forms.Field) -> CheckedForm:
    """For a step that acts on `stored`. It is not taken from a page that showed something else."""
    form = CheckedForm(posted(request), request.FILES if request.method == "POST" else None, stored=stored)
    form.fields.update(fields)
    return form


def ask(
    request: Request,
    form: forms.Form,
    act: Callable[..., object],
    *,
    back: str,
    template: str = "oversight/ask.html",
    **context: Any,
) -> HttpResponse:
    """Call `act` with the form's values. It may return a page of its own, or the words to say."""
    if form.is_valid():
        try:
            done = act(**form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if isinstance(done, HttpResponse):
                return done
            messages.success(request, done if isinstance(done, str) else _("Saved."))
            return redirect(back)
    context = {"base": "core/staff.html", "form": form, "back": back, **context}
    status = form.status if isinstance(form, CheckedForm) else 422 if form.errors else 200
    return render(request, template, context, status=status)


def download(content: str, name: str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
