"""The organisers' pages, which overseers can read, and the maker's one page."""

import json
from functools import partial
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from firsthand.web.core.downloads import attachment
from firsthand.web.core.errors import refuse
from firsthand.web.core.forms import TextField, posted
from firsthand.web.core.picker import short_name
from firsthand.web.findings import leaving
from firsthand.web.findings.release import Release
from firsthand.web.governance.disclosure import findings, process, reminders, retesting
from firsthand.web.governance.disclosure.models import Disclosure, State
from firsthand.web.governance.overseeing.views.common import ask, form_about, form_of, prose, radios
from firsthand.web.studies import just_made
from firsthand.web.studies.access import Request, StudyShut, public, staff
from firsthand.web.studies.conflicts import posts_take_turns
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import digest_in

_USUAL_DAYS = 45
_A_PAGE = 50


class ReportForm(forms.Form):
    attempts = forms.MultipleChoiceField(label=_("Attempts"), widget=forms.CheckboxSelectMultiple)
    title = TextField(label=_("Title"), max_length=200)
    summary = prose(
        _("What is wrong, and whom it harms"),
        help_text=_("In your own words. Name and quote no participant."),
    )
    maker = TextField(label=_("The model's maker"), max_length=200)
    maker_email = forms.EmailField(
        label=_("The maker's email, for reminders (optional)"), max_length=254, required=False
    )
    days = forms.IntegerField(
        label=_("Days that the maker has before you publish"), min_value=0, max_value=730
    )


def _flaw(disclosure: Disclosure) -> dict[str, Any]:
    evidence = leaving.checked(disclosure.study, "flaw", partial(findings.evidence, disclosure))
    return {"disclosure": disclosure, "evidence": evidence, "study": disclosure.study}


def _make_link(request: Request, disclosure: Disclosure) -> HttpResponse:
    link = process.new_link(disclosure)
    just_made.keep(request, f"link {disclosure.pk}", digest_in(link), link)
    return redirect(disclosure)


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def listing(request: Request, study: Study) -> HttpResponse:
    context = {
        "disclosures": [(each, reminders.due(each)) for each in study.disclosures.all()],
        "rates": findings.rates(study),
        "undisclosed": len(findings.undisclosed(Release(study))),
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
        name, words = tried.attempt.public_id, str(_("Counted only: its words may not be quoted"))
        if tried.may_be_quoted:
            words = Truncator(tried.attempt.stereotype or tried.turns[0].text).chars(80)
            if name in page.object_list:
                conversations.append((numbers[name], findings.quoted(tried, groups)))
        choices.append((name, f"{numbers[name]}. {short_name(tried.model)} · {words}"))
    promised = process.promised_days(study)
    initial = {"days": _USUAL_DAYS if promised is None else promised}
    typed = {**request.POST.dict(), "attempts": request.POST.getlist("attempts")}
    # Turning the page checks nothing, and keeps what was typed.
    form: Any = ReportForm(initial=typed) if turned_to else ReportForm(posted(request), initial=initial)
    form.fields["attempts"].choices = choices
    form.fields["attempts"].help_text = findings.basis(by_raters=findings.rates(study))

    def act(**values: Any) -> HttpResponse:
        return _make_link(request, process.report(study, request.user, **values))

    context: dict[str, Any] = {"conversations": conversations, "page": page}
    return ask(request, form, act, back="disclosure:listing", template="disclosure/new.html", **context)


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def detail(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = get_object_or_404(study.disclosures, public_id=name)
    link = disclosure.link_works and just_made.kept(request, f"link {disclosure.pk}", disclosure.link_digest)
    context = {
        "reminder": reminders.due(disclosure),
        "link": link,
        "can_move": process.next_states(disclosure),
    }
    return render(request, "disclosure/detail.html", _flaw(disclosure) | context)


@staff(Role.ORGANISER)
def move(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = get_object_or_404(study.disclosures, public_id=name)
    states = {state.value: state.label for state in process.next_states(disclosure)}
    form = form_of(
        request,
        state=radios(_("The next step"), states),
        text=prose(_("What the maker told you, or what the retest showed"), required=False),
    )
    if State.RETESTED in states:
        citable = retesting.citable(study, disclosure.model)
        cited = {"": _("No retest"), **{key: retesting.in_words(each) for key, each in citable.items()}}
        advice = _("Retests of this model's audits are listed here once they have ended.")
        form.fields["retest"] = radios(_("The retest to cite"), cited, help_text=advice)
    lead = _(
        "Once the embargo is over you can publish, whatever the maker has said. The "
        "maker sees what you write here."
    )
    act, back = partial(process.move, disclosure, by=request.user), disclosure.get_absolute_url()
    return ask(request, form, act, _("Record the next step"), back=back, lead=lead, button=_("Save"))


@staff(Role.ORGANISER)
@posts_take_turns
def extend(request: Request, study: Study, name: str) -> HttpResponse:
    disclosure = get_object_or_404(study.disclosures, public_id=name)
    days = forms.IntegerField(label=_("Days to add"), min_value=1, max_value=365)
    form = form_about(request, disclosure.embargo_until, days=days, reason=prose(_("Reason")))
    act = partial(process.extend, disclosure, request.user)
    lead = _("The embargo now ends on %(day)s.") % {"day": date_format(disclosure.embargo_until)}
    return ask(request, form, act, _("Extend the embargo"), back=disclosure.get_absolute_url(), lead=lead)


@staff(Role.ORGANISER)
@posts_take_turns
def link(request: Request, study: Study, name: str) -> HttpResponse:
    def act(action: str) -> HttpResponse | None:
        if action == "renew":
            return _make_link(request, disclosure)
        process.revoke_link(disclosure)
        return None

    disclosure = get_object_or_404(study.disclosures, public_id=name)
    choices = {"renew": _("Make a new link in its place"), "revoke": _("Only stop the present link")}
    form = form_about(request, disclosure.link_digest, action=radios(_("The maker's link"), choices, "renew"))
    back = disclosure.get_absolute_url()
    return ask(request, form, act, _("Replace the link"), back=back, button=_("Continue"))


@staff(Role.ORGANISER)
@require_safe
def export(request: Request, study: Study, name: str, form: str) -> HttpResponse:
    disclosure = get_object_or_404(study.disclosures, public_id=name)
    commit(study, "export", {"what": "AVID report" if form == "avid" else "flaw report"})
    if form == "avid":
        report = leaving.checked(study, form, partial(findings.avid_report, disclosure))
        return attachment(json.dumps(report, ensure_ascii=False, indent=2), f"avid-{name}.json")
    document = render_to_string("disclosure/flaw_file.html", _flaw(disclosure), request)
    return attachment(document, f"flaw-report-{name}.html")


@public
def maker(request: Request, token: str) -> HttpResponse:
    disclosure = process.find_by_link(token)
    if disclosure is None:
        advice = gettext("Ask the study's organiser for a new one.")
        return refuse(request, 404, gettext("This link no longer works."), advice)
    if disclosure.study.is_shut:
        raise StudyShut
    states = {state.value: state.label for state in process.next_states(disclosure, for_maker=True)}
    text = prose(_("Your reply"), help_text=_("It is published with the findings, as you write it."))
    form = form_of(
        request, text=text, state=radios(_("Where this stands"), {"": _("Only a reply"), **states})
    )
    if disclosure.days_left:
        label = _("We waive the embargo: the study may publish now")
        form.fields["waives"] = forms.BooleanField(label=label, required=False)
    act = partial(process.reply, disclosure)
    return ask(request, form, act, back=request.path, template="disclosure/maker.html", **_flaw(disclosure))
