"""The facilitators' pages: the board, one participant's alert, the incident log and held words."""

from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import TextField, clean_text, posted
from firsthand.web.fieldwork.care import alerts, board, duty, flags, gate, screening, talk
from firsthand.web.fieldwork.care.flags import Source, State
from firsthand.web.fieldwork.care.models import Alert, Cause, Flag, Incident
from firsthand.web.fieldwork.care.signals import passing_words_on
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Participant, Role, Study

# In a small study the organiser is the facilitator too, and an escalated alert must have someone to go to.
carers = staff(Role.FACILITATOR, Role.ORGANISER)
_WORDS_A_PAGE = 30


@carers
@require_safe
def live_board(request: Request, study: Study) -> HttpResponse:
    is_live = "live" in request.GET
    wanted = clean_text(request.GET.get("wanted", "")).strip()[:40]
    counts = board.counts(study.pk)
    context = board.read(study, counts.erased, may_be_shared=is_live, wanted=wanted)
    levels = [alert.escalation for alert in context["alerts"] if alert.stage == Alert.Stage.RAISED]
    context |= {**_watch(request, study, levels, counts), "is_live": is_live, "wanted": wanted}
    return TemplateResponse(request, "care/board_live.html" if is_live else "care/board.html", context)


@carers
@require_safe
def watch(request: Request, study: Study) -> HttpResponse:
    """Requested by each open staff page. It keeps a facilitator on duty, and sounds the alerts."""
    raised = board.unclosed_alerts(study).filter(stage=Alert.Stage.RAISED)
    levels = list(raised.values_list("escalation", flat=True))
    context = _watch(request, study, levels, board.counts(study.pk))
    return TemplateResponse(request, "care/watch.html", context)


def _watch(request: Request, study: Study, levels: list[int], counts: board.Counts) -> dict[str, Any]:
    return {
        "unanswered": levels,
        "escalated": any(levels),
        "is_on_duty": duty.beat(study, request.user),
        "stoppage": counts.stoppage,
        "withdrawn": list(board.withdrawn(study)) if counts.withdrawn else [],
        "screen_fault": screening.last_fault(),
        "unscreened": counts.unscreened,
        "to_read": counts.to_read,
    }


@carers
@require_POST
def note_withdrawals(request: Request, study: Study) -> HttpResponse:
    """Mark withdrawals as seen, but only those that the page showed."""
    shown = [pk for pk in request.POST.getlist("incident") if pk.isdecimal() and len(pk) < 18]
    board.withdrawn(study).filter(pk__in=shown).update(by=request.user)
    return redirect("care:board", study.public_id)


@carers
@require_POST
def change_duty(request: Request, study: Study) -> HttpResponse:
    (duty.start if request.POST.get("duty") == "on" else duty.finish)(study, request.user)
    return redirect("care:board", study.public_id)


class ActionForm(forms.Form):
    action = forms.SlugField()
    alert = forms.SlugField(required=False)
    note = TextField(required=False, max_length=talk.LONGEST_NOTE)


@carers
def one_person(request: Request, study: Study, person: str) -> HttpResponse:
    found = board.find_person(study, person)
    form = ActionForm(posted(request))
    if form.is_valid():
        with gate.visit(found, present=False) as visit:
            done = _act(request, visit, **form.cleaned_data)
        if done:
            return redirect("care:person", study.public_id, person)
        messages.warning(request, _("That step no longer fits: things have changed. Please look again."))
    elif form.errors:
        messages.error(request, talk.first_error(form))
    template = "care/person_live.html" if "live" in request.GET else "care/person.html"
    return TemplateResponse(request, template, {**_person(found), "note": request.POST.get("note", "")})


def _act(request: Request, visit: gate.Visit, action: str, alert: str, note: str) -> bool:
    if action == "pause":
        raised = alerts.raise_alert(visit, Cause.FACILITATOR, by=request.user)
        alerts.act(visit, raised, "acknowledge", by=request.user, note=note)
        return True
    if action == "note":
        if note:
            visit.log(Incident.Kind.NOTE, by=request.user, note=note)
        return True
    # The alert is named, so that a stale page cannot clear a newer one that nobody has looked at.
    named = visit.participant.alerts.filter(public_id=alert).first()
    return named is not None and alerts.act(visit, named, action, by=request.user, note=note)


def _person(person: Participant) -> dict[str, Any]:
    protocol = person.study.protocol
    care_state = person.care_states.select_related("sitting").first()
    unclosed = person.alerts.exclude(stage=Alert.Stage.CLOSED).select_related("acknowledged_by")
    return {
        "person": person,
        "protocol": protocol,
        "row": board.row(care_state, protocol, clock.now()) if care_state else None,
        "alert": unclosed.last(),
        "incidents": list(person.incidents.select_related("by").order_by("-pk")[:30]),
        **talk.context(person),
    }


@carers
@require_POST
def say(request: Request, study: Study, person: str) -> HttpResponse:
    found = board.find_person(study, person)
    form = talk.NoteForm(request.POST)
    if form.is_valid():
        with gate.visit(found, present=False) as visit:
            talk.add(visit, form, request.user)
    return talk.answer(request, form, "care:person", study.public_id, person)


@carers
@require_safe
def incident_log(request: Request, study: Study) -> HttpResponse:
    incidents = study.incidents.select_related("participant__keys", "by").order_by("-pk")
    page = Paginator(incidents, 100).get_page(request.GET.get("page"))
    return TemplateResponse(request, "care/incidents.html", {"incidents": page})


@carers
def held_words(request: Request, study: Study) -> HttpResponse:
    """Facilitators read the words that the screen noticed, and decide who else may."""
    if request.method == "POST":
        try:
            messages.success(request, _decide(request, study))
        except Refused as refusal:
            messages.warning(request, str(refusal))
        return redirect(request.get_full_path())
    is_kept = "kept" in request.GET
    listed = list(flags.in_state(study, State.KEPT_BACK if is_kept else State.WAITING))
    listed.sort(key=lambda flag: flag.facts["level"] != "likely")
    shown = Paginator(listed, _WORDS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": shown,
        "rows": [_held_row(flag) for flag in shown],
        "is_kept": is_kept,
        "kept_count": flags.in_state(study, State.KEPT_BACK).count(),
    }
    return TemplateResponse(request, "care/words.html", context)


def _held_row(flag: Flag) -> dict[str, Any]:
    # A post is shown without its writer, so that a false alarm cannot tell an organiser who dissents.
    person = None if flag.facts["source"] == Source.POST else flag.participant
    return flags.described(flag) | {"words": flag.words, "person": person}


def _decide(request: Request, study: Study) -> str:
    name = "".join(filter(str.isalnum, request.POST.get("id", "")))
    passed = request.POST.get("action") == "pass"
    undecided = flags.in_state(study, State.WAITING, State.KEPT_BACK).filter(public_id=name)
    with locked_study(study):
        writer = found.participant if (found := undecided.first()) else None
        with locked(writer) if writer else nullcontext():
            # Read again, now that its writer cannot change it.
            if (flag := undecided.first()) is None:
                raise Refused(_("That is no longer there. A colleague dealt with it, or it was erased."))
            if passed:
                passing_words_on.send(Flag, flag=flag)
            flags.decide(flag, request.user, passed=passed)
    return _("It is passed on.") if passed else _("Kept back. No rater, export or publication gets it.")
