"""The protocol's contents page, and the forms of its sections."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.form import Form
from firsthand.web.governance.organiser.editor.sections import SECTIONS
from firsthand.web.governance.organiser.views.common import organiser_only, say_saved, to
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Study


@organiser_only()
def contents(request: Request, study: Study) -> HttpResponse:
    return render(request, "organiser/protocol.html", {"sections": SECTIONS})


@organiser_only(refused="protocol")
def section(request: Request, study: Study, section: str) -> HttpResponse:
    if section not in SECTIONS:
        raise Http404
    form = Form(study, SECTIONS[section].layout)
    if saved(request, form):
        return to("section", study, section)
    context = {"section": SECTIONS[section], **form.context(request)}
    return render(request, "organiser/section.html", context, status=form.status)


def saved(request: Request, form: Form) -> bool:
    """Save a posted form if it is sound."""
    if request.method != "POST":
        return False
    with lifecycle.changing(form.study) as study:
        protocol = form.submit(request.POST)
        if protocol is None:
            return False
        lifecycle.save(study, protocol)
    say_saved(request, study)
    return True
