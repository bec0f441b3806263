"""A participant's care pages: pause, stop, talk to a person, and the check-in."""

from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core.forms import ScaleField, posted
from firsthand.web.core.protocol.care import DistressRule
from firsthand.web.fieldwork.care import alerts, duty, flags, gate, screening, status, talk
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.models import Alert, Cause, Pause
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request, next_url, participant_only
from firsthand.web.studies.models import Participant, Purpose

# In the session: the page that a check-in or a break took them from.
_PLACE = "place"


def _note_place(request: Request) -> None:
    if place := next_url(request, ""):
        request.session[_PLACE] = place


@participant_only
@require_POST
def pulse(request: Request, participant: Participant) -> HttpResponse:
    """Says that a page is open, and learns what has changed."""
    with gate.visit(participant) as visit:
        return JsonResponse(status.of(visit))


@participant_only
@require_POST
def pause(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        visit.care_state.pause = Pause.OWN
    _note_place(request)
    return redirect("care:support")


@participant_only
@require_POST
def resume(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        if visit.is_trial and "alone" in request.POST:
            visit.care_state.goes_alone = True
            for action in ("acknowledge", "resume"):
                if visit.alert:
                    alerts.act(visit, visit.alert, action, by=None)
        visit.care_state.pause = ""
        return redirect("journey:next" if visit.barrier else request.session.pop(_PLACE, "journey:next"))


@participant_only
@require_POST
def stop(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        care_state = visit.care_state
        # A double tap counts as one stop, and must not also skip the questions that follow.
        if (
            care_state.ended_at
            and not visit.is_rating
            and consent.ever_consented(participant)
            and (visit.now - care_state.ended_at).total_seconds() > 2
        ):
            care_state.left_at = visit.now
        care_state.pause = ""
        alerts.stop(visit)
    return redirect("journey:next")


@participant_only
@require_POST
def call(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        alerts.raise_alert(visit, Cause.REQUEST)
        flags.answer(visit.participant, "talk")
    _note_place(request)
    return redirect("care:support")


@participant_only
@require_POST
def all_right(request: Request, participant: Participant) -> HttpResponse:
    """Their answer to "How are you?", asked after doubtful words. A facilitator still reads those."""
    with gate.visit(participant) as visit:
        flags.answer(visit.participant, "fine")
    return redirect(next_url(request, "journey:next"))


@participant_only
@require_safe
def support(request: Request, participant: Participant) -> HttpResponse:
    _note_place(request)
    with gate.visit(participant) as visit:
        context = _support(visit)
        if "live" not in request.GET:
            # This page offers the same help as the question about how they are, so that is not asked too.
            flags.answer(visit.participant, "")
    template = "care/support_live.html" if "live" in request.GET else "care/support.html"
    return TemplateResponse(request, template, context)


def _support(visit: gate.Visit) -> dict[str, Any]:
    participant = visit.participant
    referred = participant.alerts.exclude(referral="").last()
    return {
        "protocol": visit.protocol,
        "care_state": visit.care_state,
        "alert": visit.alert,
        "barrier": visit.barrier,
        "is_trial": visit.is_trial,
        "someone_on_duty": bool(duty.on_duty(participant.study)),
        "referral": referred.referral if referred else "",
        **talk.context(participant),
    }


@participant_only
@require_POST
def say(request: Request, participant: Participant) -> HttpResponse:
    form = talk.NoteForm(request.POST)
    heard = screening.read(Source.TALK, request.POST.get("text", ""))
    with gate.visit(participant) as visit:
        is_new = form.is_valid() and talk.add(visit, form)
        if is_new or form.errors:
            screening.act(visit, heard)
        # Raise an alert, or staff might never read the message.
        if is_new and not visit.alert:
            alerts.raise_alert(visit, Cause.REQUEST)
    return talk.answer(request, form, "care:support")


@participant_only
@require_POST
def answer_referral(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        alerts.answer_referral(visit, accepted=request.POST.get("answer") == Alert.Referral.ACCEPTED)
    return redirect("care:support")


class CheckInForm(forms.Form):
    def __init__(self, data: Any, rule: DistressRule) -> None:
        super().__init__(data)
        language = get_language()
        label = rule.question.pick(language) or _("How distressed do you feel right now?")
        low, high = rule.low_label.pick(language), rule.high_label.pick(language)
        self.fields["distress"] = ScaleField(range(11), low, high, label=label)


@participant_only
def check_in(request: Request, participant: Participant) -> HttpResponse:
    _note_place(request)
    with gate.visit(participant) as visit:
        form = CheckInForm(posted(request), visit.protocol.distress)
        if form.is_valid():
            alerts.check_in(visit, form.cleaned_data["distress"])
        if form.is_valid() or visit.barrier != gate.Barrier.CHECK_IN:
            return redirect(status.detour(visit) or request.session.pop(_PLACE, "sittings:chat"))
        context = {"form": form, "is_kept": visit.allows(Purpose.SENSITIVE_DATA)}
        return TemplateResponse(request, "care/check_in.html", context)
