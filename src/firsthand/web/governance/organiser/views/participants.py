"""Who has joined, how far they are and what they are owed. Nothing that they wrote or felt is shown."""

from collections import defaultdict
from contextlib import nullcontext
from decimal import Decimal
from itertools import chain
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP
from firsthand.web.governance.organiser.editor.sections import PHASE_NAMES
from firsthand.web.governance.organiser.views.common import organiser_only, to
from firsthand.web.governance.oversight import withdrawals
from firsthand.web.studies import consent, just_made, pay, terms
from firsthand.web.studies.access import Request
from firsthand.web.studies.conflicts import CheckedForm
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.ledger.models import FOLLOW_UP_LINK, NEW_CODE
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import JoinCode, Participant, Purpose, Study
from firsthand.web.studies.people import renew_code, revoke_links
from firsthand.web.studies.signin.links import return_link


class PaymentForm(CheckedForm):
    amount = forms.DecimalField(
        label=_("Amount of this payment"),
        max_digits=12,
        decimal_places=2,
    )
    currency = forms.ChoiceField(label=_("Currency"), required=False)

    def __init__(self, data: Any, participant: Participant) -> None:
        """Hold the lock, so that a second press, or a colleague's tab, records no payment twice."""
        balances = sorted(pay.balances(participant), key=lambda balance: not balance.due)
        first = balances[0] if balances else pay.Balance(terms.rate(participant, "amount").currency)
        payments = participant.pay_entries.filter(kind=pay.Kind.PAID).count()
        initial = {"amount": f"{first.due.normalize():f}" if first.due else ""}
        super().__init__(data, stored=payments, initial=initial)
        self.paid = {each.currency: each.paid for each in (first, *balances)}
        fields: dict[str, Any] = self.fields
        fields["currency"].choices = [(name, name or _("Not recorded")) for name in self.paid]

    def clean(self) -> None:
        amount, paid = self.cleaned_data.get("amount"), self.paid.get(self.cleaned_data.get("currency", ""))
        if paid is None:
            self.add_error("currency", _("Choose one of the options."))
        elif amount == 0:
            self.add_error("amount", _("Enter an amount other than zero."))
        elif amount and paid + amount < 0:
            self.add_error("amount", _("That takes back more than was paid."))


def _joined(study: Study) -> QuerySet[Participant]:
    return (
        study.participants.filter(is_preview=False)
        .prefetch_related("steps", "care_states", "sittings")
        .order_by("pk")
    )


def _progress(participant: Participant) -> str:
    if participant.erased_at:
        return gettext("Withdrew") if participant.withdrawn_at else gettext("Erased")
    ending = next((care_state.ending for care_state in participant.care_states.all()), "")
    if ending in (Ending.STOPPED, Ending.DISTRESS, Ending.FACILITATOR):
        return gettext("Stopped early")
    if ending:
        return str(Ending(ending).label)
    if any(not sitting.is_practice for sitting in participant.sittings.all()):
        return gettext("In the sitting")
    reached = [step.phase for step in participant.steps.all() if step.phase in PHASE_NAMES]
    return gettext("Reached: %(phase)s") % {"phase": PHASE_NAMES[reached[-1] if reached else "screening"]}


def _row(participant: Participant, balances: list[pay.Balance]) -> dict[str, Any]:
    phases = {step.phase for step in participant.steps.all()}
    return {
        "person": participant,
        "progress": _progress(participant),
        "debriefed": "debrief" in phases,
        "follow_ups": sum(phase.startswith(FOLLOW_UP) for phase in phases),
        "balances": balances,
    }


@organiser_only()
def listing(request: Request, study: Study) -> HttpResponse:
    balances = pay.balances_in(study)
    page = Paginator(_joined(study), 100).get_page(request.GET.get("page"))
    due: dict[str, Decimal] = defaultdict(Decimal)
    for balance in chain(*balances.values()):
        if balance.due:
            due[balance.currency] += balance.due
    context = {
        "page": page,
        "rows": [_row(participant, balances[participant.pk]) for participant in page],
        "due": dict(due),
        "protocol": study.protocol,
    }
    return render(request, "organiser/participants.html", context)


@organiser_only(refused="participants")
def detail(request: Request, study: Study, person: str) -> HttpResponse:
    participant = _joined(study).filter(public_id=person).first()
    if participant is None:
        raise Http404
    action, present = request.POST.get("action"), participant.erased_at is None
    with locked_study(study) if action == "paid" else nullcontext():
        form = PaymentForm(request.POST if action == "paid" else None, participant)
        if form.is_valid():
            pay.record_payment(participant, **form.cleaned_data, by=request.user)
            messages.success(request, gettext("Saved."))
            return to("participants", study)
    if action == "withdraw" and present and "understood" in request.POST:
        withdrawals.by_staff(participant, request.user)
        return to("participant", study, person)

    may_follow_up = consent.allows(participant, Purpose.FOLLOW_UP)
    context = {"form": form, "may_follow_up": may_follow_up, "protocol": study.protocol}
    # Either lets its holder go on as this person, so each goes on a record that they and the organisers see.
    if action == "link" and may_follow_up:
        note_export(study, f"{FOLLOW_UP_LINK}:{participant.pseudonym}", by=request.user)
        renewed = revoke_links(participant)
        just_made.keep(request, "follow-up link", (person, renewed.link_series), return_link(renewed))
        return to("participant", study, person)
    if (
        action == "code"
        and present
        and (join_code := JoinCode.objects.filter(participant=participant).first())
    ):
        note_export(study, f"{NEW_CODE}:{participant.pseudonym}", by=request.user)
        code = renew_code(join_code)
        participant.refresh_from_db()
        just_made.keep(request, "join code", (person, participant.sign_in_series), code)
        return to("participant", study, person)
    context |= _row(participant, pay.balances(participant))
    context |= {
        "entries": participant.pay_entries.exclude(amount=0).select_related("by"),
        "rule": terms.PAY_RULE,
        "link": may_follow_up
        and just_made.kept(request, "follow-up link", (person, participant.link_series)),
        "code": just_made.kept(request, "join code", (person, participant.sign_in_series)),
    }
    return render(request, "organiser/participant.html", context, status=form.status)
