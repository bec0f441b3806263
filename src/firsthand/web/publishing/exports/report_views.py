"""A stored report is one of the exports' packages, so it is logged, and deleted when consent changes."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from firsthand.web.publishing.exports import packages, tasks, writing
from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study

_KINDS = ("report", "public-report")
_SUFFIX = ".html"
# The report is one file with its own styles, and runs no script.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"


def _copies(study: Study) -> dict[str, Any]:
    stored = {
        (each.what, each.language): each
        for each in study.packages.filter(what__in=_KINDS).defer("permissions")
    }
    languages = sorted(settings.LANGUAGES, key=lambda language: language[0] != study.language)
    return {
        "kinds": [
            (kind, writing.OFFERS[kind], [(code, name, stored.get((kind, code))) for code, name in languages])
            for kind in _KINDS
        ],
        "is_building": any(each.state == Package.State.BUILDING for each in stored.values()),
    }


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    return render(request, "report/listing.html", _copies(study))


@staff(Role.ORGANISER)
def copies(request: Request, study: Study) -> HttpResponse:
    return render(request, "report/copies.html", _copies(study))


@staff(Role.ORGANISER)
@require_POST
def build(request: Request, study: Study) -> HttpResponse:
    kind, language = request.POST.get("kind"), request.POST.get("language")
    if kind not in _KINDS or language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        tasks.prepare(study, kind, _SUFFIX)
    return redirect("report:listing", study.public_id)


@staff(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
def read(request: Request, study: Study, copy: str) -> HttpResponse:
    """A POST downloads it. Viewing is logged as well, since a page that is open can be saved."""
    package = study.packages.filter(what__in=_KINDS, public_id=copy).first()
    content = packages.take(package, request.user) if package else None
    if package is None or content is None:
        messages.warning(request, _("That copy of the report is no longer kept. Build it again."))
        return redirect("report:listing", study.public_id)
    headers = {"Content-Security-Policy": _POLICY}
    if request.method == "POST":
        name = writing.file_name(study, f"{package.what}-{package.language}", _SUFFIX)
        headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return HttpResponse(content, headers=headers)
