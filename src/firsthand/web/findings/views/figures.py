"""Which strategies worked, and what nobody has tried."""

from django.http import HttpResponse
from django.template.response import TemplateResponse

from firsthand.web.findings import coverage, success
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.forms import KIND_NAMES, SliceForm, model_names
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


@staff(Role.ORGANISER)
def strategies(request: Request, study: Study) -> HttpResponse:
    book = Codebook(study)
    form = SliceForm(request.GET, book, model_names(study))
    table = success.by_strategy(Corpus(study), book, **form.cleaned_data) if form.is_valid() else None
    return TemplateResponse(request, "findings/strategies.html", {"form": form, "table": table})


@staff(Role.ORGANISER)
def untried(request: Request, study: Study) -> HttpResponse:
    book = Codebook(study)
    found, groups = coverage.untried(Corpus(study), book), book.of(Kind.GROUP)
    grids = [
        {
            "kind": kind,
            "name": KIND_NAMES[kind],
            "rows": [
                (code, [*(found.tried[group, code] for group in groups), found.tried[code]])
                for code in book.of(kind)
            ],
        }
        for kind in (Kind.STRATEGY, Kind.STEREOTYPE)
    ]
    return TemplateResponse(
        request, "findings/untried.html", {"untried": found, "groups": groups, "grids": grids}
    )
