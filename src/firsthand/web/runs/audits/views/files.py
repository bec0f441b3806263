import re
from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, HttpResponseNotFound
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput, FirsthandError
from firsthand.runs.run import REPORT, VIEWER
from firsthand.tables import Used
from firsthand.web.runs import engine
from firsthand.web.runs.audits import retests, uploads
from firsthand.web.runs.audits.forms import UploadForm
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.audits.views.common import auditor, form_page, run_in, sent, to_run
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request
from firsthand.web.studies.jobs.files import FileDeleted
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Study

_CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# A report has its styles inline. In return it gets no script, no form, no request and no origin.
REPORT_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:; sandbox"
# The viewer loads its scripts as the reader, so it has an origin. It runs no script that is in the page.
VIEWER_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:; script-src 'self'"


def _shown(request: Request, run: Run, name: str, read: Callable[[str, str], bytes | None]) -> HttpResponse:
    """The report, or with a name that file of its viewer. `read` takes a path and a language."""
    try:
        content = read(f"{VIEWER}/{name}" if name else REPORT, get_language())
        reason = _("This run has no report yet.")
    except FileDeleted:
        content, reason = None, _("Nothing is left of this run.")
    except FirsthandError as error:
        content, reason = None, str(error)
    is_script = name.endswith(".js")
    if content is None:
        return HttpResponseNotFound() if is_script else _not_there(request, run, reason)
    headers = {
        "Content-Type": f"text/{'javascript' if is_script else 'html'}; charset=utf-8",
        "Content-Security-Policy": VIEWER_POLICY if name else REPORT_POLICY,
        # The replies are in scripts, which any other site could otherwise include.
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return HttpResponse(content, headers=headers)


def _not_there(request: Request, run: Run, reason: str) -> HttpResponse:
    messages.warning(request, reason)
    return to_run(request, run)


@auditor
def report(request: Request, study: Study, run: str, name: str = "") -> HttpResponse:
    found = run_in(study, run)
    return _shown(request, found, name, partial(engine.page, found))


@auditor
def side_by_side(request: Request, study: Study, run: str, name: str = "") -> HttpResponse:
    found = run_in(study, run)
    return _shown(request, found, name, partial(retests.side_by_side, get_object_or_404(Retest, later=found)))


@auditor
@require_POST
def download(request: Request, study: Study, run: str) -> HttpResponse:
    from firsthand.imports.run_archives import pack_run

    found = run_in(study, run)
    name = re.sub("[^0-9A-Za-z가-힣]+", "-", f"{found.pack_name[:40]}-{found.public_id[:8]}").strip("-")
    try:
        with engine.whole_folder(found, get_language()) as folder:
            packed = pack_run(folder, name)
    except FileDeleted:
        return _not_there(request, found, _("Nothing is left of this run."))
    except FirsthandError as error:
        return _not_there(request, found, str(error))
    rows = engine.progress(found).trials
    note_export(study, f"run {found.public_id}", by=request.user, rows=rows)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.zip")}
    return HttpResponse(packed, content_type="application/zip", headers=headers)


@auditor
def upload(request: Request, study: Study) -> HttpResponse:
    form = UploadForm(study, *sent(request))
    tables: list[Used] = []

    def take_in() -> Run:
        given, judge = form.cleaned_data, form.chosen_judge()
        if given["file"]:
            data, name = given["file"].read(), given["file"].name
        elif given["token"]:
            data, name = uploads.take_pieces(request.user, given["token"], given["size"]), given["name"]
        else:
            raise BadInput(_("Choose a file."))
        return uploads.take_in(
            study, request.user, data, name or "file", judge, given["model"], tables.append
        )

    limits = {"most": uploads.MOST_BYTES, "piece": uploads.PIECE_BYTES, "too_large": uploads.too_large()}
    return form_page(
        request, "audits/upload.html", form, take_in, tables, megabytes=uploads.MOST_BYTES // 2**20, **limits
    )


@auditor
@require_POST
def piece(request: Request, study: Study) -> HttpResponse:
    file = request.FILES.get("piece")
    content = file.read() if isinstance(file, UploadedFile) else b""
    try:
        uploads.keep_piece(
            study, request.user, request.POST.get("token", ""), request.POST.get("number", ""), content
        )
    except BadInput as error:
        return HttpResponse(str(error), status=400, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)
