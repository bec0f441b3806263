"""The pages of runs: listing, starting and watching them, their reports, and uploads."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import F, Sum
from django.http import Http404, HttpResponse, HttpResponseNotFound
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers import Caller
from firsthand.records import Message, Reply, Settings
from firsthand.records import Request as ModelRequest
from firsthand.runs.run import REPORT, VIEWER
from firsthand.tables import Used
from firsthand.web.core import lanes
from firsthand.web.core.downloads import attachment
from firsthand.web.core.picker import likely_cause, try_out
from firsthand.web.runs import engine, folders, storage
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.audits import counting, retests, tasks, uploads
from firsthand.web.runs.audits.choosing import AuditForm, JudgeForm, judge_of, judge_title, without_flags
from firsthand.web.runs.audits.forms import ResumeForm, RetestForm, RunForm, UploadForm
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.models import Run
from firsthand.web.runs.storage import manifest_unless_erased
from firsthand.web.studies.access import Request, signed_in, staff
from firsthand.web.studies.jobs.files import FileDeleted
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Role, Study

auditor = staff(Role.ORGANISER, or_owner=True)

_PER_PAGE = 30

_CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# A report has its styles inline. In return it gets no script, no form, no request and no origin.
REPORT_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:; sandbox"
# The viewer loads its scripts as the reader, so it has an origin. It runs no script that is in the page.
VIEWER_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:; script-src 'self'"


def run_in(study: Study, public_id: str, **conditions: Any) -> Run:
    return get_object_or_404(Run, study=study, public_id=public_id, **conditions)


def sent(request: Request) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def to_run(request: Request, run: Run) -> HttpResponse:
    url = reverse("audits:detail", args=[request.study.public_id, run.public_id])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def form_page(
    request: Request, template: str, form: Any, act: Callable[[], Run], **context: Any
) -> HttpResponse:
    """A script gets only what is wrong, so that the form keeps its file and its keys."""
    if form.is_valid():
        try:
            return to_run(request, act())
        except FirsthandError as error:
            form.add_error(None, without_flags(str(error)))
    is_part = request.htmx and request.method == "POST"
    return render(request, "audits/problems.html" if is_part else template, {"form": form, **context})


def say_columns(request: Request, tables: Sequence[Used]) -> None:
    """On the next page, so that an organiser sees if a column of their table was not understood."""
    sentences = (
        _("Columns used: %(names)s."),
        _("Columns left out: %(names)s."),
        _("Sheets read: %(names)s."),
        _("Sheets left out: %(names)s."),
    )
    for used in tables:
        said = (each % {"names": names} for each, names in zip(sentences, used.lists, strict=True) if names)
        messages.info(request, " ".join(said))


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
    verdicts: dict[int, list[dict[str, str]]] = {}
    for outcome in retests.retests_for(study):
        verdicts.setdefault(outcome.later.pk, []).append(retests.badge(outcome.found))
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
    is_busy, manifest = _is_busy(found), manifest_unless_erased(found)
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
        "outcomes": [retests.outcome(each, found) for each in retests.retests_of(found)],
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


def _run_form(request: Request, study: Study) -> RunForm:
    """With `again` in the address it starts from that run's choices."""
    again = request.GET.get("again", "")
    earlier = run_in(study, again, is_adopted=False) if again.isalnum() else None
    initial = {"pack": request.GET["pack"]} if "pack" in request.GET else {}
    return RunForm(study, *sent(request), earlier=earlier, initial=initial)


@auditor
def new(request: Request, study: Study) -> HttpResponse:
    form = _run_form(request, study)
    tables: list[Used] = []

    def start() -> Run:
        pack, models = form.with_rubric(form.chosen_pack(tables.append)), form.models()
        counted = counting.Count(pack, len(models), form.options())
        counted.refuse_if_too_many()
        is_unnamed = form.cleaned_data["judge"] == "model" and not form.judge_picker.is_used
        has_judge = counted.needs_judge or (counted.takes_judge and not is_unnamed)
        options = {**form.options(), "judge": form.chosen_judge() if has_judge else "none"}
        run = engine.start(
            study, pack=pack, models=models, options=options, by=request.user, source=form.source
        )
        say_columns(request, tables)
        return run

    return form_page(request, "audits/new.html", form, start)


@auditor
@require_POST
def count(request: Request, study: Study) -> HttpResponse:
    form, counted = _run_form(request, study), None
    if form.is_valid():
        try:
            options = form.options() | {"price": form.price() or ()}
            counted = counting.Count(form.with_rubric(form.chosen_pack()), form.how_many_models(), options)
            counted.refuse_if_too_many()
        except FirsthandError as error:
            form.add_error(None, without_flags(str(error)))
    return render(request, "audits/count.html", {"form": form, "count": counted})


