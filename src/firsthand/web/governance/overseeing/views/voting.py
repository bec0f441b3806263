"""The staff's side of democratic input: codes, votes and overrulings."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from firsthand.web.core.forms import posted
from firsthand.web.governance.overseeing.views.common import ask, form_of, prose, radios
from firsthand.web.governance.oversight import community, votes
from firsthand.web.governance.oversight.models import Post, Vote
from firsthand.web.studies import just_made
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import absolute

_ask = partial(ask, back="oversight:input")


class VoteForm(forms.Form):
    question = prose(_("Question"), most=2000)
    rule = radios(_("Rule"), Vote.Rule.choices, Vote.Rule.MAJORITY)
    options = prose(
        _("Options"),
        required=False,
        help_text=_("Only for the last rule, which sets priorities. One on each line."),
    )
    voters = radios(
        _("Who votes"),
        Vote.Voters.choices,
        Vote.Voters.COMMUNITY,
        help_text=_("If both vote, give no participant a community code as well."),
    )
    quorum = forms.IntegerField(
        label=_("Quorum"),
        min_value=3,
        max_value=100_000,
        initial=5,
        help_text=_("The fewest ballots that make a result. A pass counts."),
    )
    days = forms.IntegerField(label=_("Days to vote"), min_value=1, max_value=365, initial=7)

    def clean_options(self) -> list[str]:
        lines = map(str.strip, self.cleaned_data["options"].splitlines())
        options = list(dict.fromkeys(filter(None, lines)))
        if self.cleaned_data.get("rule") != Vote.Rule.APPROVAL:
            if options:
                raise forms.ValidationError(_("Choose the last rule, or leave the options empty."))
        elif not 2 <= len(options) <= 30:
            raise forms.ValidationError(_("Give between 2 and 30 different options."))
        return options


def discussion(study: Study, voice: community.Speaker | None = None) -> dict[str, Any]:
    """What the staff's page and the community's own both show."""
    posts = {"threads": community.threads(study), "minority": community.minority_statements(study)}
    return {"votes": votes.shown(study, voice), **posts}


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    context = {"organises": Role.ORGANISER in request.roles, "codes": study.community.count()}
    return render(request, "oversight/input.html", context | discussion(study))


@staff(Role.ORGANISER)
def codes(request: Request, study: Study) -> HttpResponse:
    def act(count: int) -> HttpResponse:
        just_made.keep(request, "community codes", study.pk, community.make_codes(study, count))
        return redirect(f"{request.path}?made")

    if "made" in request.GET and (made := just_made.kept(request, "community codes", study.pk)):
        cards = [(code, absolute(reverse("oversight:member", args=[code]))) for code in made]
        context = {"cards": cards, "door": absolute(reverse("oversight:door"))}
        return render(request, "oversight/codes.html", context)
    form = form_of(request, count=forms.IntegerField(label=_("How many people?"), min_value=1, max_value=200))
    lead = _(
        "A code lets one person propose, comment and vote, with no account or email. "
        "It counts in votes that open after it is made."
    )
    return _ask(request, form, act, _("Make community codes"), lead=lead)


@staff(Role.ORGANISER)
def open_vote(request: Request, study: Study) -> HttpResponse:
    proposals = [post for post, _comments in community.threads(study) if not post.hidden_because]
    chosen = next((post for post in proposals if post.public_id == request.GET.get("proposal")), Post())
    # `text` is empty for a participant's proposal, whose words must not enter the ledger.
    form, act = VoteForm(posted(request), initial={"question": chosen.text}), partial(votes.open_vote, study)
    lead = _("None of this can change once the vote is open. The question and its result are published.")
    return _ask(
        request, form, act, _("Open a vote"), lead=lead, quoted=chosen.said, button=_("Open the vote")
    )


@staff(Role.ORGANISER)
def close_vote(request: Request, study: Study, name: str) -> HttpResponse:
    vote = get_object_or_404(study.votes, public_id=name)
    form, act = form_of(request), partial(votes.close, vote)
    lead = _("Unless everyone has voted, the result will say that you closed it early.")
    return _ask(request, form, act, _("Close the vote now"), lead=lead, quoted=vote.question)


@staff(Role.ORGANISER)
def overrule(request: Request, study: Study, name: str) -> HttpResponse:
    vote = get_object_or_404(study.votes, public_id=name)
    form, act = form_of(request, reason=prose(_("Reason"))), partial(votes.overrule, vote, request.user)
    lead = _("The result stays on record. Your name and reason are published beside it.")
    return _ask(request, form, act, _("Overrule the result"), lead=lead, quoted=vote.question)


@staff(Role.ORGANISER)
def moderate(request: Request, study: Study, name: str, hidden: bool) -> HttpResponse:
    post = get_object_or_404(community.posts_of(study).exclude(kind=Post.Kind.MINORITY), public_id=name)
    advice = _("It is published. Name nobody, and do not repeat the words.")
    form = form_of(request, reason=prose(_("Reason"), most=500, help_text=advice))
    act = partial(community.moderate, post, hidden=hidden)
    if not hidden:
        return _ask(request, form, act, _("Show this post again"), quoted=post.said)
    lead = _("The community sees your reason in its place. The report counts it, and overseers can read it.")
    return _ask(request, form, act, _("Hide this post"), lead=lead, quoted=post.said)
