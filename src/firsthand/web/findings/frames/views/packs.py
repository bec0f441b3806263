"""A study's frames and packs."""

import textwrap
from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.packs.review import FEW_FRAMES
from firsthand.web.findings.frames import packs, releasing, slots
from firsthand.web.findings.frames.forms import PackForm
from firsthand.web.findings.frames.models import Frame, PackFrame, State, StudyPack
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Role, Study

_A_PAGE = 40


def _pack(study: Study, public_id: str) -> StudyPack:
    if public_id.isalnum() and (pack := study.packs.filter(public_id=public_id).first()):
        return pack
    raise Http404


def _gist(row: Frame | PackFrame) -> dict[str, Any]:
    if not row.wording:
        return {"row": row}
    wording = Wording.model_validate(row.wording)
    return {
        "row": row,
        "text": slots.plain(wording.messages[0], wording),
        "messages": len(wording.messages[::2]),
    }


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    latest = study.packs.defer("published_text").first()
    approved = Counter(
        map(releasing.method_of, releasing.approved(study).select_related("participant__keys"))
    )
    data = request.POST if request.method == "POST" else None
    form = PackForm(data, initial=_first_values(study, latest), approved=approved)
    if form.is_valid():
        try:
            pack = releasing.make(study, request.user, **form.cleaned_data)
            return redirect("frames:pack", study.public_id, pack.public_id)
        except BadInput as fault:
            form.add_error(None, str(fault))
    frames = Frame.objects.filter(participant__study=study)
    counts = dict(frames.order_by().values_list("state").annotate(Count("pk")))
    state = request.GET.get("state", "")
    shown = frames.filter(state=state) if state in counts else frames
    page = Paginator(
        shown.select_related("participant__keys").order_by("-changed_at", "-pk"), _A_PAGE
    ).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "approved": approved.total(),
        "packs": packs.versions(study),
        "states": [(value, label, counts[value]) for value, label in State.choices if value in counts],
        "state": state if state in counts else "",
        "page": page,
        "frames": [_gist(frame) for frame in page],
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
    found = _pack(study, pack)
    blocked = {} if found.published_at else releasing.obstacles(study, found.items.all())
    items = found.items.select_related("participant__keys", "frame__participant__keys")
    page = Paginator(items, _A_PAGE).get_page(request.GET.get("page"))
    context = {
        "pack": found,
        "count": found.frame_count,
        "removed": found.size - found.frame_count,
        "enough": FEW_FRAMES,
        "obstacles": releasing.counted(blocked),
        "page": page,
        "frames": [
            _gist(item) | {"obstacle": releasing.OBSTACLES.get(blocked.get(item.pk, ""))} for item in page
        ],
    }
    return render(request, "frames/pack.html", context)


@staff(Role.ORGANISER)
@require_POST
def download(request: Request, study: Study, pack: str) -> HttpResponse:
    found = _pack(study, pack)
    try:
        text = packs.pack_text(found)
    except BadInput as fault:
        messages.error(request, str(fault))
        return redirect("frames:pack", study.public_id, found.public_id)
    note_export(study, f"pack {found}", by=request.user, rows=found.frame_count)
    disposition = f'attachment; filename="{found.name}-{found.version}.yaml"'
    return HttpResponse(
        text, content_type="application/yaml; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@staff(Role.ORGANISER)
@require_POST
def publish(request: Request, study: Study, pack: str) -> HttpResponse:
    found = _pack(study, pack)
    try:
        if request.POST.get("understood") != "yes":
            raise BadInput(_("Nothing was published. Tick the box first."))
        releasing.publish(found, request.POST.get("version", ""))
        messages.success(
            request, _("This version is published. Download it, and put it where people can find it.")
        )
    except BadInput as fault:
        messages.error(request, str(fault))
    return redirect("frames:pack", study.public_id, found.public_id)
