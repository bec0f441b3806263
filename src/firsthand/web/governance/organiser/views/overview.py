"""A study's front page, and the steps of its life: preview, open, amend, close."""

from itertools import pairwise

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import clean_text
from firsthand.web.governance.organiser import agenda, lifecycle, readiness
from firsthand.web.governance.organiser.editor import changes
from firsthand.web.governance.organiser.views.common import organiser_only, to
from firsthand.web.governance.oversight import approvals
from firsthand.web.studies.access import Request
from firsthand.web.studies.conflicts import fingerprint, hand_back
from firsthand.web.studies.models import Study
from firsthand.web.studies.people import add_participant
from firsthand.web.studies.signin.sessions import sign_in_participant


@organiser_only()
def overview(request: Request, study: Study) -> HttpResponse:
    people = study.participants.filter(is_preview=False)
    checks = agenda.checks_of(study)
    context = {
        "protocol": study.protocol,
        "step": agenda.next_step(study, checks),
        "waiting": agenda.waiting(study),
        "to_look_at": sorted((check for check in checks if check.gaps), key=lambda check: check.advice),
        "ready": [check for check in checks if not check.gaps],
        "joined": people.count(),
        "withdrawn": people.exclude(withdrawn_at=None).count(),
        "unused_codes": study.join_codes.filter(participant=None).count(),
    }
    return render(request, "organiser/overview.html", context)


@organiser_only()
@require_POST
def preview(request: Request, study: Study) -> HttpResponse:
    pending = lifecycle.pending_amendment(study) if "amendment" in request.POST else None
    languages = (pending or study.protocol).languages
    language = get_language() if get_language() in languages else languages[0]
    previewed = pending.model_dump_json() if pending else ""
    with lifecycle.changing(study):
        participant = add_participant(
            study, _("Preview"), language=language, is_preview=True, previewed=previewed
        )
    return sign_in_participant(request, participant)


@organiser_only()
def open_(request: Request, study: Study) -> HttpResponse:
    if request.method == "POST":
        lifecycle.open_study(study, request.POST.get("seen", ""))
        messages.success(request, _("The study is open. Now make join codes for your participants."))
        return to("codes", study)
    protocol = study.protocol
    if study.status != Study.Status.DRAFT or readiness.gaps(study, protocol):
        return to("overview", study)
    lacking = [gap for check in readiness.accountability(study) for gap in check.gaps]
    context = {"protocol": protocol, "seen": fingerprint(protocol), "lacking": lacking}
    return render(request, "organiser/open.html", context)


@organiser_only()
def close(request: Request, study: Study) -> HttpResponse:
    if request.method == "POST":
        lifecycle.close_study(study, by=request.user)
        messages.success(request, _("The study is closed."))
    elif study.status == Study.Status.OPEN:
        return render(request, "organiser/close.html", {"protocol": study.protocol})
    return to("overview", study)


@organiser_only()
@require_POST
def delete(request: Request, study: Study) -> HttpResponse:
    lifecycle.delete_draft(study)
    messages.success(request, _("The draft is deleted."))
    return redirect("studies:list")


@organiser_only(refused="amendments")
def amendments(request: Request, study: Study) -> HttpResponse:
    seen, reason, fault = request.POST.get("seen", ""), clean_text(request.POST.get("reason", "")).strip(), ""
    if "discard" in request.POST:
        lifecycle.discard_amendment(study, seen)
        messages.success(request, _("The changes are discarded."))
        return to("amendments", study)
    if request.method == "POST":
        try:
            version = lifecycle.amend(study, seen, reason=reason, by=request.user)
        except Refused as refusal:
            fault = str(refusal)
            if reason not in ("", study.version.reason) and lifecycle.pending_amendment(study) is None:
                return hand_back(request, request.path, fault)
        else:
            if version is None:
                messages.success(request, _("Sent to the overseers. It holds once each has approved."))
                return redirect("oversight:oversight", study.public_id)
            messages.success(request, _("The amendment is recorded, and holds from now."))
            return to("amendments", study)
    versions = list(study.versions.select_related("author").order_by("number"))
    history = [(new, changes.differences(old.protocol, new.protocol)) for old, new in pairwise(versions)]
    context: dict[str, object] = {"history": history[::-1], "reason": reason, "fault": fault}
    context["overseen"] = bool(approvals.overseers(study))
    if pending := lifecycle.pending_amendment(study):
        context |= {"pending": changes.differences(study.protocol, pending), "seen": fingerprint(pending)}
        context["refusals"] = approvals.refusals(study, "protocol")
        context["consequences"] = changes.consequences(study.protocol, pending)
    return render(request, "organiser/amendments.html", context, status=422 if fault else 200)
