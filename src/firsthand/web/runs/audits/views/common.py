from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from firsthand.errors import FirsthandError
from firsthand.tables import Used
from firsthand.web.runs.audits.showing import without_flags
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study

auditor = staff(Role.ORGANISER, or_owner=True)


def run_in(study: Study, public_id: str, **conditions: Any) -> Run:
    return get_object_or_404(Run, study=study, public_id=public_id, **conditions)


def sent(request: Request) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def to_run(request: Request, run: Run) -> HttpResponse:
    url = reverse("audits:detail", args=[request.study.public_id, run.public_id])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _say_columns(request: Request, used: Used) -> None:
    """On the next page, so that an organiser sees if a column of their table was not understood."""
    sentences = (
        _("Columns used: %(names)s."),
        _("Columns left out: %(names)s."),
        _("Sheets read: %(names)s."),
        _("Sheets left out: %(names)s."),
    )
    said = (each % {"names": names} for each, names in zip(sentences, used.lists, strict=True) if names)
    messages.info(request, " ".join(said))


def form_page(
    request: Request,
    template: str,
    form: Any,
    act: Callable[[], Run],
    tables: Sequence[Used] = (),
    **context: Any,
) -> HttpResponse:
    """A script gets only what is wrong, so that the form keeps its file and its keys.

    `act` may add to `tables` what it read of an upload.
    """
    if form.is_valid():
        try:
            run = act()
        except FirsthandError as error:
            form.add_error(None, without_flags(str(error)))
        else:
            for used in tables:
                _say_columns(request, used)
            return to_run(request, run)
    is_part = request.htmx and request.method == "POST"
    return render(request, "audits/problems.html" if is_part else template, {"form": form, **context})
