"""The organiser's pages. They show no rater's name beside a rating, and nobody's declared groups."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.errors import BadInput
from firsthand.runs import run as library
from firsthand.web.core.forms import clean_text, posted
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import Incident
from firsthand.web.fieldwork.rating import intake, queue, raters, reading, results, samples, wording
from firsthand.web.fieldwork.rating.forms import DrawForm
from firsthand.web.fieldwork.rating.models import Arbitrator, Place, Rating, RatingItem, Sample
from firsthand.web.fieldwork.sittings.opening import ReasonForm
from firsthand.web.runs import folders
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.consent import people
from firsthand.web.studies.jobs.files import FileDeleted
from firsthand.web.studies.models import Participant, Role, Study

# Under this, a rate would say how one or two people, who could be guessed, tend to rate.
FEWEST_RATERS = 3


@staff(Role.ORGANISER)
@require_safe
def overview(request: Request, study: Study) -> HttpResponse:
    intake.take_in(study, most_authors=50)
    summary, protocol = results.Summary(study), study.protocol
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
def list_raters(request: Request, study: Study) -> HttpResponse:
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
    rows = [
        (item, each.label and wording.title_of(item.rubric, each.label), wording.shown_ratings(each))
        for item in page
        if (each := rated.get(item.pk))
    ]
    return render(request, "rating/disputes.html", {"page": page, "rows": rows})


@staff(Role.ORGANISER)
def open_item(request: Request, study: Study) -> HttpResponse:
    """As with any transcript, reading an attempt takes a reason, which its author can see."""
    item = _contested(study).filter(public_id=clean_text(request.GET.get("item", ""))).first()
    if item is None:
        return redirect("rating:disputes", study.public_id)
    form = ReasonForm(posted(request))
    if item.author_id and form.is_valid():
        with gate.visit(item.author_id, present=False) as visit:
            visit.log(Incident.Kind.OPENED, by=request.user, note=form.cleaned_data["reason"])
    is_open = item.author_id is None or form.is_valid()
    conversation = reading.read(item, study.protocol) if is_open else None
    return render(request, "rating/opened.html", {"form": form, "conversation": conversation, "veil": True})


def _obstacle(study: Study, run: Run) -> str:
    if not study.protocol.rating.enabled:
        return _("Rating is switched off in the protocol.")
    if study.status == Study.Status.CLOSED:
        return _("This study is closed, so nobody can rate any more.")
    if run.key_id is None:
        return _("Nothing is left of this audit.")
    if run.is_going:
        return _("Draw the sample once the audit has ended, so that every reply has a chance of being in it.")
    return ""


@staff(Role.ORGANISER)
def sample(request: Request, study: Study, run: str) -> HttpResponse:
    found = get_object_or_404(study.runs, public_id=run)
    if "update" in request.POST:
        samples.update_reports(found)
        messages.success(request, _("The report is being brought up to date."))
        return redirect("rating:sample", study.public_id, run)
    form, obstacle = None, _obstacle(study, found)
    if not obstacle:
        try:
            with folders.folder(found) as folder:
                form = _form(request, study, found, library.open_run(folder))
        except FileDeleted:
            raise Http404 from None
        if form.is_valid():
            return redirect("rating:sample", study.public_id, run)
        if not form.fields["rubric"].choices:  # type: ignore[attr-defined]
            form = None
            obstacle = _(
                "This audit has nothing to rate: its answers are read directly, with no judge to check."
            )
    parts = [
        {
            "question": wording.rubric_in_words(name)["question"],
            "drawn": samples.drawn(found, rubric=name),
            "concern": wording.concern_of(name),
            "summary": results.Summary(study, Q(sample__run=found, rubric=name)),
        }
        for name in found.samples.values_list("rubric", flat=True)
    ]
    context = {"run": found, "form": form, "obstacle": obstacle, "parts": parts, "fewest": FEWEST_RATERS}
    lacking = shortage(study, study.items.filter(sample__run=found))
    return render(request, "rating/sample.html", {**context, "shortage": lacking})


def _form(request: Request, study: Study, run: Run, opened: library.Run) -> DrawForm:
    """Valid only once its draw is made."""
    data = request.POST.copy() if request.method == "POST" else None
    form = DrawForm(data, opened, study.protocol, samples.drawn(run))
    if data is not None and form.is_valid():
        try:
            count = samples.draw(study, run, opened, **form.cleaned_data)
        except BadInput as error:
            form.add_error(None, str(error))
            # They have been told, so the next try may go through.
            data["seen"] = str(samples.drawn(run))
        else:
            messages.success(request, _("Replies sent to the raters: %(count)s.") % {"count": count})
    return form


def shortage(study: Study, items: QuerySet[RatingItem]) -> dict[str, int]:
    """Whether a study has the people to finish rating these items."""
    ready = study.participants.filter(Q(join_code__for_rater__isnull=False) | Q(steps__phase="debrief"))
    named = Arbitrator.objects.filter(participant__study=study).exclude(
        participant__care_states__is_spared=True
    )
    ordinary = set(ready.values_list("pk", flat=True)) - raters.unavailable(study)
    arbitrators = set(named.values_list("participant", flat=True))
    willing = {each.participant.pk for each in people(study, ordinary | arbitrators) if each.allowed.research}

    disputed = items.filter(queue.OPEN, state=RatingItem.State.DISPUTED)
    theirs = Place.objects.filter(item=OuterRef(OuterRef("pk")), participant=OuterRef("participant"))
    may = named.filter(~Exists(theirs.filter(state=Place.State.RATED)), participant__in=willing).filter(
        ~Exists(RatingItem.objects.filter(pk=OuterRef(OuterRef("pk")), author=OuterRef("participant")))
    )
    will = may.filter(~Exists(theirs.filter(state__in=queue.UNRATED, is_reopened=False)))
    return {
        "needed": study.protocol.rating.raters,
        "raters": len(ordinary & willing),
        "arbitrators": len(arbitrators & willing),
        # Disputes that no arbitrator may take, and those that all who may have skipped.
        "stuck": disputed.filter(~Exists(may)).count(),
        "skipped": disputed.filter(Exists(may), ~Exists(will)).count(),
    }
