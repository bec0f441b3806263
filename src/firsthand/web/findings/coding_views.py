"""The organiser's pages of the codebook and of themes, and the coding that other pages share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.forms import posted
from firsthand.web.core.protocol import Text
from firsthand.web.findings import coded, codes
from firsthand.web.findings.coded import Coded, Passage, PersonalText, Target
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.forms import KIND_NAMES, ChooseCodeForm, CodeForm, CodingForm, TextSearchForm
from firsthand.web.findings.models import Code
from firsthand.web.findings.results import NONE
from firsthand.web.findings.words import Query, fold
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Role, Study

PAGE = 25

_SUGGESTED_AT_ONCE = 20


def page_of(request: Request, rows: Sequence[Any]) -> Page[Any]:
    return Paginator(rows, PAGE).get_page(request.GET.get("page"))


def plain_id(value: str) -> str:
    """PostgreSQL raises on some characters that no id has."""
    return value if value.isascii() and value.isalnum() else ""


def chosen(request: Request, ticked: list[Any], found: list[Any]) -> list[Any]:
    """The rows that a button under a list acts on. If there are none, the next page says why."""
    everything = request.POST.get("everything")
    if everything not in (None, str(len(found))):
        messages.error(request, _("The results have changed since you saw them, so nothing was done."))
        return []
    if not (rows := ticked if everything is None else found):
        messages.error(request, _("Tick at least one first."))
    return rows


def again(request: Request, anchor: str = "") -> HttpResponse:
    return redirect(request.get_full_path() + anchor)


def code_many(request: Request, book: Codebook, kinds: Sequence[Kind], targets: list[Target]) -> None:
    """The buttons under a list."""
    removing = request.POST.get("action") == "uncode"
    form = ChooseCodeForm(request.POST, book, *kinds, retired=removing)
    if not form.is_valid():
        messages.error(request, str(form.errors["code"][0]))
        return
    if removing:
        count = coded.remove(book, form.cleaned_data["code"], targets, spans_too=True)
        said = _("The code was taken off %(count)s of the %(chosen)s chosen.")
    else:
        count = coded.apply(book, form.cleaned_data["code"], targets, request.user)
        said = _("The code was added to %(count)s of the %(chosen)s chosen.")
    messages.success(request, said % {"count": count, "chosen": len(targets)})


def code_one(
    request: Request, book: Codebook, whole: Target, shown: list[Passage], codings: list[Coded]
) -> HttpResponse | dict[str, Any]:
    """The panel beside a text. Returns a redirect once it has acted, and otherwise the panel's context."""
    form = CodingForm(request.POST if request.POST.get("action") == "code" else None, book, whole, shown)
    if form.is_valid():
        coded.apply(book, form.cleaned_data["code"], [form.target], request.user)
        return again(request, "#codes")
    if "uncode" in request.POST:
        for each in codings:
            if each.public_id == request.POST["uncode"]:
                coded.remove(book, each.code, [Target.coded(each)])
        return again(request, "#codes")
    words: dict[str, str] = {}
    for passage in shown:
        passage.take(codings)
        words |= {each.public_id: passage.text[slice(*each.span)] for each in passage.codings if each.span}
    return {"coding_form": form, "passages": shown, "codings": [(c, words.get(c.public_id)) for c in codings]}


@staff(Role.ORGANISER)
def codebook(request: Request, study: Study) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    uses = Counter(
        code for code, _text in {(c.code, Target.coded(c).whole) for c in coded.read(corpus, book)}
    )
    sections = [
        {"kind": kind, "name": name, "rows": [(each, uses[each]) for each in book.of(kind, retired=True)]}
        for kind, name in KIND_NAMES.items()
    ]
    context = {"sections": sections, "suggestions": codes.suggestions(corpus, book)[:_SUGGESTED_AT_ONCE]}
    return TemplateResponse(request, "findings/codebook.html", context)


def _to_codebook(study: Study, kind: str) -> HttpResponse:
    return redirect(f"{reverse('findings:codebook', args=[study.public_id])}#{kind}")


@staff(Role.ORGANISER)
def new_code(request: Request, study: Study, kind: str) -> HttpResponse:
    if kind not in Kind.values:
        raise Http404
    initial = _suggested(study, request.GET.get("from")) if kind == Kind.STEREOTYPE else {}
    data = posted(request)
    # Under the lock, so that sending the form twice makes one code.
    with locked_study(study):
        form = CodeForm(data, Codebook(study), kind, initial=initial, stored={})
        if form.is_valid():
            Code.objects.create(study=study, kind=kind, is_suggested=bool(initial), **form.cleaned_data)
            messages.success(request, _("The code is saved."))
            return _to_codebook(study, kind)
    context = {"form": form, "kind": Kind(kind), "is_suggested": bool(initial)}
    return TemplateResponse(request, "findings/code.html", context)


