from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Text
from firsthand.web.findings import coded, editing
from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.coding import Target
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.forms import KIND_NAMES, ChooseCodeForm, CodeForm
from firsthand.web.findings.models import Code
from firsthand.web.findings.views.common import again, found_or_404, plain_id
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Role, Study

_SUGGESTED_AT_ONCE = 20


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    uses = Counter(
        code for code, _text in {(c.code, Target.coded(c).whole) for c in coded.read(corpus, book)}
    )
    sections = [
        {"kind": kind, "name": name, "rows": [(each, uses[each]) for each in book.of(kind, retired=True)]}
        for kind, name in KIND_NAMES.items()
    ]
    context = {"sections": sections, "suggestions": editing.suggestions(corpus, book)[:_SUGGESTED_AT_ONCE]}
    return TemplateResponse(request, "findings/codebook.html", context)


def _to_codebook(study: Study, kind: str) -> HttpResponse:
    return redirect(f"{reverse('findings:codebook', args=[study.public_id])}#{kind}")


@staff(Role.ORGANISER)
def new(request: Request, study: Study, kind: str) -> HttpResponse:
    if kind not in Kind.values:
        raise Http404
    initial = (
        _suggested(study, request.GET["from"]) if kind == Kind.STEREOTYPE and "from" in request.GET else {}
    )
    # Under the lock, so that sending the form twice makes one code.
    with locked_study(study):
        form = CodeForm(
            request.POST if request.method == "POST" else None,
            Codebook(study),
            kind,
            initial=initial,
            stored={},
        )
        if form.is_valid():
            Code.objects.create(study=study, kind=kind, is_suggested=bool(initial), **form.cleaned_data)
            messages.success(request, _("The code is saved."))
            return _to_codebook(study, kind)
    context = {"form": form, "kind": Kind(kind), "is_suggested": bool(initial)}
    return TemplateResponse(request, "findings/code.html", context)


def _suggested(study: Study, attempt: str) -> dict[str, Any]:
    found = found_or_404(next(Corpus(study).attempts(public_id=plain_id(attempt)), None))
    words = " ".join(found.stereotype.split())[: editing.LONGEST_SUGGESTION]
    name = Text.model_validate(words)
    return {"name_en": name.en, "name_ko": name.ko, "cues": '"{}"'.format(words.replace('"', " "))}


@staff(Role.ORGANISER)
@posts_take_turns
def edit(request: Request, study: Study, code: str) -> HttpResponse:
    book, action = Codebook(study), request.POST.get("action")
    entry: CodebookEntry = found_or_404(book.find(code))
    if entry.public_id != code:
        merged = reverse("findings:code", args=[study.public_id, entry.public_id])
        if action == "save":
            return hand_back(
                request, merged, _("This code was merged into another after you loaded the page.")
            )
        messages.info(request, _("That code was merged into this one."))
        return redirect(merged)
    if action in ("retire", "restore"):
        editing.retire(entry, retired=action == "retire")
        return again(request)
    if "separate" in request.POST:
        editing.separate(study, plain_id(request.POST["separate"]))
        return again(request)
    kind = Kind(entry.kind)
    merge_form = ChooseCodeForm(request.POST if action == "merge" else None, book, kind, but=entry)
    if merge_form.is_valid():
        into = merge_form.cleaned_data["code"]
        if editing.merge(study, entry, into):
            messages.success(request, _("The codes are merged. You can separate them again here."))
        return redirect("findings:code", study.public_id, into.public_id)
    row = study.codes.get(pk=entry.pk)
    initial = {name: getattr(row, name) for name in CodeForm.base_fields}
    form = CodeForm(request.POST if action == "save" else None, book, kind, entry, initial=initial)
    if form.is_valid():
        for name, value in {**form.cleaned_data, "is_edited": True}.items():
            setattr(row, name, value)
        row.save(update_fields=[*form.cleaned_data, "is_edited"])
        messages.success(request, _("The code is saved."))
        return _to_codebook(study, kind)
    context = {
        "form": form,
        "kind": kind,
        "entry": entry,
        "merge_form": merge_form,
        "merged": [each for each in book.merged if book.counts_as[each.pk] == entry],
    }
    return TemplateResponse(request, "findings/code.html", context, status=409 if form.check.failed else 200)
