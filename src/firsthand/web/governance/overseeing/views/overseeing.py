"""The overseers' pages. Organisers see the record, and never a complaint or that there is one."""

from contextlib import suppress
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core.errors import Refused
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor import changes
from firsthand.web.governance.overseeing.views.charter import proposed
from firsthand.web.governance.overseeing.views.common import ask, form_of, prose, radios
from firsthand.web.governance.oversight import charter, complaints, offices, record
from firsthand.web.governance.oversight.models import Act, Submission
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Role, Study

_HOME = "oversight:oversight"
_ask = partial(ask, back=_HOME)


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    acts = list(study.acts.select_related("overseer", "by").order_by("-pk"))
    withdrawals = {act.participant_id: act for act in acts if act.kind in record.WITHDRAWALS}
    held = complaints.held_by(study, request.user) if Role.OVERSEER in request.roles else []
    lifters, liftable_from = offices.who_may_lift(study) if study.is_paused else ([], None)
    context = {
        "terms": [
            (term, term.missed_at and term.missed_at + offices.NOTICE, offices.has_gone(term))
            for term in study.appointments.filter(ended_at=None).select_related("user")
        ],
        "candidates": study.candidates.select_related("user"),
        "lifters": lifters,
        "liftable_from": liftable_from,
        "waiting": lifecycle.awaiting_approval(study),
        "acts": acts,
        "withdrawals": len(withdrawals),
        "complaints": [(case, withdrawals.get(case.writer.pk)) for case in reversed(held)],
    }
    return render(request, "oversight/oversight.html", context)


@staff(Role.OVERSEER)
@posts_take_turns
def review(request: Request, study: Study, name: str) -> HttpResponse:
    """The URL names one exact text, so that nobody decides on a text that they did not see."""
    waiting = lifecycle.awaiting_approval(study)
    if submission := next((each for each in waiting if each.public_id == name), None):
        return _review(request, submission)
    if request.method != "POST":
        messages.info(request, _("This is no longer waiting for approval."))
        return redirect(_HOME, study.public_id)
    # The overseer's words are kept: beside the new text, or else ready to publish as a statement.
    warning = _("Your decision was not recorded, because the text changed or was taken back meanwhile.")
    if newer := next((each for each in waiting if each.subject == request.POST.get("subject")), None):
        advice = _("The new text is below, and your reason is still in the form. Read it, and decide again.")
        return _review(request, newer, warning=f"{warning} {advice}")
    advice = _("No text waits for you now. Your reason is below, and you can publish it as a statement.")
    form = forms.Form(initial={"text": request.POST.get("note", "")})
    return _statement(request, form, warning=f"{warning} {advice}")


def _review(request: Request, submission: Submission, warning: str = "") -> HttpResponse:
    def act(decision: str, note: str, subject: str) -> None:
        lifecycle.decide(study, submission, request.user, approves=decision == "approve", note=note)

    study = request.study
    if submission.subject == charter.SUBJECT:
        shown = proposed(study)
    else:
        both = study.protocol, lifecycle.working_copy(study)
        shown = {"differences": changes.differences(*both), "consequences": changes.consequences(*both)}
    form = form_of(
        request,
        decision=radios(_("Your decision"), {"approve": _("I approve"), "object": _("I do not approve")}),
        note=prose(_("Reason"), required=False),
        subject=forms.CharField(widget=forms.HiddenInput, initial=submission.subject, required=False),
    )
    shown |= {
        "action": reverse("oversight:review", args=[study.public_id, submission.public_id]),
        "lead": _("It holds once every overseer has approved. Your decision and reason are published."),
        "quoted": submission.reason,
        "button": _("Record my decision"),
    }
    return _ask(request, form, act, submission.get_subject_display(), warning=warning, **shown)


@staff(Role.OVERSEER)
def statement(request: Request, study: Study) -> HttpResponse:
    return _statement(request, form_of(request))


def _statement(request: Request, form: forms.Form, warning: str = "") -> HttpResponse:
    form.fields["text"] = _published(_("Your statement"))
    act = partial(offices.make_statement, request.study, request.user)
    lead = _("It goes into the report under your name. Nobody can edit or remove it; you can add another.")
    action = reverse("oversight:statement", args=[request.study.public_id])
    return _ask(request, form, act, _("Attach a statement"), lead=lead, action=action, warning=warning)


def _published(label: str, **options: Any) -> forms.Field:
    return prose(label, help_text=_("It is published. Name no participant."), **options)


@staff(Role.OVERSEER)
def pause(request: Request, study: Study) -> HttpResponse:
    lead = _(
        "Every chat stops at once. Support, stopping and the debrief still work. Only "
        "the overseers who serve now, or whom they admit, can lift the pause."
    )
    form = form_of(request, text=_published(_("Reason"), required=False))
    return _ask(request, form, partial(offices.pause, study, request.user), _("Pause the study"), lead=lead)


