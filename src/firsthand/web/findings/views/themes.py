"""Interview answers and shared reflections, and their themes."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.findings import coded
from firsthand.web.findings.coded import PersonalText
from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.coding import Target
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.forms import AccountSearchForm, ChooseCodeForm
from firsthand.web.findings.passages import Passage
from firsthand.web.findings.search import NONE
from firsthand.web.findings.views.common import again, code_many, code_one, found_or_404, page_of
from firsthand.web.findings.words import Query, fold
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


def _asked(account: PersonalText) -> str:
    """The id of its question. Reflections get one with a colon, which no question's id has."""
    return account.item or ":reflection"


def _heading(account: PersonalText) -> str:
    return account.question.pick(get_language()) or account.item or _("Shared reflection")


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    every = coded.accounts(corpus)
    themes: dict[Target, dict[CodebookEntry, None]] = defaultdict(dict)
    for each in coded.read(corpus, book, attempt=None):
        themes[Target.coded(each).whole][each.code] = None
    form = AccountSearchForm(request.GET, book, {_asked(each): _heading(each) for each in every})

    def admits(account: PersonalText, query: Query) -> bool:
        code, carried = form.cleaned_data["code"], themes[Target.account(account)]
        return (
            form.cleaned_data["question"] in ("", _asked(account))
            and (not code or (not carried if code == NONE else code in carried))
            and query.matches(fold(account.text))
        )

    found = []
    if form.is_valid():
        query = Query.of(form.cleaned_data["q"])
        found = [each for each in every if admits(each, query)]
    if request.method == "POST":
        ticked = set(request.POST.getlist("chosen"))
        chosen = found if "everything" in request.POST else [each for each in every if each.key in ticked]
        if request.POST.get("everything", str(len(found))) != str(len(found)):
            messages.error(request, _("The results have changed since you saw them, so nothing was done."))
        elif chosen:
            code_many(request, book, [Kind.THEME], [Target.account(each) for each in chosen])
        else:
            messages.error(request, _("Tick at least one first."))
        return again(request)
    page = page_of(request, found)
    context = {
        "form": form,
        "total": len(every),
        "page": page,
        "rows": [
            (
                each,
                _heading(each),
                corpus.everyone[each.participant_id].participant,
                themes[Target.account(each)],
            )
            for each in page
        ],
        "has_themes": bool(book.of(Kind.THEME)),
        "code_form": ChooseCodeForm(None, book, Kind.THEME),
    }
    return TemplateResponse(request, "findings/themes.html", context)


@staff(Role.ORGANISER)
def detail(request: Request, study: Study, key: str) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    every = coded.accounts(corpus)
    place: int = found_or_404(next((place for place, each in enumerate(every) if each.key == key), None))
    account = every[place]
    whole = Target.account(account)
    theirs = coded.read(corpus, book, participant=account.participant_id, attempt=None)
    codings = [each for each in theirs if Target.coded(each).whole == whole]
    panel = code_one(request, book, whole, [Passage(whole, account.text)], codings)
    if isinstance(panel, HttpResponse):
        return panel
    context = {
        "heading": _heading(account),
        "person": corpus.everyone[account.participant_id].participant,
        "following": every[place + 1] if place + 1 < len(every) else None,
    }
    return TemplateResponse(request, "findings/account.html", context | panel)
