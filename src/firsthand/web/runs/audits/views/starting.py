from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers import Caller
from firsthand.records import Message, Reply, Settings
from firsthand.records import Request as ModelRequest
from firsthand.tables import Used
from firsthand.web.core import lanes
from firsthand.web.core.picker import try_out
from firsthand.web.runs import engine
from firsthand.web.runs.access import Access
from firsthand.web.runs.audits import counting, retests
from firsthand.web.runs.audits.choosing import AuditForm, JudgeForm
from firsthand.web.runs.audits.forms import RetestForm, RunForm
from firsthand.web.runs.audits.showing import without_flags
from firsthand.web.runs.audits.stored import manifest_of
from firsthand.web.runs.audits.views.common import auditor, form_page, run_in, sent, to_run
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Study


def _run_form(request: Request, study: Study) -> RunForm:
    """With `again` in the address it starts from that run's choices."""
    earlier = (
        run_in(study, again, is_adopted=False) if (again := request.GET.get("again", "")).isalnum() else None
    )
    initial = {"pack": request.GET["pack"]} if "pack" in request.GET else {}
    return RunForm(study, *sent(request), earlier=earlier, initial=initial)


@auditor
def new(request: Request, study: Study) -> HttpResponse:
    form = _run_form(request, study)
    tables: list[Used] = []

    def start() -> Run:
        pack, models = form.with_rubric(form.chosen_pack(tables.append)), form.models()
        counted = counting.count(pack, len(models), form.options())
        counted.refuse_if_too_many()
        is_unnamed = form.cleaned_data["judge"] == "model" and not form.judge_picker.is_used
        has_judge = counted.needs_judge or (counted.takes_judge and not is_unnamed)
        options = {**form.options(), "judge": form.chosen_judge() if has_judge else "none"}
        return engine.start(
            study, pack=pack, models=models, options=options, by=request.user, source=form.source
        )

    return form_page(request, "audits/new.html", form, start, tables)


@auditor
@require_POST
def count(request: Request, study: Study) -> HttpResponse:
    form, counted = _run_form(request, study), None
    if form.is_valid():
        try:
            options = form.options() | {"price": form.price() or ()}
            counted = counting.count(form.with_rubric(form.chosen_pack()), form.how_many_models(), options)
            counted.refuse_if_too_many()
        except FirsthandError as error:
            form.add_error(None, without_flags(str(error)))
    return render(request, "audits/count.html", {"form": form, "count": counted})


@auditor
@require_POST
async def try_it(request: Request, study: Study, run: str = "") -> HttpResponse:
    """Greet the model that one of a form's pickers names."""

    def chosen() -> engine.Model:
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
    if reason := retests.why_not(earlier, manifest_of(earlier)):
        messages.warning(request, reason)
        return to_run(request, earlier)
    form = RetestForm(study, *sent(request), earlier=earlier)
    return form_page(
        request,
        "audits/retest.html",
        form,
        lambda: retests.start(earlier, form.models(), request.user, **form.same_judge()),
        run=earlier,
        each=engine.progress(earlier).planned // max(1, len(earlier.models)),
    )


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
