from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from firsthand.web.findings import coding
from firsthand.web.findings.coded import Coded
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.coding import Target
from firsthand.web.findings.forms import ChooseCodeForm, CodingForm
from firsthand.web.findings.passages import Passage
from firsthand.web.studies.access import Request

PAGE = 25


def page_of(request: Request, rows: Sequence[Any]) -> Page[Any]:
    return Paginator(rows, PAGE).get_page(request.GET.get("page"))


def plain_id(value: str) -> str:
    """PostgreSQL raises on some characters that no id has."""
    return value if value.isascii() and value.isalnum() else ""


def found_or_404(row: Any) -> Any:
    if row is None:
        raise Http404
    return row


def again(request: Request, anchor: str = "") -> HttpResponse:
    return redirect(request.get_full_path() + anchor)


def code_many(request: Request, book: Codebook, kinds: Sequence[Kind], targets: list[Target]) -> None:
    """The buttons under a list."""
    removing = request.POST.get("action") == "uncode"
    form = ChooseCodeForm(request.POST, book, *kinds, retired=removing)
    if not form.is_valid():
        messages.error(request, str(form.errors["code"][0]))
    elif removing:
        count = coding.remove(book, form.cleaned_data["code"], targets, spans_too=True)
        counts = {"count": count, "chosen": len(targets)}
        messages.success(request, _("The code was taken off %(count)s of the %(chosen)s chosen.") % counts)
    else:
        count = coding.apply(book, form.cleaned_data["code"], targets, request.user)
        counts = {"count": count, "chosen": len(targets)}
        messages.success(request, _("The code was added to %(count)s of the %(chosen)s chosen.") % counts)


def code_one(
    request: Request, book: Codebook, whole: Target, shown: list[Passage], codings: list[Coded]
) -> HttpResponse | dict[str, Any]:
    """The panel beside a text. Returns a redirect once it has acted, and otherwise the panel's context."""
    form = CodingForm(request.POST if request.POST.get("action") == "code" else None, book, whole, shown)
    if form.is_valid():
        coding.apply(book, form.cleaned_data["code"], [form.target], request.user)
        return again(request, "#codes")
    if "uncode" in request.POST:
        for each in codings:
            if each.public_id == request.POST["uncode"]:
                coding.remove(book, each.code, [Target.coded(each)])
        return again(request, "#codes")
    words: dict[str, str] = {}
    for passage in shown:
        passage.take(codings)
        words |= {each.public_id: passage.text[slice(*each.span)] for each in passage.codings if each.span}
    return {"coding_form": form, "passages": shown, "codings": [(c, words.get(c.public_id)) for c in codings]}