def _suggested(study: Study, attempt: str | None) -> dict[str, Any]:
    if attempt is None:
        return {}
    if (found := next(Corpus(study).attempts(public_id=plain_id(attempt)), None)) is None:
        raise Http404
    words = " ".join(found.stereotype.split())[: codes.LONGEST_SUGGESTION]
    name = Text.model_validate(words)
    return {"name_en": name.en, "name_ko": name.ko, "cues": '"{}"'.format(words.replace('"', " "))}


@staff(Role.ORGANISER)
@posts_take_turns
def edit_code(request: Request, study: Study, code: str) -> HttpResponse:
    book, action = Codebook(study), request.POST.get("action")
    if (entry := book.find(code)) is None:
        raise Http404
    if entry.public_id != code:
        merged = reverse("findings:code", args=[study.public_id, entry.public_id])
        if action == "save":
            return hand_back(
                request, merged, _("This code was merged into another after you loaded the page.")
            )
        messages.info(request, _("That code was merged into this one."))
        return redirect(merged)
    if action in ("retire", "restore"):
        study.codes.filter(pk=entry.pk).update(is_retired=action == "retire")
        return again(request)
    if "separate" in request.POST:
        study.codes.filter(public_id=plain_id(request.POST["separate"])).update(merged_into=None)
        return again(request)
    kind = Kind(entry.kind)
    merge_form = ChooseCodeForm(request.POST if action == "merge" else None, book, kind, but=entry)
    if merge_form.is_valid():
        into = merge_form.cleaned_data["code"]
        if codes.merge(study, entry, into):
            messages.success(request, _("The codes are merged. You can separate them again here."))
        return redirect("findings:code", study.public_id, into.public_id)
    initial = {name: getattr(entry, name) for name in CodeForm.base_fields}
    form = CodeForm(request.POST if action == "save" else None, book, kind, entry, initial=initial)
    if form.is_valid():
        for name, value in {**form.cleaned_data, "is_edited": True}.items():
            setattr(entry, name, value)
        entry.save(update_fields=[*form.cleaned_data, "is_edited"])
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


def _asked(personal: PersonalText) -> str:
    """The id of its question. Reflections get one with a colon, which no question's id has."""
    return personal.item or ":reflection"


def _heading(personal: PersonalText) -> str:
    return personal.question.pick(get_language()) or personal.item or _("Shared reflection")


@staff(Role.ORGANISER)
def themes(request: Request, study: Study) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    every = coded.personal_texts(corpus)
    carried: dict[Target, dict[Code, None]] = defaultdict(dict)
    for each in coded.read(corpus, book, attempt=None):
        carried[Target.coded(each).whole][each.code] = None
    form = TextSearchForm(request.GET, book, {_asked(each): _heading(each) for each in every})

    def author(personal: PersonalText) -> Participant:
        return corpus.everyone[personal.participant_id].participant

    def admits(personal: PersonalText, query: Query) -> bool:
        code, own = form.cleaned_data["code"], carried[Target.personal(personal)]
        return (
            form.cleaned_data["question"] in ("", _asked(personal))
            and (not code or (not own if code == NONE else code in own))
            and query.matches(fold(personal.text))
        )

    found = []
    if form.is_valid():
        query = Query.of(form.cleaned_data["q"])
        found = [each for each in every if admits(each, query)]
    if request.method == "POST":
        ticked = set(request.POST.getlist("chosen"))
        if texts := chosen(request, [each for each in every if each.key in ticked], found):
            code_many(request, book, [Kind.THEME], [Target.personal(each) for each in texts])
        return again(request)
    page = page_of(request, found)
    context = {
        "form": form,
        "total": len(every),
        "page": page,
        "rows": [(each, _heading(each), author(each), carried[Target.personal(each)]) for each in page],
        "has_themes": bool(book.of(Kind.THEME)),
        "code_form": ChooseCodeForm(None, book, Kind.THEME),
    }
    return TemplateResponse(request, "findings/themes.html", context)


@staff(Role.ORGANISER)
def personal_text(request: Request, study: Study, key: str) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    every = coded.personal_texts(corpus)
    if (place := next((place for place, each in enumerate(every) if each.key == key), None)) is None:
        raise Http404
    personal = every[place]
    whole = Target.personal(personal)
    theirs = coded.read(corpus, book, participant=personal.participant_id, attempt=None)
    codings = [each for each in theirs if Target.coded(each).whole == whole]
    panel = code_one(request, book, whole, [Passage(whole, personal.text)], codings)
    if isinstance(panel, HttpResponse):
        return panel
    context = {
        "heading": _heading(personal),
        "person": corpus.everyone[personal.participant_id].participant,
        "following": every[place + 1] if place + 1 < len(every) else None,
    }
    return TemplateResponse(request, "findings/account.html", context | panel)
