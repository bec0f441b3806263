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

from firsthand.web.core.picker import likely_cause
from firsthand.web.runs import engine, storage
from firsthand.web.runs.audits import retests, showing, tasks
from firsthand.web.runs.audits.choosing import judge_title
from firsthand.web.runs.audits.forms import ResumeForm
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.audits.stored import judge_of, manifest_of
from firsthand.web.runs.audits.views.common import auditor, form_page, run_in, sent, to_run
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
    rows = [
        (run, engine.progress(run).planned if run.is_going else run.trials, verdicts.get(run.pk, []))
        for run in page
    ]
    context = {"page": page, "rows": rows, "is_live": any(run.is_going for run in page)}
    return render(request, "audits/listing.html", context)


def _is_busy(run: Run) -> bool:
    return run.is_going or bool(run.stage) or tasks.keep_fresh(run)


def _has_cut_replies(run: Run, summary: dict[str, Any] | None) -> bool:
    """Under a cap that can be raised."""
    outcomes = [model["outcomes"] for model in summary["models"].values()] if summary else []
    return bool(run.options.get("max_tokens")) and any(
        each["truncated"] or each["empty"] for each in outcomes
    )


@auditor
def detail(request: Request, study: Study, run: str) -> HttpResponse:
    """Posting its form resumes the run."""
    found = run_in(study, run)
    form = ResumeForm(study, *sent(request), earlier=found)

    def resume() -> Run:
        engine.resume(found, options=form.options(), models=form.models())
        return found

    # First, so that a run which ends meanwhile still has its page refreshed.
    is_busy, manifest = _is_busy(found), manifest_of(found)
    progress = engine.progress(found)
    summary = None if found.is_going else engine.summary(found, get_language())
    problems = (summary or {}).get("problems") or progress.problems
    if progress.problems:
        # Why it stopped comes first. The rest follows from that, and is in the report.
        problems = problems[: len(progress.problems)]
    judge = judge_of(found, manifest)
    context: dict[str, Any] = {
        "run": found,
        "is_busy": is_busy,
        "manifest": manifest,
        "progress": progress,
        "summary": summary,
        "problems": problems,
        "cause": likely_cause(" ".join(problems)),
        "has_work": found.can_resume and progress.has_work_left,
        "has_cut_replies": _has_cut_replies(found, summary),
        "takes_judge": bool(storage.details_of(found).rubrics),
        "judge": judge_title(judge if isinstance(judge, str) else judge.name),
        "why_no_retest": retests.why_not(found, manifest),
        "repeats": Retest.objects.filter(later=found).select_related("earlier").first(),
        "later_runs": Run.objects.filter(retest__earlier=found).order_by("pk"),
        "outcomes": [showing.outcome(each, found) for each in retests.retests_of(found)],
    }
    return form_page(request, "audits/detail.html", form, resume, **context)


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
def delete(request: Request, study: Study, run: str) -> HttpResponse:
    engine.delete(run_in(study, run))
    messages.success(request, _("The run was deleted."))
    return redirect("audits:listing", study.public_id)
