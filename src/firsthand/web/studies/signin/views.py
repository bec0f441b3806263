"""How a participant arrives, gives their private words, comes back and leaves a device.

`core.scopes` says what the words open.
"""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from firsthand.web.core.errors import refuse
from firsthand.web.core.forms import posted
from firsthand.web.core.scopes import FIRST
from firsthand.web.studies import consent, people, signals, words
from firsthand.web.studies.access import (
    Request,
    StudyShut,
    current_participant,
    next_url,
    participant_only,
    public,
)
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import JoinCode, Participant, Study
from firsthand.web.studies.signin import links, sessions
from firsthand.web.studies.signin.forms import (
    ChangeWordsForm,
    JoinForm,
    NewWordsForm,
    UnlockForm,
    too_many_tries,
)
from firsthand.web.studies.signin.sessions import receipt_page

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
    form = JoinForm(posted(request))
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
    if (participant := links.returning(token)) is None:
        return _dead_link(request)
    if request.method == "POST":
        return sessions.sign_in_participant(request, participant, by_link=True)
    translation.activate(sessions.chosen_language(request) or participant.language)
    # Mail is read by others too, so this page does not name the study.
    return render(request, "accounts/welcome.html", {"pseudonym": participant.pseudonym, "is_back": True})


@public
@page_or_post
def reset_words(request: Request, token: str) -> HttpResponse:
    if (participant := links.resetting(token)) is None:
        return _dead_link(request)
    translation.activate(sessions.chosen_language(request) or participant.language)
    form = NewWordsForm(posted(request), participant)
    if form.is_valid():
        words_hash = words.hashed(participant, form.cleaned_data["words"])
        # Later words must go on opening what was written under them.
        if words.number_of(participant, words_hash) in (None, FIRST):
            participant = words.replace(participant, FIRST, words_hash)
            return sessions.sign_in_participant(request, participant, words=FIRST, to="privacy:own_page")
        form.add_error("words", _("You have used those words here before. Choose others."))
    context = {"pseudonym": participant.pseudonym, "is_back": True, "form": form}
    return render(request, "accounts/welcome.html", context)


@public
@require_POST
def sign_out(request: Request) -> HttpResponse:
    return sessions.sign_out(request)


@public
@require_safe
def signed_out(request: Request) -> HttpResponse:
    if current_participant(request) or request.user.is_authenticated:
        return redirect("accounts:start")
    return render(request, "accounts/signed_out.html")


def _dead_link(request: Request) -> HttpResponse:
    advice = _("You can still come back with the code on your card.")
    return refuse(request, 404, _("This link no longer works."), advice)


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
    return sessions.sign_in_participant(request, participant, words=FIRST)


def _return(request: Request, participant: Participant) -> HttpResponse:
    number = None
    # A second press of the button that took the place brings the words with it.
    if typed := request.POST.get("words"):
        with suppress(throttle.TooMany):
            number = check(participant, typed[:1000])
    if number:
        return sessions.sign_in_participant(request, participant, words=number)
    unlock = reverse("accounts:unlock", query={"arriving": 1, "next": reverse("journey:next")})
    return sessions.sign_in_participant(request, participant, to=unlock)


def check(participant: Participant, typed: str) -> int | None:
    """The number of these words, or None for a wrong guess. Raises TooMany."""
    return throttle.attempt_words(
        participant.public_id, lambda: words.number_of(participant, words.hashed(participant, typed))
    )


def _too_many() -> str:
    return _(
        "There have been too many wrong tries. Wait five minutes, or until tomorrow if this happens again. "
        "You can still get support, take consent back and withdraw."
    )


def _onward(request: Request) -> str:
    return next_url(request, reverse("privacy:own_page"))


@participant_only
def unlock(request: Request, participant: Participant) -> HttpResponse:
    if not participant.words.exists():
        return forgot(request)  # type: ignore[no-any-return]
    form, status = UnlockForm(posted(request)), 200
    if form.is_valid():
        try:
            if number := check(participant, form.cleaned_data["words"]):
                sessions.unlock(request, number)
                return redirect(_onward(request))
            form.add_error("words", _("Those are not your words. Spaces and capitals do not matter."))
        except throttle.TooMany:
            form.add_error("words", _too_many())
            status = 429
    context = {"form": form, "next": _onward(request), "is_arriving": "arriving" in request.GET}
    return render(request, "accounts/unlock.html", context, status=status)


@participant_only
def forgot(request: Request, participant: Participant) -> HttpResponse:
    """For someone who forgot their words, and for someone who joined a study before it had any.

    Staff with the card can do this too, so the new words open only what is written under them.
    """
    has_words = participant.words.exists()
    as_first = not has_words and _has_given_nothing(participant)
    form, status = NewWordsForm(posted(request), participant), 200
    if form.is_valid():
        typed = form.cleaned_data["words"]
        try:
            # Counted as a guess, since the new words may be the old ones.
            number = check(participant, typed)
            number = number or words.add(participant, words.hashed(participant, typed), as_first=as_first)
            sessions.unlock(request, number)
            return redirect(_onward(request))
        except throttle.TooMany:
            form.add_error("words", _too_many())
            status = 429
    context = {"form": form, "next": _onward(request), "has_words": has_words, "as_first": as_first}
    return render(request, "accounts/forgot.html", context, status=status)


def _has_given_nothing(participant: Participant) -> bool:
    """Whether nothing of theirs is stored yet, so that choosing words is no different from joining."""
    answers = signals.ask(signals.has_written, participant=participant)
    return not (consent.ever_consented(participant) or any(answers))


@participant_only
def change(request: Request, participant: Participant) -> HttpResponse:
    """It asks for the present words again, since a shared device may have been left open."""
    form, status = ChangeWordsForm(posted(request), participant), 200
    if form.is_valid():
        try:
            if check(participant, form.cleaned_data["current"]) != request.words:
                form.add_error("current", _("Those are not your words. Spaces and capitals do not matter."))
            elif check(participant, form.cleaned_data["words"]):
                form.add_error("words", _("You have used those words here before. Choose others."))
        except throttle.TooMany:
            form.add_error("current", _too_many())
            status = 429
    if not form.is_valid():
        return render(request, "accounts/change_words.html", {"form": form}, status=status)
    fresh = words.replace(participant, request.words, words.hashed(participant, form.cleaned_data["words"]))
    sessions.stay_signed_in(request, fresh)
    messages.success(request, _("Your words are changed, and your other devices are signed out."))
    return redirect("privacy:own_page")
