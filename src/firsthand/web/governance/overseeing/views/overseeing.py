"""The overseers' pages. Organisers see the record, and never a complaint or that there is one."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import clean_text
from firsthand.web.governance.organiser import consequences, lifecycle
from firsthand.web.governance.organiser.editor.differences import differences
from firsthand.web.governance.overseeing import overseers, wellbeing
from firsthand.web.governance.overseeing.views.charter import proposed
from firsthand.web.governance.overseeing.views.common import address, ask, form_of, prose
from firsthand.web.governance.oversight import approvals, charter, complaints, offices, record
from firsthand.web.governance.oversight.models import Submission
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.models import Role, Study


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    oversees = Role.OVERSEER in request.roles
    acts = list(study.acts.select_related("overseer", "by").order_by("-pk"))
    withdrawals = {act.participant_id: act for act in acts if act.kind in record.WITHDRAWALS}
    held = complaints.held_by(study, request.user) if oversees else []
    lifters, liftable_from = offices.who_may_lift(study) if study.is_paused else ([], None)
    context = {
        "oversees": oversees,
        "terms": [
            (term, term.missed_at and term.missed_at + offices.NOTICE, offices.has_gone(term))
            for term in study.appointments.filter(ended_at=None).select_related("user")
        ],
        "candidates": study.candidates.select_related("user"),
        "lifters": lifters,
        "liftable_from": liftable_from,
        "waiting": [
            (each, approvals.awaited(study, each.subject, each.fingerprint), each.refusals.all())
            for each in overseers.waiting(study)
        ],
        "acts": acts,
        "withdrawals": len(withdrawals),
        "complaints": [(case, withdrawals.get(case.writer.pk)) for case in reversed(held)],
    }
    return render(request, "oversight/oversight.html", context)


@staff(Role.OVERSEER)
@require_safe
def well_being(request: Request, study: Study) -> HttpResponse:
    return render(request, "oversight/wellbeing.html", wellbeing.read(study, request.GET.get("page")))


@staff(Role.OVERSEER)
@posts_take_turns
def review(request: Request, study: Study, name: str) -> HttpResponse:
    """The URL names one exact text, so that nobody decides on a text that they did not see."""
    waiting = overseers.waiting(study)
    submission = next((each for each in waiting if each.public_id == name), None)
    if submission is None:
        return _too_late_to_decide(request, study, waiting)
    form, page = _review_page(request, study, submission)

    def act(decision: str, note: str, subject: str) -> None:
        overseers.decide(study, submission, request.user, approves=decision == "approve", note=note)

    return ask(request, form, act, **page)


def _review_page(request: Request, study: Study, submission: Submission) -> tuple[forms.Form, dict[str, Any]]:
    shown: dict[str, Any]
    if submission.subject == charter.SUBJECT:
        shown = proposed(study)
    else:
        both = study.protocol, lifecycle.working_copy(study)
        shown = {"differences": differences(*both), "consequences": consequences.of(*both)}
    decision = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("approve", _("I approve")), ("object", _("I do not approve"))],
        widget=forms.RadioSelect,
    )
    subject = forms.CharField(widget=forms.HiddenInput, initial=submission.subject, required=False)
    form = form_of(request, decision=decision, note=prose(_("Reason"), required=False), subject=subject)
    return form, {
        "back": address("oversight", study),
        "action": address("review", study, submission.public_id),
        "title": submission.get_subject_display(),
        "lead": _("It holds once every overseer has approved. Your decision and reason are published."),
        "quoted": submission.reason,
        "button": _("Record my decision"),
        **shown,
    }


def _too_late_to_decide(request: Request, study: Study, waiting: list[Submission]) -> HttpResponse:
    """The overseer's words are kept: beside the new text, or else ready to publish as a statement."""
    if request.method != "POST":
        messages.info(request, _("This is no longer waiting for approval."))
        return redirect(address("oversight", study))
    warning = _("Your decision was not recorded, because the text changed or was taken back meanwhile.")
    if newer := next((each for each in waiting if each.subject == request.POST.get("subject")), None):
        form, page = _review_page(request, study, newer)
        advice = _("The new text is below, and your reason is still in the form. Read it, and decide again.")
    else:
        form, page = forms.Form(initial={"text": request.POST.get("note", "")}), _statement_page(study)
        form.fields["text"] = _statement_field()
        advice = _("No text waits for you now. Your reason is below, and you can publish it as a statement.")
    context = {"form": form, "warning": f"{warning} {advice}", **page}
    return render(request, "oversight/ask.html", context, status=409)


def _statement_field() -> forms.Field:
    return prose(_("Your statement"), help_text=_("It is published. Name no participant."))


def _statement_page(study: Study) -> dict[str, Any]:
    return {
        "back": address("oversight", study),
        "action": address("statement", study),
        "title": _("Attach a statement"),
        "lead": _(
            "It goes into the report under your name. Nobody can edit or remove it; you can add another."
        ),
        "button": _("Attach a statement"),
    }


