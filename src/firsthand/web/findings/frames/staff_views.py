"""The organiser's pages: a study's frames and packs, and the editor for one frame."""

import textwrap
from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.packs.review import FEW_FRAMES
from firsthand.web.core.downloads import attachment
from firsthand.web.core.forms import posted
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings import corpus
from firsthand.web.findings.frames import approval, drafting, packs, phrasing, tasks
from firsthand.web.findings.frames.forms import PackForm, WordingForm, faults
from firsthand.web.findings.frames.models import Frame, PackFrame, State, StudyPack
from firsthand.web.findings.frames.preview import Preview
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import Removed, changes_by, hand_back
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Role, Study

_A_PAGE = 40


def _listed(row: Frame | PackFrame) -> dict[str, Any]:
    if not row.wording:
        return {"row": row}
    return {"row": row, "text": phrasing.opening(row.wording), "messages": len(row.wording["messages"][::2])}


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    latest = study.packs.defer("published_text").first()
    approved = Counter(map(packs.method_of, packs.approved(study).select_related("participant__keys")))
    data = posted(request)
    form = PackForm(data, initial=_first_values(study, latest), approved=approved)
    if form.is_valid():
        try:
            pack = packs.make(study, request.user, **form.cleaned_data)
            return redirect("frames:pack", study.public_id, pack.public_id)
        except BadInput as fault:
            form.add_error(None, str(fault))
    frames = Frame.objects.filter(participant__study=study)
    counts = dict(frames.order_by().values_list("state").annotate(Count("pk")))
    state = request.GET.get("state", "")
    shown = frames.filter(state=state) if state in counts else frames
    shown = shown.select_related("participant__keys").order_by("-changed_at", "-pk")
    page = Paginator(shown, _A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "approved": approved.total(),
        "packs": packs.versions(study),
        "states": [(value, label, counts[value]) for value, label in State.choices if value in counts],
        "state": state if state in counts else "",
        "page": page,
        "frames": [_listed(frame) for frame in page],
    }
    return render(request, "frames/listing.html", context)


def _first_values(study: Study, latest: StudyPack | None) -> dict[str, str]:
    if latest:
        return {"name": latest.name, "title": latest.title, "licence": latest.licence}
    words = slugify(study.protocol.title.only("en")).replace("_", "-").replace("-", " ")
    start = textwrap.shorten(words, 50, placeholder="")
    return {"name": "-".join([*start.split(), "findings"]), "title": study.title}


@staff(Role.ORGANISER)
def detail(request: Request, study: Study, pack: str) -> HttpResponse:
    found = get_object_or_404(study.packs, public_id=pack)
    blocked = {} if found.published_at else packs.obstacles(study, found.items.all())
    items = found.items.select_related("participant__keys", "frame__participant__keys")
    page = Paginator(items, _A_PAGE).get_page(request.GET.get("page"))
    context = {
        "pack": found,
        "count": found.frame_count,
        "removed": found.size - found.frame_count,
        "enough": FEW_FRAMES,
        "obstacles": [(packs.OBSTACLES[kind], count) for kind, count in Counter(blocked.values()).items()],
        "page": page,
        "frames": [
            _listed(item) | {"obstacle": packs.OBSTACLES.get(blocked.get(item.pk, ""))} for item in page
        ],
    }
    return render(request, "frames/pack.html", context)


@staff(Role.ORGANISER)
@require_POST
def download(request: Request, study: Study, pack: str) -> HttpResponse:
    found = get_object_or_404(study.packs, public_id=pack)
    try:
        text = packs.pack_text(found)
    except BadInput as fault:
        messages.error(request, str(fault))
        return redirect("frames:pack", study.public_id, found.public_id)
    note_export(study, f"pack {found}", by=request.user, rows=found.frame_count)
    return attachment(text, f"{found.name}-{found.version}.yaml")


@staff(Role.ORGANISER)
@require_POST
def publish(request: Request, study: Study, pack: str) -> HttpResponse:
    found = get_object_or_404(study.packs, public_id=pack)
    try:
        if request.POST.get("understood") != "yes":
            raise BadInput(_("Nothing was published. Tick the box first."))
        packs.publish(found, request.POST.get("version", ""))
        messages.success(
            request, _("This version is published. Download it, and put it where people can find it.")
        )
    except BadInput as fault:
        messages.error(request, str(fault))
    return redirect("frames:pack", study.public_id, found.public_id)


def _frame(study: Study, public_id: str) -> Frame:
    frames = Frame.objects.filter(participant__study=study).select_related("participant__keys", "attempt")
    if frame := frames.filter(public_id=public_id).first():
        return frame
    raise Removed


@staff(Role.ORGANISER)
def new(request: Request, study: Study, finding: str) -> HttpResponse:
    found = get_object_or_404(corpus.current(study), public_id=finding)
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
    refusal = approval.why_not(attempt.participant, frame)
    if frame and (frame.note or frame.proposal) and frame.public_id in flags.withheld(study).frames:
        refusal = refusal or _(
            "What the author wrote may tell of a crisis, so it is held back. Look at it in the live "
            "view first."
        )
    if refusal:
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
        is_asking = action == "ask"
        if wording and is_asking and any(faults(wording)):
            form.add_error(
                None, _("The author was not asked, and nothing was saved. Mend what is listed first.")
            )
        elif (
            wording and is_asking and Preview(wording, protocol).details and not form.cleaned_data["may_stay"]
        ):
            form.add_error("may_stay", _("Take the marked words out, or tick this."))
        elif wording and action in ("save", "ask"):
            try:
                used = wording.as_used() if is_asking else wording
                saved = approval.save(attempt, used, seen=form.cleaned_data["seen"], ask=is_asking)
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


def _saved(frame: Frame) -> str:
    if frame.state != State.ASKED:
        return _("The question is saved.")
    if tasks.address_of(frame.participant):
        return _("The author will see this on their page, and is told by mail.")
    return _("The author will see this on their page when they next come back.")


@staff(Role.ORGANISER)
@require_POST
def discard(request: Request, study: Study, frame: str) -> HttpResponse:
    approval.discard(_frame(study, frame))
    messages.success(request, _("The question is deleted. Its finding is kept."))
    return redirect("frames:listing", study.public_id)
