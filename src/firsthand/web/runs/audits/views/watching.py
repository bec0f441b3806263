from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from firsthand.errors import FirsthandError
from firsthand.web.runs import engine
from firsthand.web.runs.access import Access
from firsthand.web.runs.audits import retests, showing, tasks
from firsthand.web.runs.audits.forms import ResumeForm
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.audits.stored import manifest_of
from firsthand.web.runs.audits.views.common import auditor, run_in, to_run
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request, signed_in
from firsthand.web.studies.models import Study

_PER_PAGE = 30


@signed_in
def own(request: Request, page: str) -> HttpResponse:
    """The way to someone's audits outside any study. Whoever may make a study may have them."""
    if not request.user.can_create_studies:
        raise Http404
    holder, _is_new = Study.objects.get_or_create(owner=request.user)
    return redirect(page, holder.public_id)


@auditor
def listing(request: Request, study: Study) -> HttpResponse:
    runs = (
        Run.objects.filter(study=study)
        .defer("details", "access")
        .annotate(trials=Sum("chunks__size"), answered=Sum("chunks__answered"), repeats=F("retest__earlier"))
    )
    page = Paginator(runs.order_by("-pk"), _PER_PAGE).get_page(request.GET.get("page"))
    verdicts: dict[int, list[showing.Badge]] = {}
    for outcome in retests.retests_for(study):
        verdicts.setdefault(outcome.later.pk, []).append(showing.badge(outcome.found))
    rows = [(run, verdicts.get(run.pk, [])) for run in page]
    context = {"page": page, "rows": rows, "is_live": any(run.is_going for run in page)}
    return render(request, "audits/listing.html", context)


def _is_busy(run: Run) -> bool:
    return run.is_going or bool(run.stage) or tasks.keep_fresh(run)


def _resume_form(run: Run, study: Study, *data: Any) -> ResumeForm:
    return ResumeForm(study, Access.of(run), bool(run.options.get("max_total_tokens")), *data)


@auditor
def detail(request: Request, study: Study, run: str) -> HttpResponse:
    found = run_in(study, run)
    # First, so that a run which ends meanwhile still has its page refreshed.
    is_busy, manifest = _is_busy(found), manifest_of(found)
    context = {
        "run": found,
        "is_busy": is_busy,
        "manifest": manifest,
        "progress": engine.progress(found),
        "summary": None if found.is_going else engine.summary(found, get_language()),
        "resume_form": _resume_form(found, study),
        "why_no_retest": retests.why_not(found, manifest),
        "repeats": Retest.objects.filter(later=found).select_related("earlier").first(),
        "later_runs": Run.objects.filter(retest__earlier=found).order_by("pk"),
        "outcomes": [showing.outcome(each, found) for each in retests.retests_of(found)],
    }
    return render(request, "audits/detail.html", context)


@auditor
def progress(request: Request, study: Study, run: str) -> HttpResponse:
    found = run_in(study, run)
    if not _is_busy(found):
        return HttpResponseClientRefresh()
    return render(request, "audits/progress.html", {"run": found, "progress": engine.progress(found)})


@auditor
@require_POST
def cancel(request: Request, study: Study, run: str) -> HttpResponse:
    engine.cancel(found := run_in(study, run))
    return to_run(request, found)


@auditor
@require_POST
def resume(request: Request, study: Study, run: str) -> HttpResponse:
    found = run_in(study, run)
    form = _resume_form(found, study, request.POST)
    if not form.is_valid():
        messages.error(request, " ".join(form.problems()))
    elif found.can_resume:
        options = {"max_total_tokens": None} if form.cleaned_data.get("without_budget") else {}
        try:
            engine.resume(
                found,
                options=options,
                models=form.with_new_keys("key"),
                judges=form.with_new_keys("judge_key"),
            )
        except FirsthandError as error:
            messages.error(request, str(error))
    return to_run(request, found)


@auditor
@require_POST
def delete(request: Request, study: Study, run: str) -> HttpResponse:
    engine.delete(run_in(study, run))
    messages.success(request, _("The run was deleted."))
    return redirect("audits:listing", study.public_id)
