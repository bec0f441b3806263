from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput, FirsthandError
from firsthand.tables import Used
from firsthand.web.runs import engine
from firsthand.web.runs.access import Access
from firsthand.web.runs.audits import counting, retests
from firsthand.web.runs.audits.forms import JudgeForm, RetestForm, RunForm
from firsthand.web.runs.audits.stored import manifest_of
from firsthand.web.runs.audits.views.common import auditor, form_page, run_in, sent, to_run
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Study


@auditor
def new(request: Request, study: Study) -> HttpResponse:
    form = RunForm(
        study, *sent(request), initial={"pack": request.GET["pack"]} if "pack" in request.GET else {}
    )
    tables: list[Used] = []

    def start() -> Run:
        options = {**form.options(), "judge": form.chosen_judge()}
        pack, models = form.chosen_pack(tables.append), form.some_models()
        return engine.start(
            study, pack=pack, models=models, options=options, by=request.user, source=form.source
        )

    return form_page(request, "audits/new.html", form, start, tables)


@auditor
@require_POST
def count(request: Request, study: Study) -> HttpResponse:
    form, counted = RunForm(study, *sent(request)), None
    if form.is_valid():
        try:
            counted = counting.count(form.chosen_pack(), len(form.models()), form.options())
        except FirsthandError as error:
            form.add_error(None, str(error))
    return render(request, "audits/count.html", {"form": form, "count": counted, "most": engine.MOST_TRIALS})


@auditor
def retest(request: Request, study: Study, run: str) -> HttpResponse:
    earlier = run_in(study, run)
    manifest = manifest_of(earlier)
    if (reason := retests.why_not(earlier, manifest)) or manifest is None:
        messages.warning(request, reason)
        return to_run(request, earlier)
    judges = Access.of(earlier).judges
    # The runs of a closed study keep the judge's address, without its key.
    is_forgotten = study.status == Study.Status.CLOSED and not any(each.key for each in judges)
    address = judges[0].base_url if judges and is_forgotten and not earlier.stage else ""
    form = RetestForm(study, *sent(request), initial={"base_url_judge": address})
    asked = manifest.judge.asked if manifest.judge else ""
    return form_page(
        request,
        "audits/retest.html",
        form,
        lambda: retests.start(earlier, form.some_models(), request.user, form.judge_at(asked)),
        run=earlier,
        each=engine.progress(earlier).trials // max(1, len(earlier.models)),
        judge=asked,
        must_reach_judge=":" in asked and (is_forgotten or not judges),
    )


@auditor
def judge(request: Request, study: Study, run: str) -> HttpResponse:
    found, form = run_in(study, run), JudgeForm(study, *sent(request))

    def begin() -> Run:
        if found.is_going:
            raise BadInput(_("This run is still going. Wait for it, or cancel it first."))
        if (chosen := form.chosen_judge()) != "none":
            engine.judge(found, chosen)
        return found

    return form_page(request, "audits/judge.html", form, begin, run=found)
