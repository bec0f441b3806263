"""The participant's own page."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from firsthand.web.core import clock, vault
from firsthand.web.core.downloads import attachment
from firsthand.web.core.forms import TextField
from firsthand.web.core.scopes import FIRST, Scope
from firsthand.web.fieldwork.care import gate
from firsthand.web.governance.oversight import record
from firsthand.web.publishing.own_page import readable
from firsthand.web.publishing.own_page.sections import DOWNLOADS, SECTIONS
from firsthand.web.studies import consent, pay, people, terms
from firsthand.web.studies.access import Request, ask_for_words, participant_only, public
from firsthand.web.studies.models import ConsentChoice, Participant, Purpose
from firsthand.web.studies.privacy import erasure
from firsthand.web.studies.signin.sessions import RECEIPT_KEY, or_their_receipt, receipt_page, to_receipt

DOWNLOAD_FORMAT = 2
_NOT_SAVED = {"autocomplete": "off"}
_NEEDED = (Purpose.TAKING_PART, Purpose.MODEL_PROVIDER)
_IF_TURNED_OFF = {
    Purpose.TAKING_PART: _("Turning this off ends the study for you. You keep your pay."),
    Purpose.SENSITIVE_DATA: _(
        "Turning this off erases your questionnaire answers, check-ins, notebook and interview for good."
    ),
    Purpose.MODEL_PROVIDER: _("Turning this off closes the chat."),
    Purpose.REUSE_IN_PACKS: _(
        "Turning this off deletes any tests made from your questions that are not yet published."
    ),
}


class ContactForm(forms.Form):
    email = forms.EmailField(label=_("Email"), required=False, widget=forms.EmailInput(_NOT_SAVED))
    phone = TextField(label=_("Phone"), required=False, max_length=40, widget=forms.TelInput(_NOT_SAVED))


@participant_only
@require_safe
def own_page(request: Request, participant: Participant) -> HttpResponse:
    if request.opens < Scope.FIRST_WORDS:
        return _own_page(request, None)
    contact = people.contact_of(participant)
    return _own_page(request, ContactForm(initial={"email": contact.email, "phone": contact.phone}))


def _own_page(request: Request, contact_form: ContactForm | None) -> HttpResponse:
    participant = request.participant
    protocol = participant.protocol
    answered = consent.choices(participant)
    choices = [
        {
            "purpose": purpose,
            "wording": getattr(protocol.consent.choices, purpose).pick(participant.language),
            "allowed": answered.get(purpose, False),
            "needed": purpose in _NEEDED,
            "if_turned_off": _IF_TURNED_OFF.get(purpose),
        }
        for purpose in sorted(Purpose, key=lambda each: each not in _NEEDED)
    ]
    parts: dict[str, str] = defaultdict(str)
    for section, part, scope in SECTIONS:
        parts[part] += section(request, participant).strip() if scope <= request.opens else ""
    words = list(participant.words.all())
    context = {
        "parts": {name: mark_safe(html) for name, html in parts.items()},
        "is_open": request.opens == Scope.FIRST_WORDS,
        "words": words,
        "later_words": [each for each in words if FIRST == request.words < each.number],
        "choices": choices if consent.ever_consented(participant) else [],
        "contact_form": contact_form,
        "protocol": protocol,
        "balances": pay.balances(participant),
        "retention": terms.retention(participant),
        "kept_until": terms.kept_until(participant),
        "title": protocol.title.pick(participant.language),
        "team_contact": protocol.contact.pick(participant.language),
    }
    return render(request, "privacy/own_page.html", context)


@participant_only
@require_POST
def change_choices(request: Request, participant: Participant) -> HttpResponse:
    # A first consent is given on the consent page, after the age gate and the comprehension check.
    if consent.ever_consented(participant):
        # Only what was changed on this page counts, so that a stale tab cannot undo a later choice.
        allowed, was_allowed = set(request.POST.getlist("allowed")), set(request.POST.getlist("was_allowed"))
        changed = [purpose for purpose in Purpose.values if purpose in allowed ^ was_allowed]
        answers = {purpose: purpose in allowed for purpose in changed}
        # This no erases for good, so it waits to be confirmed. Every other no holds at once.
        must_confirm = answers.get(Purpose.SENSITIVE_DATA) is False and request.POST.get("confirmed") != "yes"
        if must_confirm:
            del answers[Purpose.SENSITIVE_DATA]
        asking = ask_for_words(request, Scope.FIRST_WORDS) if any(answers.values()) else None
        consent.record(
            participant, {purpose: yes for purpose, yes in answers.items() if not (yes and asking)}
        )
        if asking:
            messages.info(request, _("Saying yes needs your private words. Give them, then choose again."))
        if must_confirm:
            return render(request, "privacy/erase_answers.html", {"others_saved": answers and not asking})
        if asking:
            return asking
        messages.success(request, _("Your choices are saved, and apply from now."))
    return redirect("privacy:own_page")


@participant_only
@require_POST
def change_contact(request: Request, participant: Participant) -> HttpResponse:
    form = ContactForm(request.POST)
    if not form.is_valid():
        return _own_page(request, form)
    erasure.erase_contact(participant)
    if consent.ever_consented(participant):
        people.set_contact(participant, **form.cleaned_data)
    messages.success(request, _("Your contact details are updated."))
    return redirect("privacy:own_page")


@participant_only
@require_safe
def data(request: Request, participant: Participant) -> HttpResponse:
    """The download as a page, since the browser inside a messenger may not save files."""
    with gate.visit(participant) as visit:
        # Reading replies here must not get round a check-in, a pause or the clock.
        with_replies = not (visit.sitting or visit.alert)
    chapters = readable.chapters(participant, _everything(participant), with_replies=with_replies)
    return render(request, "privacy/data.html", {"chapters": chapters, "with_replies": with_replies})


@participant_only
@require_safe
def download(request: Request, participant: Participant) -> HttpResponse:
    content = json.dumps(_everything(participant), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return attachment(content, "my-firsthand-data.json")


def _everything(participant: Participant) -> dict[str, Any]:
    contact = people.contact_of(participant)
    history = ConsentChoice.objects.filter(participant=participant)
    return {
        "format": DOWNLOAD_FORMAT,
        "downloaded_at": clock.now(),
        "study": participant.study.title,
        "pseudonym": participant.pseudonym,
        "language": participant.language,
        "joined_at": participant.joined_at,
        "pay": list(participant.pay_entries.values("kind", "amount", "currency", "day")),
        "contact": {"email": contact.email, "phone": contact.phone},
        "consent": list(history.values("purpose", "allowed", "protocol_version", "at")),
        **{name: section(participant) for name, section in DOWNLOADS.items()},
    }


@or_their_receipt
@participant_only
@require_http_methods(["GET", "HEAD", "POST"])
def withdraw(request: Request, participant: Participant) -> HttpResponse:
    if request.method != "POST" or request.POST.get("understood") != "yes":
        return render(request, "privacy/withdraw.html", {"unconfirmed": request.method == "POST"})
    # Another press of the button may have got there first.
    with suppress(vault.Erased):
        if request.opens == Scope.FIRST_WORDS:
            erasure.withdraw(participant)
        else:
            record.withdraw_by_card(participant)
    return to_receipt(request, participant.public_id)


@public
@require_safe
def receipt(request: Request) -> HttpResponse:
    public_id = request.session.get(RECEIPT_KEY, "")
    person = Participant.objects.filter(public_id=public_id, erased_at__isnull=False).first()
    if person is None:
        return redirect("accounts:join")
    return receipt_page(request, person)
