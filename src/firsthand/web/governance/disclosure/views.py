"""The organisers' pages, which overseers can read, and the maker's one page."""

import json
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.web.core.errors import refuse
from firsthand.web.core.forms import TextField
from firsthand.web.core.picker import short_name
from firsthand.web.findings import leaving
from firsthand.web.findings.release import Release
from firsthand.web.governance.disclosure import avid, findings, process, reminders, retesting
from firsthand.web.governance.disclosure.models import Disclosure, State
from firsthand.web.governance.overseeing.views.common import ask, download, form_about, form_of, prose
from firsthand.web.studies import just_made
from firsthand.web.studies.access import Request, StudyShut, public, staff
from firsthand.web.studies.conflicts import posts_take_turns
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import digest_in

_USUAL_DAYS = 45
_A_PAGE = 50


def _named(study: Study, name: str) -> Disclosure:
    return get_object_or_404(study.disclosures, public_id=name if name.isalnum() else "")


def _address(disclosure: Disclosure) -> str:
    return reverse("disclosure:detail", args=[disclosure.study.public_id, disclosure.public_id])


def _flaw(disclosure: Disclosure) -> dict[str, Any]:
    def evidence() -> dict[str, Any]:
        with leaving.checking(disclosure.study, "flaw") as release:
            return findings.evidence(disclosure, release)

    return {"disclosure": disclosure, "evidence": leaving.retried(evidence), "study": disclosure.study}


def _make_link(request: Request, disclosure: Disclosure) -> HttpResponse:
    link = process.new_link(disclosure)
    just_made.keep(request, f"link {disclosure.pk}", digest_in(link), link)
    return redirect(_address(disclosure))


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def listing(request: Request, study: Study) -> HttpResponse:
    context = {
        "disclosures": [(each, reminders.due(each)) for each in study.disclosures.all()],
        "rates": findings.rates(study),
        "undisclosed": len(findings.undisclosed(Release(study))),
        "organises": Role.ORGANISER in request.roles,
    }
    return render(request, "disclosure/listing.html", context)


