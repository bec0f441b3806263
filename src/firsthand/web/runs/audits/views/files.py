import re

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput, FirsthandError
from firsthand.tables import Used
from firsthand.web.runs import engine
from firsthand.web.runs.audits import retests, uploads
from firsthand.web.runs.audits.forms import UploadForm
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.audits.views.common import form_page, run_in, sent, to_run
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.jobs.files import FileDeleted
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Role, Study

# A report has its styles inline. In return it gets no script, no form, no request and no origin.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; sandbox"
)


def _page(content: bytes) -> HttpResponse:
    return HttpResponse(content, headers={"Content-Security-Policy": REPORT_POLICY})


def _not_there(request: Request, run: Run, reason: str) -> HttpResponse:
    messages.warning(request, reason)
    return to_run(request, run)


@staff(Role.ORGANISER)
def report(request: Request, study: Study, run: str) -> HttpResponse:
    content = engine.report_html(found := run_in(study, run))
    return _page(content) if content else _not_there(request, found, _("This run has no report yet."))


@staff(Role.ORGANISER)
def side_by_side(request: Request, study: Study, run: str) -> HttpResponse:
    found = run_in(study, run)
    try:
        return _page(retests.side_by_side(get_object_or_404(Retest, later=found)))
    except FileDeleted:
        return _not_there(request, found, _("Nothing is left of this run."))
    except FirsthandError as error:
        return _not_there(request, found, str(error))


@staff(Role.ORGANISER)
@require_POST
def download(request: Request, study: Study, run: str) -> HttpResponse:
    from firsthand.imports.run_archives import pack_run

    found = run_in(study, run)
    name = re.sub("[^0-9A-Za-z가-힣]+", "-", f"{found.pack_name[:40]}-{found.public_id[:8]}").strip("-")
    try:
        with engine.folder(found) as folder:
            packed = pack_run(folder, name)
    except FileDeleted:
        return _not_there(request, found, _("Nothing is left of this run."))
    rows = engine.progress(found).trials
    note_export(study, f"run {found.public_id}", by=request.user, rows=rows)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.zip")}
    return HttpResponse(packed, content_type="application/zip", headers=headers)


@staff(Role.ORGANISER)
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


@staff(Role.ORGANISER)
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
