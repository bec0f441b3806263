"""Giving, forgetting and changing private words. `core.scopes` says what they open."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.studies import consent, signals, words
from firsthand.web.studies.access import Request, next_url, participant_only
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import Participant
from firsthand.web.studies.signin import sessions
from firsthand.web.studies.signin.forms import ChangeWordsForm, NewWordsForm, UnlockForm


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
    form, status = UnlockForm(request.POST if request.method == "POST" else None), 200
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
    form, status = NewWordsForm(request.POST if request.method == "POST" else None, participant), 200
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
    form, status = ChangeWordsForm(request.POST if request.method == "POST" else None, participant), 200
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
