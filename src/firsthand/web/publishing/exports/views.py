"""The pages of the exports and of the study report, and a participant's choices about quoting."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from firsthand.errors import BadInput
from firsthand.web.core.downloads import attachment, report_page
from firsthand.web.findings import quoting
from firsthand.web.publishing.exports import packages, tasks, writing
from firsthand.web.publishing.exports.catalogue import ADMINISTRATION, RESEARCH, TABLES
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request, participant_only, staff
from firsthand.web.studies.ledger.models import WAYS_IN
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Purpose, Role, Study

# A stored report is a package too, so it is logged, and deleted when consent changes.
_REPORTS = ("report", "public-report")
_TITLES = {name: each.title for group in (TABLES, writing.OFFERS) for name, each in group.items()} | WAYS_IN


def _prepared(study: Study) -> dict[str, Any]:
    kept = study.packages.filter(what__in=_TITLES).select_related("file").defer("permissions")
    titled = [(package, _TITLES[package.what]) for package in kept]
    return {"packages": titled, "is_building": packages.any_building(kept)}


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
        return attachment(
            writing.export(study, what, suffix, request.user), writing.file_name(study, what, suffix)
        )
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("exports:listing", study.public_id)


@staff(Role.ORGANISER)
@require_POST
def fetch(request: Request, study: Study, package: str) -> HttpResponse:
    found = get_object_or_404(study.packages, what__in=_TITLES, public_id=package)
    if "delete" in request.POST:
        packages.remove(found)
    elif (content := packages.take(found, request.user)) is not None:
        return attachment(content, writing.file_name(study, found.what, found.suffix))
    return redirect("exports:listing", study.public_id)


@staff(Role.ORGANISER)
def reports(request: Request, study: Study, template: str) -> HttpResponse:
    """The page, or the part of it that refreshes while a report is built."""
    kept = study.packages.filter(what__in=_REPORTS).defer("permissions")
    stored = {(each.what, each.language): each for each in kept}
    languages = sorted(settings.LANGUAGES, key=lambda language: language[0] != study.language)
    kinds = [
        (kind, writing.OFFERS[kind], [(code, name, stored.get((kind, code))) for code, name in languages])
        for kind in _REPORTS
    ]
    return render(request, template, {"kinds": kinds, "is_building": packages.any_building(kept)})


@staff(Role.ORGANISER)
@require_POST
def build_report(request: Request, study: Study) -> HttpResponse:
    kind, language = request.POST.get("kind"), request.POST.get("language")
    if kind not in _REPORTS or language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        tasks.prepare(study, kind, ".html")
    return redirect("report:listing", study.public_id)


@staff(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
def read_report(request: Request, study: Study, copy: str) -> HttpResponse:
    """A POST downloads it. Viewing is logged as well, since a page that is open can be saved."""
    package = study.packages.filter(what__in=_REPORTS, public_id=copy).first()
    content = packages.take(package, request.user) if package else None
    if package is None or content is None:
        messages.warning(request, _("That copy of the report is no longer kept. Build it again."))
        return redirect("report:listing", study.public_id)
    name = writing.file_name(study, f"{package.what}-{package.language}", ".html")
    return attachment(content, name) if request.method == "POST" else report_page(content)


@participant_only
@require_http_methods(["GET", "HEAD", "POST"])
def quotes(request: Request, participant: Participant) -> HttpResponse:
    if request.method != "POST":
        allows_quoting = consent.allows(participant, Purpose.QUOTING)
        context = {"words": list(quoting.words_of(participant)), "allows_quoting": allows_quoting}
        return render(request, "exports/quotes.html", context)
    # Only what they changed on this page, so that a stale tab cannot approve again what was taken back.
    ticked, before = set(request.POST.getlist("approved")), set(request.POST.getlist("was_approved"))
    with locked(participant) as fresh:
        if quoting.decide(fresh, yes=ticked - before, no=before - ticked):
            packages.discard_all(fresh.study)
    messages.success(request, _("Your choices about quoting are saved."))
    return redirect("exports:quotes")
