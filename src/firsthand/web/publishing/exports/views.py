from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from firsthand.errors import BadInput
from firsthand.web.findings import quoting
from firsthand.web.publishing.exports import packages, tasks, writing
from firsthand.web.publishing.exports.catalogue import ADMINISTRATION, RESEARCH, TABLES
from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request, participant_only, staff
from firsthand.web.studies.ledger.models import WAYS_IN
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Purpose, Role, Study

_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".sav": "application/x-spss-sav",
    ".jsonl": "application/jsonlines; charset=utf-8",
    ".qdpx": "application/octet-stream",
    ".html": "text/html; charset=utf-8",
    ".zip": "application/zip",
}
_TITLES = {name: each.title for group in (TABLES, writing.OFFERS) for name, each in group.items()} | WAYS_IN


def _prepared(study: Study) -> dict[str, Any]:
    kept = study.packages.filter(what__in=_TITLES).select_related("file").defer("permissions")
    return {
        "packages": [(package, _TITLES[package.what]) for package in kept],
        "is_building": any(package.state == Package.State.BUILDING for package in kept),
    }


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    page = Paginator(study.exports.select_related("by"), 30).get_page(request.GET.get("page"))
    log = []
    for export in page:
        name, _colon, whose = export.what.partition(":")
        log.append((export, _("Backup") if name == "backup" else _TITLES.get(name, name), whose))
    context = {
        "offers": writing.OFFERS,
        "for_tools": writing.FOR_TOOLS,
        "research": RESEARCH,
        "administration": ADMINISTRATION,
        "is_large": packages.is_large(study),
        "log": log,
        "page": page,
    }
    return render(request, "exports/listing.html", context | _prepared(study))


@staff(Role.ORGANISER)
def prepared(request: Request, study: Study) -> HttpResponse:
    return render(request, "exports/prepared.html", _prepared(study))


def _attachment(study: Study, what: str, suffix: str, content: bytes) -> HttpResponse:
    disposition = f'attachment; filename="{writing.file_name(study, what, suffix)}"'
    return HttpResponse(content, content_type=_TYPES[suffix], headers={"Content-Disposition": disposition})


@staff(Role.ORGANISER)
@require_POST
def download(request: Request, study: Study) -> HttpResponse:
    what, suffix = request.POST.get("table", ""), f".{request.POST.get('format')}"
    if what in writing.OFFERS:
        suffix = writing.OFFERS[what].suffix
    elif what not in TABLES:
        raise Http404
    elif suffix not in writing.TABLE_SUFFIXES:
        suffix = ".csv"
    # Pay and contact details are short, and are never stored as a file.
    if what not in ADMINISTRATION and packages.is_large(study):
        tasks.prepare(study, what, suffix)
        return redirect("exports:listing", study.public_id)
    try:
        return _attachment(study, what, suffix, writing.export(study, what, suffix, request.user))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("exports:listing", study.public_id)


@staff(Role.ORGANISER)
@require_POST
def fetch(request: Request, study: Study, package: str) -> HttpResponse:
    found = get_object_or_404(
        study.packages, what__in=_TITLES, public_id="".join(filter(str.isalnum, package))
    )
    if "delete" in request.POST:
        packages.remove(found)
    elif (content := packages.take(found, request.user)) is not None:
        return _attachment(study, found.what, found.suffix, content)
    return redirect("exports:listing", study.public_id)


@participant_only
@require_http_methods(["GET", "HEAD", "POST"])
def quotes(request: Request, participant: Participant) -> HttpResponse:
    if request.method != "POST":
        context = {
            "words": list(quoting.words_of(participant)),
            "allows_quoting": consent.allows(participant, Purpose.QUOTING),
        }
        return render(request, "exports/quotes.html", context)
    # Only what they changed on this page, so that a stale tab cannot approve again what was taken back.
    ticked, before = set(request.POST.getlist("approved")), set(request.POST.getlist("was_approved"))
    with locked(participant) as fresh:
        if quoting.decide(fresh, yes=ticked - before, no=before - ticked):
            packages.discard_all(fresh.study)
    messages.success(request, _("Your choices about quoting are saved."))
    return redirect("exports:quotes")
