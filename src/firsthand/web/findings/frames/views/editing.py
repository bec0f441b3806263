"""The staff's editor for one frame."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings import corpus
from firsthand.web.findings.frames import approval, drafting, letters
from firsthand.web.findings.frames.forms import WordingForm, faults
from firsthand.web.findings.frames.models import Frame, State
from firsthand.web.findings.frames.preview import Preview
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import Removed, changes_by, hand_back
from firsthand.web.studies.models import Role, Study


def _frame(study: Study, public_id: str) -> Frame:
    frames = Frame.objects.filter(participant__study=study).select_related("participant__keys", "attempt")
    if public_id.isalnum() and (frame := frames.filter(public_id=public_id).first()):
        return frame
    raise Removed


@staff(Role.ORGANISER)
def new(request: Request, study: Study, finding: str) -> HttpResponse:
    found = corpus.current(study).filter(public_id=finding).first() if finding.isalnum() else None
    if found is None:
        raise Http404
    frame = Frame.objects.filter(attempt=found.attempt_id).first()
    if frame and request.method != "POST":
        return redirect("frames:edit", study.public_id, frame.public_id)
    return _editor(request, found.attempt, frame)


@staff(Role.ORGANISER)
def edit(request: Request, study: Study, frame: str) -> HttpResponse:
    try:
        found = _frame(study, frame)
    except Removed:
        if "seen" not in request.POST:
            raise
        return hand_back(request, reverse("frames:listing", args=[study.public_id]))
    return _editor(request, found.attempt, found)


def _editor(request: Request, attempt: Attempt, frame: Frame | None) -> HttpResponse:
    study, protocol = request.study, request.study.protocol
    if refusal := approval.why_not(attempt.participant, frame):
        return render(request, "frames/closed.html", {"refusal": refusal})
    if frame and frame.public_id in flags.withheld(study).frames and (frame.note or frame.proposal):
        refusal = _(
            "What the author wrote may tell of a crisis, so it is held back. Look at it in the live "
            "view first."
        )
        return render(request, "frames/closed.html", {"refusal": refusal})
    stored = Wording.model_validate(frame.wording) if frame else drafting.suggest(attempt)
    proposal = Wording.model_validate(frame.proposal) if frame and frame.proposal else None
    seen, action = approval.stamp(frame), request.POST.get("action", "")

    def blank(wording: Wording, seen: str = seen) -> WordingForm:
        return WordingForm(None, attempt=attempt, wording=wording, seen=seen)

    wording: Wording | None = stored
    form, changes = blank(stored), []
    if action == "proposal" and proposal:
        wording, form = proposal, blank(proposal)
    elif request.method == "POST":
        form = WordingForm(request.POST.copy(), attempt=attempt, wording=stored, seen=seen)
        wording = form.wording() if form.is_valid() else None
        if wording and action == "ask" and any(faults(wording)):
            form.add_error(
                None, _("The author was not asked, and nothing was saved. Mend what is listed first.")
            )
        elif wording and action == "ask" and _has_unread_details(form, Preview(wording, protocol)):
            form.add_error("may_stay", _("Take the marked words out, or tick this."))
        elif wording and action in ("save", "ask"):
            try:
                used = wording.as_used() if action == "ask" else wording
                saved = approval.save(attempt, used, seen=form.cleaned_data["seen"], ask=action == "ask")
            except BadInput as fault:
                changes = changes_by(form, form.initial)
                form.add_error(None, str(fault))
                form.data["seen"] = seen  # type: ignore[index]
            else:
                messages.success(request, _saved(saved))
                return redirect("frames:edit", study.public_id, saved.public_id)
        elif wording:
            wording = drafting.find_group(wording, protocol) if action == "find" else wording
            form = blank(wording, form.cleaned_data["seen"])
    context = {
        "frame": frame,
        "form": form,
        "stereotype": "" if form["claim"].value() else attempt.stereotype,
        "differences": changes,
        "is_unsaved": frame is None or wording != stored,
        "preview": wording and Preview(wording, protocol),
        "faults": list(faults(wording)) if wording else [],
        "proposal": proposal and Preview(proposal, protocol),
        "packs": [item.pack for item in frame.items.select_related("pack")] if frame else [],
    }
    return render(request, "frames/edit.html", context)


def _has_unread_details(form: WordingForm, preview: Preview) -> bool:
    return bool(preview.details) and not form.cleaned_data["may_stay"]


def _saved(frame: Frame) -> str:
    if frame.state != State.ASKED:
        return _("The question is saved.")
    if letters.address_of(frame.participant):
        return _("The author will see this on their page, and is told by mail.")
    return _("The author will see this on their page when they next come back.")


@staff(Role.ORGANISER)
@require_POST
def discard(request: Request, study: Study, frame: str) -> HttpResponse:
    approval.discard(_frame(study, frame))
    messages.success(request, _("The question is deleted. Its finding is kept."))
    return redirect("frames:listing", study.public_id)