@auditor
@require_POST
async def try_it(request: Request, study: Study, run: str = "") -> HttpResponse:
    """Greet the model that one of a form's pickers names."""

    def chosen() -> Model:
        form = AuditForm(study, request.POST, earlier=run_in(study, run) if run else None)
        picker = form.picker(request.POST.get("picker", ""))
        if not form.is_valid():
            raise BadInput(" ".join(form.problems()))
        return form.picked(picker)

    async def ask(greeting: str) -> Reply:
        model = await lanes.run("usual", chosen)
        async with Access(models=[model]).open_audited(model.name) as provider:
            return await Caller(provider, retries=0).ask(
                ModelRequest((Message("user", greeting),), Settings())
            )

    tried: dict[str, Any] = await try_out(ask)
    return await lanes.run("usual", render, request, "core/tried.html", tried)


@auditor
def retest(request: Request, study: Study, run: str) -> HttpResponse:
    earlier = run_in(study, run)
    if reason := retests.why_not(earlier, manifest_unless_erased(earlier)):
        messages.warning(request, reason)
        return to_run(request, earlier)
    form = RetestForm(study, *sent(request), earlier=earlier)
    each = engine.progress(earlier).planned // max(1, len(earlier.models))

    def start() -> Run:
        return retests.start(earlier, form.models(), request.user, **form.same_judge())

    return form_page(request, "audits/retest.html", form, start, run=earlier, each=each)


@auditor
def judge(request: Request, study: Study, run: str) -> HttpResponse:
    found = run_in(study, run)
    form = JudgeForm(study, *sent(request), earlier=found)

    def begin() -> Run:
        if found.is_going:
            raise BadInput(_("This run is still going. Wait for it, or cancel it first."))
        if (chosen := form.chosen_judge()) != "none":
            engine.judge(found, chosen)
        return found

    return form_page(request, "audits/judge.html", form, begin, run=found)


def _shown(request: Request, run: Run, name: str, read: Callable[[str, str], bytes | None]) -> HttpResponse:
    """The report, or with a name that file of its viewer. `read` takes a path and a language."""
    try:
        content = read(f"{VIEWER}/{name}" if name else REPORT, get_language())
        reason = _("This run has no report yet.")
    except FileDeleted:
        content, reason = None, _("Nothing is left of this run.")
    except FirsthandError as error:
        content, reason = None, str(error)
    is_script = name.endswith(".js")
    if content is None:
        return HttpResponseNotFound() if is_script else _not_there(request, run, reason)
    headers = {
        "Content-Type": f"text/{'javascript' if is_script else 'html'}; charset=utf-8",
        "Content-Security-Policy": VIEWER_POLICY if name else REPORT_POLICY,
        # The replies are in scripts, which any other site could otherwise include.
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return HttpResponse(content, headers=headers)


def _not_there(request: Request, run: Run, reason: str) -> HttpResponse:
    messages.warning(request, reason)
    return to_run(request, run)


@auditor
def report(request: Request, study: Study, run: str, name: str = "") -> HttpResponse:
    found = run_in(study, run)
    return _shown(request, found, name, partial(engine.page, found))


@auditor
def side_by_side(request: Request, study: Study, run: str, name: str = "") -> HttpResponse:
    found = run_in(study, run)
    return _shown(request, found, name, partial(retests.side_by_side, get_object_or_404(Retest, later=found)))


@auditor
@require_POST
def download(request: Request, study: Study, run: str) -> HttpResponse:
    from firsthand.imports.run_archives import pack_run

    found = run_in(study, run)
    name = re.sub("[^0-9A-Za-z가-힣]+", "-", f"{found.pack_name[:40]}-{found.public_id[:8]}").strip("-")
    try:
        with folders.whole_folder(found, get_language()) as folder:
            packed = pack_run(folder, name)
    except FileDeleted:
        return _not_there(request, found, _("Nothing is left of this run."))
    except FirsthandError as error:
        return _not_there(request, found, str(error))
    rows = engine.progress(found).trials
    note_export(study, f"run {found.public_id}", by=request.user, rows=rows)
    return attachment(packed, f"{name}.zip")


@auditor
def upload(request: Request, study: Study) -> HttpResponse:
    form = UploadForm(study, *sent(request))
    tables: list[Used] = []

    def take_in() -> Run:
        given, judge = form.cleaned_data, form.chosen_judge()
        if given["file"]:
            data, name = given["file"].read(), given["file"].name
        elif given["token"]:
            data, name = uploads.take_pieces(request.user, given["token"], given["size"]), given["name"]
        else:
            raise BadInput(_("Choose a file."))
        run = uploads.take_in(study, request.user, data, name or "file", judge, given["model"], tables.append)
        say_columns(request, tables)
        return run

    limits = {"most": uploads.MOST_BYTES, "piece": uploads.PIECE_BYTES, "too_large": uploads.too_large()}
    return form_page(
        request, "audits/upload.html", form, take_in, megabytes=uploads.MOST_BYTES // 2**20, **limits
    )


@auditor
@require_POST
def piece(request: Request, study: Study) -> HttpResponse:
    file = request.FILES.get("piece")
    content = file.read() if isinstance(file, UploadedFile) else b""
    token, number = request.POST.get("token", ""), request.POST.get("number", "")
    try:
        uploads.keep_piece(study, request.user, token, number, content)
    except BadInput as error:
        return HttpResponse(str(error), status=400, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)