@staff(Role.OVERSEER)
def resume(request: Request, study: Study) -> HttpResponse:
    form = form_of(request, text=_published(_("Reason")))
    return _ask(request, form, partial(offices.lift_pause, study, request.user), _("Lift the pause"))


@staff(Role.OVERSEER)
def resign(request: Request, study: Study) -> HttpResponse:
    def act(text: str) -> HttpResponse:
        offices.resign(study, request.user, text)
        return redirect("studies:list")

    lead = _("If you are the last overseer, admit a successor first. Otherwise the organisers choose one.")
    return _ask(request, form_of(request, text=_published(_("Reason"))), act, _("Step down"), lead=lead)


@staff(Role.ORGANISER)
def remove(request: Request, study: Study, number: int) -> HttpResponse:
    overseer = get_object_or_404(User, pk=number, memberships__study=study, memberships__role=Role.OVERSEER)
    act = partial(offices.remove, study, overseer, by=request.user)
    lead = _("The report will open by saying that %(name)s was removed, with your reason.")
    form = form_of(request, text=prose(_("Reason")))
    return _ask(request, form, act, _("Remove this overseer"), lead=lead % {"name": overseer})


@staff(Role.ORGANISER)
def give_notice(request: Request, study: Study, number: int) -> HttpResponse:
    overseer = get_object_or_404(User, pk=number, memberships__study=study, memberships__role=Role.OVERSEER)
    act = partial(offices.give_notice, study, overseer, by=request.user)
    lead = _(
        "This is published, and shown to %(name)s. If they do not answer within %(days)s days, you can "
        "remove them although the study is paused. The report will then open by saying so."
    ) % {"name": overseer, "days": offices.NOTICE.days}
    form = form_of(request, text=prose(_("How you have tried to reach them")))
    return _ask(request, form, act, _("Give notice that they cannot be reached"), lead=lead)


@staff(Role.OVERSEER)
@require_POST
def answer_notice(request: Request, study: Study) -> HttpResponse:
    # Any act answers the notice, and this is one that does nothing else.
    with suppress(Refused), offices.acting(study, request.user):
        pass
    return redirect(_HOME, study.public_id)


@staff(Role.ORGANISER, Role.OVERSEER)
def admit(request: Request, study: Study, number: int) -> HttpResponse:
    candidate = study.candidates.filter(pk=number).first()
    if candidate is None:
        messages.info(request, _("Someone else has decided this already."))
        return redirect(_HOME, study.public_id)
    choices = {"admit": _("Admit them as an overseer"), "decline": _("Do not admit them")}
    return _ask(
        request,
        form_of(request, decision=radios(_("Your decision"), choices)),
        lambda decision: offices.decide_on(candidate, request.user, admits=decision == "admit"),
        _("A new overseer"),
        lead=_(
            "Anyone can type a name, and an organiser can accept their own invitation. Before you admit "
            "this account, ask the person by phone or face to face whether its username is theirs."
        ),
        quoted=f"{candidate.user}\n{_('Username')}: {candidate.user.username}",
        button=_("Record my decision"),
    )


@staff(Role.OVERSEER)
def answer(request: Request, study: Study, name: str) -> HttpResponse:
    held = {case.complaint.public_id: case.complaint for case in complaints.held_by(study, request.user)}
    if name not in held:
        if request.method == "POST" and not study.complaints.filter(public_id=name).exists():
            back = reverse(_HOME, args=[study.public_id])
            return hand_back(request, back, _("This complaint was taken back or erased."))
        raise Http404
    advice = _("Only when it is settled. A closed complaint is erased with its writer's data.")
    closes = forms.BooleanField(label=_("Close the complaint"), help_text=advice, required=False)
    form = form_of(request, text=prose(_("Your answer")), closes=closes)
    act = partial(complaints.answer, held[name], request.user)
    return _ask(request, form, act, _("Answer the complaint"), quoted=held[name].text, button=_("Send"))


@staff(Role.ORGANISER)
def restored(request: Request, study: Study) -> HttpResponse:
    """On this page an organiser opens a study that was restored without its journal."""
    home = reverse("studies:enter", args=[study.public_id])
    if not study.is_shut:
        return redirect(home)

    def open_again(checked: str, understood: bool) -> str:
        with locked_study(study):
            if Study.objects.filter(pk=study.pk, is_shut=True).update(is_shut=False):
                record.note(study, Act.Kind.RESTORED, text=checked, by=request.user)
        return _("The study can be used again. Your confirmation is on its record.")

    form = form_of(
        request,
        checked=prose(_("What did you check?"), help_text=_("This is published. Name no participant.")),
        understood=forms.BooleanField(
            label=_("I understand that decisions made after the backup may have been undone.")
        ),
    )
    return ask(request, form, open_again, back=home, template="oversight/restored.html")
