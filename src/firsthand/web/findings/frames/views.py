"""An author's say over their frame."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol.base import MAX_TEXT
from firsthand.web.fieldwork.care import flags, screening
from firsthand.web.findings.frames import approval
from firsthand.web.findings.frames.forms import CreditForm, ProposalForm
from firsthand.web.findings.frames.models import Frame, State
from firsthand.web.findings.frames.preview import Preview
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, Purpose


def _done(request: Request, said: str) -> HttpResponse:
    messages.success(request, said)
    return redirect("privacy:own_page")


def _shown(frame: Frame) -> Wording | None:
    """While staff redraft it, the wording that they last approved, which packs still hold."""
    if frame.state == State.DRAFT:
        item = frame.items.last()
        return Wording.model_validate(item.wording) if item else None
    return Wording.model_validate(frame.wording) if frame.wording else None


@participant_only
def review(request: Request, participant: Participant, frame: str) -> HttpResponse:
    action = request.POST.get("action", "")
    found = participant.frames.filter(public_id=frame).first()
    heard = screening.hear(
        participant, flags.Source.FRAME, *_written(request, found), longest=MAX_TEXT, frame=frame[:16]
    )
    response = _review(request, found, action) if found else None
    if response is None:
        messages.info(request, _("That question is no longer waiting for you."))
        response = redirect(reverse("privacy:own_page") + "#outcomes")
    return redirect("care:support") if heard.is_likely else response


def _written(request: Request, frame: Frame | None) -> list[str]:
    """Their note, the name for their credit, and the sentences that they changed."""
    wording = frame and request.POST.get("action") == "propose" and _shown(frame)
    fields = ProposalForm(None, wording=wording).fields if wording else {}
    typed = {name: clean_text(request.POST.get(name, "")).strip() for name in {*fields, "note", "name"}}
    return [
        text
        for name, text in typed.items()
        if name not in fields or text != (fields[name].initial or "").strip()
    ]


def _review(request: Request, frame: Frame, action: str) -> HttpResponse | None:
    participant, wording = request.participant, _shown(frame)
    is_published = frame.items.filter(pack__published_at__isnull=False).exists()
    if action == "no":
        approval.say_no(frame)
        if is_published:
            messages.warning(
                request, _("It was published, and copies that others hold cannot be called back.")
            )
        return _done(request, _("It will not be used, and the wording is deleted. Thank you for telling us."))
    if action == "reopen":
        approval.reopen(frame)
        return _done(request, _("The team may now draft a new wording and ask you again."))
    if wording is None:
        return None
    revision = request.POST.get("revision", "")
    credit = CreditForm(
        request.POST if action in ("approve", "credit") else None,
        initial={"credit": frame.credit, "name": frame.credit_name},
    )
    proposal = ProposalForm(request.POST if action == "propose" else None, wording=wording)
    try:
        if done := _answer(frame, action, revision, credit, proposal):
            return _done(request, done)
    except BadInput as refusal:
        messages.warning(request, str(refusal))
    protocol = participant.study.protocol
    context = {
        "frame": frame,
        "is_open": frame.state in (State.ASKED, State.PROPOSED),
        "preview": Preview(wording, protocol),
        "proposed": frame.proposal and Preview(Wording.model_validate(frame.proposal), protocol),
        "credit": credit,
        "proposal": proposal,
        "may_publish": consent.allows(participant, Purpose.PUBLICATION),
        "is_published": is_published,
        "is_in_packs": frame.items.exists(),
    }
    return render(request, "frames/review.html", context)


def _answer(frame: Frame, action: str, revision: str, credit: CreditForm, proposal: ProposalForm) -> str:
    """What to tell them, or "" if the page must be shown again."""
    if action == "approve" and credit.is_valid():
        approval.approve(frame, revision, **credit.cleaned_data)
        return _("Thank you. From now on a program can ask this again, so that nobody else has to.")
    if action == "credit" and credit.is_valid():
        approval.set_credit(frame, **credit.cleaned_data)
        return _("Your credit is saved.")
    if action == "propose" and proposal.is_valid():
        approval.propose(frame, revision, proposal.wording(frame.attempt), proposal.cleaned_data["note"])
        return _("Your change is with the team. They will ask you again before it is used.")
    return ""