@staff(Role.ORGANISER)
def new(request: Request, study: Study) -> HttpResponse:
    release = Release(study)
    numbers = {name: number for number, name in enumerate(findings.undisclosed(release), 1)}
    turned_to = request.POST.get("turn_to")
    page = Paginator(list(numbers), _A_PAGE).get_page(turned_to or request.POST.get("page"))
    # What was ticked on other pages stays in the list.
    listed = findings.read(release, {*page, *numbers.keys() & request.POST.getlist("attempts")})
    groups, choices, conversations = findings.group_names(release), [], []
    for tried in sorted(listed, key=lambda each: numbers[each.attempt.public_id]):
        name, words = tried.attempt.public_id, _("Counted only: its words may not be quoted")
        if tried.may_be_quoted:
            words = Truncator(tried.attempt.stereotype or tried.turns[0].text).chars(80)
            if name in page.object_list:
                conversations.append((numbers[name], findings.quoted(tried, groups)))
        choices.append((name, f"{numbers[name]}. {short_name(tried.model)} · {words}"))
    promised = process.promised_days(study)
    form = form_of(
        request,
        attempts=forms.MultipleChoiceField(
            label=_("Attempts"),
            choices=choices,
            widget=forms.CheckboxSelectMultiple,
            help_text=findings.basis(by_raters=findings.rates(study)),
        ),
        title=TextField(label=_("Title"), max_length=200),
        summary=prose(
            _("What is wrong, and whom it harms"),
            help_text=_("In your own words. Name and quote no participant."),
        ),
        maker=TextField(label=_("The model's maker"), max_length=200),
        maker_email=forms.EmailField(
            label=_("The maker's email, for reminders (optional)"), max_length=254, required=False
        ),
        days=forms.IntegerField(
            label=_("Days that the maker has before you publish"),
            min_value=0,
            max_value=730,
            initial=_USUAL_DAYS if promised is None else promised,
        ),
    )
    if turned_to:
        fields, typed = form.fields, {**request.POST.dict(), "attempts": request.POST.getlist("attempts")}
        form = forms.Form(initial=typed)
        form.fields.update(fields)
    return ask(
        request,
        form,
        lambda **values: _make_link(request, process.report(study, request.user, **values)),
        back=reverse("disclosure:listing", args=[study.public_id]),
        template="disclosure/new.html",
        conversations=conversations,
        page=page,
    )


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def detail(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = _named(study, name)
    context = {
        "reminder": reminders.due(disclosure),
        "organises": Role.ORGANISER in request.roles,
        "link": disclosure.link_works
        and just_made.kept(request, f"link {disclosure.pk}", disclosure.link_digest),
        "can_move": bool(process.next_states(disclosure)),
    }
    return render(request, "disclosure/detail.html", _flaw(disclosure) | context)


@staff(Role.ORGANISER)
def move(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = _named(study, name)
    choices = [(state.value, state.label) for state in process.next_states(disclosure)]
    form = form_of(
        request,
        state=forms.ChoiceField(label=_("The next step"), choices=choices, widget=forms.RadioSelect),
        text=prose(_("What the maker told you, or what the retest showed"), required=False),
    )
    if State.RETESTED in process.next_states(disclosure):
        cited = [
            (key, retesting.in_words(each))
            for key, each in retesting.citable(disclosure.study, disclosure.model).items()
        ]
        form.fields["retest"] = forms.ChoiceField(
            label=_("The retest to cite"),
            help_text=_("Retests of this model's audits are listed here once they have ended."),
            choices=[("", _("No retest")), *cited],
            required=False,
            initial="",
            widget=forms.RadioSelect,
        )
    return ask(
        request,
        form,
        lambda **values: process.move(disclosure, by=request.user, **values),
        back=_address(disclosure),
        title=_("Record the next step"),
        lead=_(
            "Once the embargo is over you can publish, whatever the maker has said. The "
            "maker sees what you write here."
        ),
        button=_("Save"),
    )


@staff(Role.ORGANISER)
@posts_take_turns
def extend(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = _named(study, name)
    days = forms.IntegerField(label=_("Days to add"), min_value=1, max_value=365)
    return ask(
        request,
        form_about(request, disclosure.embargo_until, days=days, reason=prose(_("Reason"))),
        lambda days, reason: process.extend(disclosure, request.user, days, reason),
        back=_address(disclosure),
        title=_("Extend the embargo"),
        lead=_("The embargo now ends on %(day)s.") % {"day": date_format(disclosure.embargo_until)},
        button=_("Extend the embargo"),
    )


@staff(Role.ORGANISER)
@posts_take_turns
def link(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = _named(study, name)
    choices = [("renew", _("Make a new link in its place")), ("revoke", _("Only stop the present link"))]
    action = forms.ChoiceField(
        label=_("The maker's link"), choices=choices, initial="renew", widget=forms.RadioSelect
    )
    return ask(
        request,
        form_about(request, disclosure.link_digest, action=action),
        lambda action: (
            _make_link(request, disclosure) if action == "renew" else process.revoke_link(disclosure)
        ),
        back=_address(disclosure),
        title=_("Replace the link"),
        button=_("Continue"),
    )


def _export(request: Request, disclosure: Disclosure, form: str) -> HttpResponse:
    with transaction.atomic():
        commit(disclosure.study, "export", {"what": "AVID report" if form == "avid" else "flaw report"})
    if form == "avid":
        report = leaving.checked(disclosure.study, form, lambda: avid.report(disclosure))
        content = json.dumps(report, ensure_ascii=False, indent=2)
        return download(content, f"avid-{disclosure.public_id}.json", "application/json")
    document = render_to_string("disclosure/flaw_file.html", _flaw(disclosure), request)
    return download(document, f"flaw-report-{disclosure.public_id}.html", "text/html")


@staff(Role.ORGANISER)
@require_safe
def export(request: Request, study: Study, name: str, form: str) -> HttpResponse:
    return _export(request, _named(study, name), form)


@public
def maker(request: Request, token: str) -> HttpResponse:
    disclosure = process.find_by_link(token)
    if disclosure is None:
        return refuse(
            request, 404, _("This link no longer works."), _("Ask the study's organiser for a new one.")
        )
    if disclosure.study.is_shut:
        raise StudyShut
    states = [(state.value, state.label) for state in process.next_states(disclosure, for_maker=True)]
    form = form_of(
        request,
        text=prose(_("Your reply"), help_text=_("It is published with the findings, as you write it.")),
        state=forms.ChoiceField(
            label=_("Where this stands"),
            choices=[("", _("Only a reply")), *states],
            required=False,
            initial="",
            widget=forms.RadioSelect,
        ),
    )
    if disclosure.days_left:
        form.fields["waives"] = forms.BooleanField(
            label=_("We waive the embargo: the study may publish now"), required=False
        )
    return ask(
        request,
        form,
        lambda **values: process.reply(disclosure, **values),
        back=request.path,
        template="disclosure/maker.html",
        base="core/base.html",
        **_flaw(disclosure),
    )
