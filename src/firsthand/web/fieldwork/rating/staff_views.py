"""The organiser's pages. They show no rater's name beside a rating, and nobody's declared groups."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.web.core.forms import clean_text
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import Incident
from firsthand.web.fieldwork.rating import intake, queue, raters, reading, results, wording
from firsthand.web.fieldwork.rating.models import Arbitrator, Place, Rating, RatingItem, Sample
from firsthand.web.fieldwork.rating.shortage import shortage
from firsthand.web.fieldwork.sittings.opening import ReasonForm
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Participant, Role, Study

# Under this, a rate would say how one or two people, who could be guessed, tend to rate.
FEWEST_RATERS = 3


@staff(Role.ORGANISER)
@require_safe
def overview(request: Request, study: Study) -> HttpResponse:
    intake.take_in(study, most_authors=50)
    summary, protocol = results.summary(study), study.protocol
    places = Place.objects.filter(item__study=study).values_list("state").annotate(Count("pk"))
    samples = Sample.objects.filter(run__study=study).select_related("run").defer("record")
    context = {
        "plan": protocol.rating,
        "summary": summary,
        "concern": wording.concern_of(summary.rubric),
        "fewest": FEWEST_RATERS,
        "passed": dict(places),
        "lack_consent": study.items.filter(lacks_consent=True).count(),
        "shortage": shortage(study, study.items.all()),
        "samples": samples.annotate(size=Count("items"), settled=Count("items", Q(items__state="settled"))),
    }
    return render(request, "rating/overview.html", context)


@staff(Role.ORGANISER)
def people(request: Request, study: Study) -> HttpResponse:
    present = study.participants.filter(is_preview=False, erased_at=None)
    if request.method == "POST":
        named = "name" in request.POST
        person = present.filter(public_id=clean_text(request.POST.get("name" if named else "unname", "")))
        for each in person:
            with suppress(Erased):
                raters.name_arbitrator(each, named=named)
                messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    search = clean_text(request.GET.get("q", ""))[:40].strip()
    listed: QuerySet[Participant] = (
        present.filter(pseudonym__icontains=search)
        .annotate(
            given=Count("ratings"),
            arbitrates=Exists(Arbitrator.objects.filter(participant=OuterRef("pk"))),
            only_rates=Q(join_code__for_rater__isnull=False),
        )
        .order_by("-arbitrates", "pk")
    )
    page = Paginator(listed, 100).get_page(request.GET.get("page"))
    return render(request, "rating/raters.html", {"page": page, "search": search})


def _contested(study: Study) -> QuerySet[RatingItem]:
    arbitrated = Rating.objects.filter(item=OuterRef("pk"), is_arbitration=True, counts=True)
    return study.items.filter(queue.OPEN, Q(state=RatingItem.State.DISPUTED) | Q(Exists(arbitrated)))


@staff(Role.ORGANISER)
@require_safe
def disputes(request: Request, study: Study) -> HttpResponse:
    listed = _contested(study).select_related("attempt", "sample__run").defer("sample__record")
    page = Paginator(listed.order_by("state", "public_id"), 30).get_page(request.GET.get("page"))
    rated = {each.item_id: each for each in results.rated(study, Q(pk__in=[item.pk for item in page]))}
    rows = [_dispute(item, rated[item.pk]) for item in page if item.pk in rated]
    return render(request, "rating/disputes.html", {"page": page, "rows": rows})


def _dispute(item: RatingItem, rated: results.Rated) -> dict[str, Any]:
    # By label, so that their order says nothing of who gave them.
    in_order = sorted(rated.ratings, key=lambda each: (each.is_arbitration, each.label, each.reason))
    return {
        "item": item,
        "label": wording.title_of(item.rubric, rated.label) if rated.label else "",
        "ratings": [
            {
                "given": each,
                "title": wording.title_of(item.rubric, each.label),
                "dissents": each in rated.dissent,
            }
            for each in in_order
        ],
    }


@staff(Role.ORGANISER)
def open_item(request: Request, study: Study) -> HttpResponse:
    """As with any transcript, reading an attempt takes a reason, which its author can see."""
    item = _contested(study).filter(public_id=clean_text(request.GET.get("item", ""))).first()
    if item is None:
        return redirect("rating:disputes", study.public_id)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if item.author_id and form.is_valid():
        with gate.visit(item.author_id, present=False) as visit:
            visit.log(Incident.Kind.OPENED, by=request.user, note=form.cleaned_data["reason"])
    is_open = item.author_id is None or form.is_valid()
    conversation = reading.read(item, study.protocol) if is_open else None
    return render(request, "rating/opened.html", {"form": form, "conversation": conversation, "veil": True})
