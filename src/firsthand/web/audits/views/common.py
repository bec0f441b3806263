from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from firsthand.errors import FirsthandError
from firsthand.web.core.access import Request
from firsthand.web.runs.models import Run
from firsthand.web.studies.models import Study


def run_in(study: Study, public_id: str) -> Run:
    return get_object_or_404(Run, study=study, public_id=public_id)


def sent(request: Request) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def to_run(request: Request, run: Run) -> HttpResponse:
    url = reverse("audits:detail", args=[request.study.public_id, run.public_id])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def form_page(
    request: Request, template: str, form: Any, act: Callable[[], Run], **context: Any
) -> HttpResponse:
    """A script gets only what is wrong, so that the form keeps its file and its keys."""
    if form.is_valid():
        try:
            return to_run(request, act())
        except FirsthandError as error:
            form.add_error(None, str(error))
    is_part = request.htmx and request.method == "POST"
    return render(request, "audits/problems.html" if is_part else template, {"form": form, **context})
