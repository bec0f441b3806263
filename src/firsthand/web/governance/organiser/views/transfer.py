"""A new study, and protocols in and out as YAML."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import TEMPLATES, Protocol, load_template, read_protocol, write_protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.differences import differences
from firsthand.web.governance.organiser.views.common import organiser_only, say_saved, to, uploaded
from firsthand.web.studies.access import Request, signed_in
from firsthand.web.studies.conflicts import ConflictCheck
from firsthand.web.studies.models import Study


def _uploaded_protocol(request: Request) -> Protocol:
    if (file := uploaded(request)) is None:
        raise BadInput(_("Choose a protocol file."))
    return read_protocol(file[0], name=file[1])


@signed_in
def new(request: Request) -> HttpResponse:
    if not request.user.can_create_studies:
        raise Http404
    fault = ""
    if request.method == "POST":
        template = request.POST.get("template", "")
        try:
            protocol = load_template(template) if template in TEMPLATES else _uploaded_protocol(request)
        except BadInput as error:
            fault = str(error)
        else:
            return to("overview", lifecycle.create_study(protocol, request.user))
    templates = [
        (
            "college-prestige",
            _("College prestige"),
            _("For graduates of Korea's less prestigious colleges. In Korean, with English."),
        ),
        (
            "mental-health",
            _("Mental health"),
            _("For people with a mental health condition. In English, with Korean."),
        ),
        ("blank", _("Blank"), _("Consent, care and questionnaires are ready. You add the subject.")),
    ]
    return render(
        request, "organiser/new.html", {"templates": templates, "fault": fault}, status=422 if fault else 200
    )


@organiser_only()
def export(request: Request, study: Study) -> HttpResponse:
    """The protocol in force, or an earlier version of it."""
    wanted = request.GET.get("version")
    versions = {str(version.number): version for version in study.versions.all()}
    version = versions.get(wanted) if wanted else study.version
    if version is None:
        raise Http404
    response = HttpResponse(write_protocol(version.protocol), content_type="application/yaml; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"protocol-{version.number}.yaml"))
    return response


@organiser_only(refused="import")
def import_(request: Request, study: Study) -> HttpResponse:
    """First shows what a file would change. The file comes back with the confirmation."""
    if request.method != "POST":
        return render(request, "organiser/import.html")
    confirmed = clean_text(request.POST.get("confirmed", ""))
    try:
        protocol = read_protocol(confirmed.encode()) if confirmed else _uploaded_protocol(request)
    except BadInput as error:
        return render(request, "organiser/import.html", {"fault": str(error)}, status=422)
    with lifecycle.changing(study) as fresh:
        current = lifecycle.working_copy(fresh)
        check = ConflictCheck(current, request.POST if confirmed else None)
        if confirmed and check.passes():
            lifecycle.save(fresh, protocol)
            say_saved(request, fresh)
            return to("protocol", study)
    context = {
        "differences": differences(current, protocol),
        "yaml": write_protocol(protocol),
        "check": check,
    }
    return render(request, "organiser/import.html", context, status=409 if confirmed else 200)
