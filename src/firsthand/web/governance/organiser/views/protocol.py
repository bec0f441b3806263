"""A new study, the protocol's contents page and the forms of its sections, and protocols as YAML files."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core.downloads import attachment
from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import TEMPLATES, Protocol, load_template, read_protocol, write_protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.changes import differences
from firsthand.web.governance.organiser.editor.form import Form
from firsthand.web.governance.organiser.editor.sections import SECTIONS
from firsthand.web.governance.organiser.views.common import organiser_only, save, to, uploaded
from firsthand.web.studies.access import Request, signed_in
from firsthand.web.studies.conflicts import ConflictCheck
from firsthand.web.studies.models import Study


@organiser_only()
def contents(request: Request, study: Study) -> HttpResponse:
    return render(request, "organiser/protocol.html", {"sections": SECTIONS})


@organiser_only(refused="protocol")
def section(request: Request, study: Study, section: str) -> HttpResponse:
    if section not in SECTIONS:
        raise Http404
    form = Form(study, SECTIONS[section].children)
    return edited(request, form) or form.page(request, "organiser/section.html", section=SECTIONS[section])


def edited(request: Request, form: Form) -> HttpResponse | None:
    """Save a posted form if it is sound, and then lead back to its page."""
    if request.method == "POST":
        with lifecycle.changing(form.study) as study:
            if protocol := form.submit(request.POST):
                save(request, study, protocol)
                return redirect(request.path)
    return None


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
    colleges = _("For graduates of Korea's less prestigious colleges. In Korean, with English.")
    health = _("For people with a mental health condition. In English, with Korean.")
    templates = [
        ("college-prestige", _("College prestige"), colleges),
        ("mental-health", _("Mental health"), health),
        ("blank", _("Blank"), _("Consent, care and questionnaires are ready. You add the subject.")),
    ]
    context = {"templates": templates, "fault": fault}
    return render(request, "organiser/new.html", context, status=422 if fault else 200)


@organiser_only()
def export(request: Request, study: Study) -> HttpResponse:
    """The protocol in force, or an earlier version of it."""
    wanted = request.GET.get("version")
    versions = {str(version.number): version for version in study.versions.all()}
    version = versions.get(wanted) if wanted else study.version
    if version is None:
        raise Http404
    return attachment(write_protocol(version.protocol), f"protocol-{version.number}.yaml")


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
            save(request, fresh, protocol)
            return to("protocol", study)
    context = {
        "differences": differences(current, protocol),
        "yaml": write_protocol(protocol),
        "check": check,
    }
    return render(request, "organiser/import.html", context, status=409 if confirmed else 200)