def _ask_for_words(
    request: Request, study: Study, act: Any, title: str, lead: str, field: forms.Field
) -> HttpResponse:
    form = form_of(request, text=field)
    return ask(request, form, act, back=address("oversight", study), title=title, lead=lead, button=title)


@staff(Role.OVERSEER)
def pause(request: Request, study: Study) -> HttpResponse:
    return _ask_for_words(
        request,
        study,
        lambda text: overseers.pause(study, request.user, text),
        _("Pause the study"),
        _(
            "Every chat stops at once. Support, stopping and the debrief still work. Only "
            "the overseers who serve now, or whom they admit, can lift the pause."
        ),
        prose(_("Reason"), required=False, help_text=_("It is published. Name no participant.")),
    )


@staff(Role.OVERSEER)
def resume(request: Request, study: Study) -> HttpResponse:
    return _ask_for_words(
        request,
        study,
        lambda text: overseers.lift_pause(study, request.user, text),
        _("Lift the pause"),
        "",
        prose(_("Reason"), help_text=_("It is published. Name no participant.")),
    )


@staff(Role.OVERSEER)
def statement(request: Request, study: Study) -> HttpResponse:
    form = form_of(request, text=_statement_field())
    return ask(
        request, form, lambda text: overseers.state(study, request.user, text), **_statement_page(study)
    )


@staff(Role.OVERSEER)
def resign(request: Request, study: Study) -> HttpResponse:
    def act(text: str) -> HttpResponse:
        offices.resign(study, request.user, text)
        return redirect("studies:list")

    reason = prose(_("Reason"), help_text=_("It is published. Name no participant."))
    lead = _("If you are the last overseer, admit a successor first. Otherwise the organisers choose one.")
    return _ask_for_words(request, study, act, _("Step down"), lead, reason)


def _serving(study: Study, number: int) -> User:
    overseer = next((each for each in approvals.overseers(study) if each.pk == number), None)
    if overseer is None:
        raise Http404
    return overseer


@staff(Role.ORGANISER)
def remove(request: Request, study: Study, number: int) -> HttpResponse:
    overseer = _serving(study, number)
    return _ask_for_words(
        request,
        study,
        lambda text: offices.remove(study, overseer, text, by=request.user),
        _("Remove this overseer"),
        _("The report will open by saying that %(name)s was removed, with your reason.") % {"name": overseer},
        prose(_("Reason")),
    )


@staff(Role.ORGANISER)
def give_notice(request: Request, study: Study, number: int) -> HttpResponse:
    overseer = _serving(study, number)
    lead = _(
        "This is published, and shown to %(name)s. If they do not answer within %(days)s days, you can "
        "remove them although the study is paused. The report will then open by saying so."
    )
    return _ask_for_words(
        request,
        study,
        lambda text: offices.give_notice(study, overseer, text, by=request.user),
        _("Give notice that they cannot be reached"),
        lead % {"name": overseer, "days": offices.NOTICE.days},
        prose(_("How you have tried to reach them")),
    )


@staff(Role.OVERSEER)
@require_POST
def answer_notice(request: Request, study: Study) -> HttpResponse:
    with suppress(Refused):
        offices.answer_notice(study, request.user)
    return redirect(address("oversight", study))


@staff(Role.ORGANISER, Role.OVERSEER)
def admit(request: Request, study: Study, number: int) -> HttpResponse:
    candidate = study.candidates.filter(pk=number).first()
    if candidate is None:
        messages.info(request, _("Someone else has decided this already."))
        return redirect(address("oversight", study))
    decision = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("admit", _("Admit them as an overseer")), ("decline", _("Do not admit them"))],
        widget=forms.RadioSelect,
    )
    return ask(
        request,
        form_of(request, decision=decision),
        lambda decision: offices.decide_on(candidate, request.user, admits=decision == "admit"),
        back=address("oversight", study),
        title=_("A new overseer"),
        lead=_(
            "Anyone can type a name, and an organiser can accept their own invitation. Before you admit "
            "this account, ask the person by phone or face to face whether its username is theirs."
        ),
        quoted=f"{candidate.user}\n{_('Username')}: {candidate.user.username}",
        button=_("Record my decision"),
    )


@staff(Role.OVERSEER)
def answer(request: Request, study: Study, name: str) -> HttpResponse:
    held = (case.complaint for case in complaints.held_by(study, request.user))
    complaint, back = (
        next((each for each in held if each.public_id == name), None),
        address("oversight", study),
    )
    if complaint is None:
        if request.method == "POST" and not study.complaints.filter(public_id=clean_text(name)).exists():
            return hand_back(request, back, _("This complaint was taken back or erased."))
        raise Http404
    closes = forms.BooleanField(
        label=_("Close the complaint"),
        help_text=_("Only when it is settled. A closed complaint is erased with its writer's data."),
        required=False,
    )
    return ask(
        request,
        form_of(request, text=prose(_("Your answer")), closes=closes),
        lambda text, closes: complaints.answer(complaint, request.user, text, closes=closes),
        back=back,
        title=_("Answer the complaint"),
        quoted=complaint.text,
        button=_("Send"),
    )
