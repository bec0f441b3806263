"""A rater's pages."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from firsthand.judges.rubrics import load_rubric
from firsthand.web.core.forms import posted
from firsthand.web.fieldwork.care import flags, gate, places, screening, status
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey import progress
from firsthand.web.fieldwork.rating import intake, queue, raters, results, wording
from firsthand.web.fieldwork.rating.forms import GroupsForm, RatingForm
from firsthand.web.fieldwork.rating.models import Place
from firsthand.web.fieldwork.rating.signals import groups_declared_elsewhere
from firsthand.web.studies import terms
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, Purpose, Study
from firsthand.web.studies.signals import ask

# Periodic work queues the rest. Queuing a few here spares a small study that wait.
_AUTHORS_A_REQUEST = 10


def _detour(visit: gate.Visit) -> str:
    """Where they must go in place of an item, or ""."""
    if not visit.is_rating:
        return reverse("journey:next")
    return status.detour(visit) if visit.hold else ""


def _obstacle(visit: gate.Visit) -> str:
    left = visit.left_to_rate
    if refusal := progress.refusal(visit):
        return refusal
    if visit.participant.study.is_paused:
        return "paused"
    if left.seconds <= 0 or not left.replies:
        return "enough"
    return "" if queue.has_work(visit) else "nothing"


@participant_only
@require_safe
def home(request: Request, participant: Participant) -> HttpResponse:
    intake.take_in(participant.study, most_authors=_AUTHORS_A_REQUEST)
    with gate.visit(participant) as visit:
        if visit.is_rating:
            return redirect("rating:next")
        obstacle = _obstacle(visit)
        if obstacle == "journey":
            return redirect("journey:next")
        if visit.alert:
            return redirect("care:support")
        left, protocol = visit.left_to_rate, visit.protocol
        context = {
            "protocol": protocol,
            "obstacle": obstacle,
            "passed": queue.passed_by(visit).count() if obstacle == "nothing" else 0,
            "opens_at": visit.rating_opens_at,
            "minutes": -int(-left.seconds // 60),
            "replies": left.replies,
            "pay": terms.rate(participant, "rating_amount") if visit.care_state.ending else None,
            "arbitrates": raters.arbitrates(participant),
            "rubric": wording.rubric_in_words(protocol.rating.rubric),
            "may_declare": protocol.groups and visit.allows(Purpose.SENSITIVE_DATA),
            "has_declared": raters.declared_by(visit.participant) is not None,
            "veil": visit.care_state.veil,
        }
        return TemplateResponse(request, "rating/home.html", context)


@participant_only
@require_POST
def begin(request: Request, participant: Participant) -> HttpResponse:
    with places.visit_for_a_place(participant) as visit:
        if visit.sitting or _obstacle(visit):
            return redirect("rating:home")
        if "from_home" in request.POST:
            visit.care_state.veil = "veil" in request.POST
        if visit.is_trial and "alone" in request.POST:
            visit.care_state.goes_alone = True
        number = places.admit(visit, rating=True)
        if not number:
            return redirect("rating:next")
        context = {"page": "rating", "number": number, "is_trial": visit.is_trial, "attended": visit.attended}
        return TemplateResponse(request, "rating/waiting.html", context)


@participant_only
def next_item(request: Request, participant: Participant) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, participant)
    with gate.visit(participant) as visit:
        return _show(request, visit)


def _show(request: Request, visit: gate.Visit, refused: RatingForm | None = None) -> HttpResponse:
    if visit.is_rating and not visit.protocol.rating.enabled:
        visit.finish_sitting(Ending.FINISHED)
    if elsewhere := _detour(visit):
        return redirect(elsewhere)
    offer = queue.offer(visit)
    if offer.place is None and not visit.left.replies:
        visit.finish_sitting(Ending.TIMED_OUT)
        return redirect("journey:next")
    context: dict[str, Any] = {"status": status.of(visit), "offer": offer, "veil": visit.care_state.veil}
    if offer.place is None:
        context["passed"] = 0 if offer.is_unfinished else queue.passed_by(visit).count()
        return TemplateResponse(request, "rating/nothing.html", context)
    item = offer.place.item
    if refused is None or refused.data.get("place") != offer.place.public_id:
        refused = RatingForm(None, load_rubric(item.rubric))
    context |= {"form": refused, "rubric": wording.rubric_in_words(item.rubric)}
    if offer.place.is_arbitration:
        for rated in results.rated(item.study, Q(pk=item.pk)):
            context["earlier"] = wording.shown_ratings(rated)
    return TemplateResponse(request, "rating/item.html", context)


def _answer(request: Request, participant: Participant) -> HttpResponse:
    name = "".join(filter(str.isalnum, request.POST.get("place", "")))
    screening.hear(participant, flags.Source.RATING, request.POST.get("reason", ""))
    with gate.visit(participant) as visit:
        place = visit.participant.places.select_related("item").filter(public_id=name).first()
        is_open = visit.allows(Purpose.TAKING_PART) and visit.participant.study.status == Study.Status.OPEN
        outcome = "gone"
        if place and "skip" in request.POST:
            queue.skip(place)
            outcome = "skipped"
        elif place and is_open:
            form = RatingForm(request.POST, load_rubric(place.item.rubric))
            if form.is_valid():
                outcome = queue.submit(visit, place, **form.cleaned_data)
            elif place.state == Place.State.HELD:
                return _show(request, visit, form)
    if outcome == "repeated":
        messages.info(request, _("You had already rated that one. Your first answer stands."))
    elif outcome == "gone":
        messages.info(
            request, _("That one no longer needs your rating, so it was not saved. Thank you all the same.")
        )
    return redirect("rating:next")


@participant_only
@require_POST
def again(request: Request, participant: Participant) -> HttpResponse:
    """Nothing that they skipped comes back unless they ask for it here."""
    with gate.visit(participant) as visit:
        queue.passed_by(visit).update(is_reopened=True)
    return redirect("rating:home")


@participant_only
@require_POST
def pulse(request: Request, participant: Participant) -> HttpResponse:
    """Keeps their place while the page is open, and says when its item must leave the screen."""
    with gate.visit(participant) as visit:
        place = None if _detour(visit) else queue.renew(visit)
        return JsonResponse(status.of(visit) | {"place": place.public_id if place else ""})


@participant_only
@require_POST
def finish(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        if visit.is_rating:
            queue.release(visit)
            visit.finish_sitting(Ending.FINISHED)
    return redirect("journey:next")


@participant_only
def groups(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        data = posted(request)
        declared = raters.declared_by(visit.participant)
        form = GroupsForm(data, visit.protocol, _suggested(visit) if declared is None else declared)
        may_declare = visit.allows(Purpose.SENSITIVE_DATA)
        if may_declare and form.is_valid():
            raters.declare(visit.participant, form.cleaned_data["groups"])
            messages.success(request, _("Saved."))
            return redirect("privacy:own_page" if progress.refusal(visit) else "rating:home")
    return TemplateResponse(request, "rating/groups.html", {"form": form, "may_declare": may_declare})


def _suggested(visit: gate.Visit) -> list[str] | None:
    """What they told the charter's question, where its groups have the same names. It counts once saved."""
    answers = ask(groups_declared_elsewhere, participant=visit.participant)
    named = {name for names in answers for name in names}
    return [group.id for group in visit.protocol.groups if named & {group.name.ko, group.name.en}] or None
