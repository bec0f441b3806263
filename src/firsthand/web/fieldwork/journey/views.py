"""The journey's views. All its pages share one URL, so that nobody can skip a phase by its address."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from firsthand.web.fieldwork.care import gate, places, screening, status
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.journey import pages, plan, progress
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant


@participant_only
def next_page(request: Request, participant: Participant) -> HttpResponse:
    posted = request.POST.get("page")
    opening = places.visit_for_a_place if posted in ("practice", "sitting") else gate.visit
    heard = pages.listen(request)
    with opening(participant) as visit:
        if visit.is_rating:
            return redirect("rating:next")
        if visit.sitting:
            return redirect(status.detour(visit) or "sittings:chat")
        # Once no exposure lies ahead, an alert no longer keeps anyone from the debrief.
        if (
            (visit.alert or visit.care_state.pause)
            and not visit.care_state.ending
            and "autosave" not in request.POST
        ):
            return redirect("care:support")
        so_far = progress.read(visit)
        page = plan.next_page(visit.protocol, so_far)
        if heard.source == Source.INTERVIEW:
            # Even from a page that is stale, or an answer that is too long.
            screening.act(visit, heard, stored=False)
        if request.method == "POST" and posted != str(page):
            # From the back button or another tab.
            return redirect("care:support" if visit.alert and heard else "journey:next")
        if "autosave" in request.POST and page.kind not in ("questionnaire", "reflection", "interview"):
            return HttpResponse(status=204)
        data = request.POST if request.method == "POST" else None
        return pages.BY_KIND[page.kind](pages.PageRequest(request, visit, page, so_far, data, heard))


@participant_only
@require_POST
def undo(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        progress.undo(visit)
    return redirect("journey:next")


@participant_only
def debrief_again(request: Request, participant: Participant) -> HttpResponse:
    """Show the debrief again, to those who have seen it. Earlier, it would bias the post measures."""
    with gate.visit(participant) as visit:
        so_far = progress.read(visit)
        if plan.Page("debrief") not in so_far.done:
            return redirect("journey:next")
        return pages.PageRequest(request, visit, plan.Page("debrief"), so_far, None).show(
            "debrief", again=True
        )
