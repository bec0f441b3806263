"""The pages about people: participants and their pay, join codes, and the team.

Nothing that a participant wrote or felt is shown.
"""

from collections import defaultdict
from contextlib import nullcontext
from decimal import Decimal
from itertools import chain
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import TextField, posted
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP
from firsthand.web.fieldwork.rating.raters import make_rater_codes
from firsthand.web.governance.organiser import agenda, lifecycle
from firsthand.web.governance.organiser.editor.sections import PHASE_NAMES
from firsthand.web.governance.organiser.views.common import organiser_only, to
from firsthand.web.governance.oversight import offices, record
from firsthand.web.studies import consent, just_made, pay, people, terms
from firsthand.web.studies.access import Request
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import CheckedForm, SharedForm, posts_take_turns
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.ledger.models import FOLLOW_UP_LINK, NEW_CODE
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import JoinCode, Participant, Purpose, Role, Study
from firsthand.web.studies.signin import links


class PaymentForm(CheckedForm):
    amount = forms.DecimalField(label=_("Amount of this payment"), max_digits=12, decimal_places=2)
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
    joined = study.participants.filter(is_preview=False)
    return joined.prefetch_related("steps", "care_states", "sittings").order_by("pk")


def _progress(participant: Participant) -> str | Promise:
    if participant.erased_at:
        return _("Withdrew") if participant.withdrawn_at else _("Erased")
    ending = next((care_state.ending for care_state in participant.care_states.all()), "")
    if ending in (Ending.STOPPED, Ending.DISTRESS, Ending.FACILITATOR):
        return _("Stopped early")
    if ending:
        return Ending(ending).label
    if any(not sitting.is_practice for sitting in participant.sittings.all()):
        return _("In the sitting")
    reached = [step.phase for step in participant.steps.all() if step.phase in PHASE_NAMES]
    return _("Reached: %(phase)s") % {"phase": PHASE_NAMES[reached[-1] if reached else "screening"]}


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
    participant = get_object_or_404(_joined(study), public_id=person)
    action, present = request.POST.get("action"), participant.erased_at is None
    with locked_study(study) if action == "paid" else nullcontext():
        form = PaymentForm(request.POST if action == "paid" else None, participant)
        if form.is_valid():
            pay.record_payment(participant, **form.cleaned_data, by=request.user)
            messages.success(request, _("Saved."))
            return to("participants", study)
    may_follow_up = consent.allows(participant, Purpose.FOLLOW_UP)
    card = JoinCode.objects.filter(participant=participant).first()
    if action == "withdraw" and present and "understood" in request.POST:
        record.withdraw_by_staff(participant, request.user)
    # A link or a code lets its holder go on as this person, so each goes on a record that the person sees.
    elif action == "link" and may_follow_up:
        note_export(study, f"{FOLLOW_UP_LINK}:{participant.pseudonym}", by=request.user)
        renewed = people.revoke_links(participant)
        just_made.keep(request, "follow-up link", (person, renewed.link_series), links.return_link(renewed))
    elif action == "code" and present and card:
        note_export(study, f"{NEW_CODE}:{participant.pseudonym}", by=request.user)
        code = people.renew_code(card)
        participant.refresh_from_db()
        just_made.keep(request, "join code", (person, participant.sign_in_series), code)
    else:
        context = _row(participant, pay.balances(participant)) | {
            "form": form,
            "may_follow_up": may_follow_up,
            "entries": participant.pay_entries.exclude(amount=0).select_related("by"),
            "rule": terms.PAY_RULE,
            "link": may_follow_up
            and just_made.kept(request, "follow-up link", (person, participant.link_series)),
            "code": just_made.kept(request, "join code", (person, participant.sign_in_series)),
        }
        return render(request, "organiser/participant.html", context, status=form.status)
    return to("participant", study, person)


class CodesForm(forms.Form):
    count = forms.IntegerField(label=_("How many codes?"), min_value=1, max_value=2500, initial=20)
    only_rate = forms.BooleanField(label=_("For people who only rate"), required=False)


@organiser_only(refused="codes")
def codes(request: Request, study: Study) -> HttpResponse:
    form = CodesForm(posted(request))
    if form.is_valid():
        with lifecycle.changing(study):
            make = make_rater_codes if form.cleaned_data["only_rate"] else people.make_join_codes
            make(study, form.cleaned_data["count"])
        return to("codes", study)
    unused = study.join_codes.filter(participant=None).select_related("for_rater")
    address = links.absolute(reverse("accounts:join"))
    context = {
        "form": form,
        "page": Paginator(unused, 60).get_page(request.GET.get("page")),
        "address": address,
        "only_here": any(f"//{host}" in address for host in ("127.0.0.1", "localhost", "[::1]")),
    }
    return render(request, "organiser/codes.html", context)


@organiser_only(refused="codes")
@require_POST
def cancel_code(request: Request, study: Study) -> HttpResponse:
    for code in study.join_codes.filter(participant=None).defer("code"):
        if str(code.pk) == request.POST.get("code"):
            people.cancel_code(code)
            messages.success(request, _("That code no longer works."))
    return to("codes", study)


class InvitationForm(forms.Form):
    note = TextField(label=_("Who is it for?"), max_length=100)
    role = forms.ChoiceField(
        label=_("Role"), choices=Role.choices, initial=Role.FACILITATOR, widget=forms.RadioSelect
    )


class RolesForm(SharedForm):
    member = forms.CharField(widget=forms.HiddenInput)
    roles = forms.MultipleChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in Role if role != Role.OVERSEER],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, study: Study, member: User) -> None:
        held = study.roles_of(member)
        initial = {"roles": [role.value for role in Role if role in held]}
        super().__init__(data, initial=initial, reload=reverse("organiser:team", args=[study.public_id]))


def _members(study: Study) -> list[User]:
    return list(User.objects.filter(memberships__study=study).distinct().order_by("pk"))


@organiser_only()
def team(request: Request, study: Study) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        link = links.invitation_link(study, by=request.user, **form.cleaned_data)
        just_made.keep(request, "invitation", links.digest_in(link), [form.cleaned_data["note"], link])
        return to("team", study)
    invitations = agenda.invitations(study)
    invited, link = just_made.kept(request, "invitation", *(each.digest for each in invitations)) or ("", "")
    context = {
        "members": [(member, RolesForm(None, study, member)) for member in _members(study)],
        "invitations": [(invitation, Role(invitation.role).label) for invitation in invitations],
        "form": form,
        "invited": invited,
        "link": link,
    }
    return render(request, "organiser/team.html", context)


@organiser_only(refused="team")
@require_POST
@posts_take_turns
def change_roles(request: Request, study: Study) -> HttpResponse:
    member = next((each for each in _members(study) if str(each.pk) == request.POST.get("member")), None)
    if member is None:
        raise Refused(str(_("That person is no longer on the team.")))
    form, is_removed = RolesForm(request.POST, study, member), "remove" in request.POST
    if not is_removed and not form.is_valid():
        return render(request, "core/shared_form.html", {"form": form, "title": member}, status=form.status)
    offices.set_roles(study, member, set() if is_removed else set(map(Role, form.cleaned_data["roles"])))
    messages.success(request, _("Saved."))
    return to("team", study) if Role.ORGANISER in study.roles_of(request.user) else redirect("/")


@organiser_only(refused="team")
@require_POST
def cancel_invitation(request: Request, study: Study) -> HttpResponse:
    for invitation in agenda.invitations(study):
        if str(invitation.pk) == request.POST.get("invitation"):
            invitation.delete()
            messages.success(request, _("That link no longer works."))
    return to("team", study)
