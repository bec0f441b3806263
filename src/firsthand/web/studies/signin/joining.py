"""How a participant arrives, comes back and leaves a device."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from firsthand.web.core.errors import refuse
from firsthand.web.core.scopes import FIRST
from firsthand.web.studies import people, words
from firsthand.web.studies.access import Request, StudyShut, current_participant, public
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import JoinCode, Participant, Study
from firsthand.web.studies.signin import links, sessions, unlocking
from firsthand.web.studies.signin.forms import JoinForm, NewWordsForm, too_many_tries
from firsthand.web.studies.signin.receipts import receipt_page

page_or_post = require_http_methods(["GET", "HEAD", "POST"])


@public
@require_safe
def start(request: Request) -> HttpResponse:
    if current_participant(request):
        return redirect("journey:next")
    if request.user.is_authenticated:
        return redirect("studies:list")
    return render(request, "accounts/join.html", {"form": JoinForm()})


@public
@page_or_post
def join(request: Request) -> HttpResponse:
    form = JoinForm(request.POST if request.method == "POST" else None)
    found = _look_up(request, form)
    return _enter(request, found, form.cleaned_data["code"]) if isinstance(found, JoinCode) else found


@public
@page_or_post
def join_by_link(request: Request, code: str) -> HttpResponse:
    """A QR scanner or a messenger may fetch this first, so only the button takes the place."""
    found = _look_up(request, JoinForm({"code": code}))
    if not isinstance(found, JoinCode):
        return found
    return _enter(request, found) if request.method == "POST" else _welcome(request, found)


@public
@page_or_post
def come_back(request: Request, token: str) -> HttpResponse:
    participant = links.returning(token)
    if participant is None:
        advice = _("You can still come back with the code on your card.")
        return refuse(request, 404, _("This link no longer works."), advice)
    language = sessions.chosen_language(request) or participant.language
    if request.method == "POST":
        sessions.sign_in_participant(request, participant, by_link=True)
        return redirect("journey:next")
    translation.activate(language)
    # Mail is read by others too, so this page does not name the study.
    return render(request, "accounts/welcome.html", {"pseudonym": participant.pseudonym, "is_back": True})


@public
@page_or_post
def reset_words(request: Request, token: str) -> HttpResponse:
    participant = links.resetting(token)
    if participant is None:
        advice = _("You can still come back with the code on your card.")
        return refuse(request, 404, _("This link no longer works."), advice)
    translation.activate(sessions.chosen_language(request) or participant.language)
    form = NewWordsForm(request.POST if request.method == "POST" else None, participant)
    if form.is_valid():
        words_hash = words.hashed(participant, form.cleaned_data["words"])
        # Later words must go on opening what was written under them.
        if words.number_of(participant, words_hash) in (None, FIRST):
            sessions.sign_in_participant(request, words.replace(participant, FIRST, words_hash), words=FIRST)
            return redirect("privacy:own_page")
        form.add_error("words", _("You have used those words here before. Choose others."))
    context = {"pseudonym": participant.pseudonym, "is_back": True, "form": form}
    return render(request, "accounts/welcome.html", context)


@public
@require_POST
def sign_out(request: Request) -> HttpResponse:
    sessions.sign_out(request)
    return sessions.clear_browser(redirect("accounts:signed_out"))


@public
@require_safe
def signed_out(request: Request) -> HttpResponse:
    if current_participant(request) or request.user.is_authenticated:
        return redirect("accounts:start")
    return render(request, "accounts/signed_out.html")


def _look_up(request: Request, form: JoinForm) -> JoinCode | HttpResponse:
    """The code, if it lets someone in now, or else the page that says why not."""
    status = 200
    if form.is_valid():
        code = form.cleaned_data["code"]
        try:
            found = throttle.attempt(request, f"code {code[:4]}", lambda: people.find_join_code(code))
            problem = _problem(found)
        except throttle.TooMany:
            found, problem, status = None, too_many_tries(), 429
        if found and found.participant and found.participant.erased_at:
            return receipt_page(request, found.participant)
        if found and found.study.is_shut and not found.participant:
            raise StudyShut
        if found and not problem:
            return found
        form.add_error("code", problem)
    return render(request, "accounts/join.html", {"form": form}, status=status)


def _problem(join_code: JoinCode | None) -> str:
    if join_code is None:
        return _(
            "We do not know that code. Check it against your card, or ask the person who gave it to you."
        )
    # Those who took part can always come back, to see or withdraw their data.
    if join_code.participant or join_code.study.status == Study.Status.OPEN:
        return ""
    if join_code.study.status == Study.Status.DRAFT:
        return _("This study has not opened yet. Keep your code, and come back when it does.")
    return _("This study has closed and is taking no new participants. Thank you for your interest.")


def _language(request: Request, join_code: JoinCode) -> str:
    return sessions.chosen_language(request) or (join_code.participant or join_code.study).language


def _welcome(request: Request, join_code: JoinCode, **context: Any) -> HttpResponse:
    language = _language(request, join_code)
    translation.activate(language)
    is_back = join_code.participant is not None
    shown = {
        "study": join_code.study,
        "title": join_code.study.protocol.title.pick(language),
        "pseudonym": join_code.pseudonym,
        "is_back": is_back,
        "form": None if is_back else NewWordsForm(None, join_code),
    }
    return render(request, "accounts/welcome.html", shown | context)


def _enter(request: Request, join_code: JoinCode, code: str = "") -> HttpResponse:
    """`code` is what they typed, which the page that asks for their words sends again."""
    if participant := join_code.participant:
        return _return(request, participant)
    language = _language(request, join_code)
    translation.activate(language)
    form = NewWordsForm(request.POST if "words" in request.POST else None, join_code)
    if not form.is_valid():
        # Changing the language must not cost them the code that they typed.
        same_page = code and reverse("accounts:join_by_link", args=[code])
        return _welcome(request, join_code, form=form, code=code, same_page=same_page)
    words_hash = words.hashed(join_code, form.cleaned_data["words"])
    participant = people.take_place(join_code, language, words_hash)
    if words.number_of(participant, words_hash) != FIRST:
        # Another device took the place a moment ago, with other words.
        return _return(request, participant)
    sessions.sign_in_participant(request, participant, words=FIRST)
    return redirect("journey:next")


def _return(request: Request, participant: Participant) -> HttpResponse:
    number = None
    # A second press of the button that took the place brings the words with it.
    if typed := request.POST.get("words"):
        with suppress(throttle.TooMany):
            number = unlocking.check(participant, typed[:1000])
    sessions.sign_in_participant(request, participant, words=number or 0)
    onward = reverse("journey:next")
    if number:
        return redirect(onward)
    return redirect(f"{reverse('accounts:unlock')}?{urlencode({'arriving': 1, 'next': onward})}")
