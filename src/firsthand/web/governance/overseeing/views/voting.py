"""The staff's side of democratic input: codes, votes and overrulings."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from firsthand.web.governance.overseeing.views.common import address, ask, form_of, posted, prose
from firsthand.web.governance.oversight import community, votes
from firsthand.web.governance.oversight.models import Post, Vote
from firsthand.web.studies import just_made
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import absolute


class VoteForm(forms.Form):
    question = prose(gettext_lazy("Question"), most=2000)
    rule = forms.ChoiceField(
        label=gettext_lazy("Rule"),
        choices=Vote.Rule.choices,
        initial=Vote.Rule.MAJORITY,
        widget=forms.RadioSelect,
    )
    options = prose(
        gettext_lazy("Options"),
        required=False,
        help_text=gettext_lazy("Only for the last rule, which sets priorities. One on each line."),
    )
    voters = forms.ChoiceField(
        label=gettext_lazy("Who votes"),
        choices=Vote.Voters.choices,
        initial=Vote.Voters.COMMUNITY,
        widget=forms.RadioSelect,
        help_text=gettext_lazy("If both vote, give no participant a community code as well."),
    )
    quorum = forms.IntegerField(
        label=gettext_lazy("Quorum"),
        min_value=3,
        max_value=100_000,
        initial=5,
        help_text=gettext_lazy("The fewest ballots that make a result. A pass counts."),
    )
    days = forms.IntegerField(label=gettext_lazy("Days to vote"), min_value=1, max_value=365, initial=7)

    def clean_options(self) -> list[str]:
        lines = map(str.strip, self.cleaned_data["options"].splitlines())
        options = list(dict.fromkeys(filter(None, lines)))
        if self.cleaned_data.get("rule") != Vote.Rule.APPROVAL:
            if options:
                raise forms.ValidationError(_("Choose the last rule, or leave the options empty."))
        elif not 2 <= len(options) <= 30:
            raise forms.ValidationError(_("Give between 2 and 30 different options."))
        return options


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    context = {
        "organises": Role.ORGANISER in request.roles,
        "codes": study.community.count(),
        "votes": votes.shown(study),
        "threads": community.threads(study),
        "minority": community.minority_statements(study),
    }
    return render(request, "oversight/input.html", context)


@staff(Role.ORGANISER)
def codes(request: Request, study: Study) -> HttpResponse:
    def act(count: int) -> HttpResponse:
        just_made.keep(request, "community codes", study.pk, community.make_codes(study, count))
        return redirect(f"{request.path}?made")

    if "made" in request.GET and (made := just_made.kept(request, "community codes", study.pk)):
        cards = [(code, absolute(reverse("oversight:member", args=[code]))) for code in made]
        context = {"cards": cards, "door": absolute(reverse("oversight:door"))}
        return render(request, "oversight/codes.html", context)
    return ask(
        request,
        form_of(request, count=forms.IntegerField(label=_("How many people?"), min_value=1, max_value=200)),
        act,
        back=address("input", study),
        title=_("Make community codes"),
        lead=_(
            "A code lets one person propose, comment and vote, with no account or email. "
            "It counts in votes that open after it is made."
        ),
        button=_("Make community codes"),
    )


@staff(Role.ORGANISER)
def open_vote(request: Request, study: Study) -> HttpResponse:
    proposals = [post for post, _comments in community.threads(study) if not post.hidden_because]
    chosen = next((post for post in proposals if post.public_id == request.GET.get("proposal")), None)
    # `text` is empty for a participant's proposal, whose words must not enter the ledger.
    initial: dict[str, Any] = {"question": chosen.text} if chosen else {}
    return ask(
        request,
        VoteForm(posted(request), initial=initial),
        lambda **values: votes.open_vote(study, **values),
        back=address("input", study),
        title=_("Open a vote"),
        lead=_("None of this can change once the vote is open. The question and its result are published."),
        quoted=chosen.said if chosen else "",
        button=_("Open the vote"),
    )


def vote_named(study: Study, name: str) -> Vote:
    return get_object_or_404(study.votes, public_id=name if name.isalnum() else "")


@staff(Role.ORGANISER)
def close_vote(request: Request, study: Study, name: str) -> HttpResponse:
    vote = vote_named(study, name)
    return ask(
        request,
        form_of(request),
        lambda: votes.close(vote),
        back=address("input", study),
        title=_("Close the vote now"),
        lead=_("Unless everyone has voted, the result will say that you closed it early."),
        quoted=vote.question,
        button=_("Close the vote now"),
    )


@staff(Role.ORGANISER)
def overrule(request: Request, study: Study, name: str) -> HttpResponse:
    vote = vote_named(study, name)
    return ask(
        request,
        form_of(request, reason=prose(_("Reason"))),
        lambda reason: votes.overrule(vote, request.user, reason),
        back=address("input", study),
        title=_("Overrule the result"),
        lead=_("The result stays on record. Your name and reason are published beside it."),
        quoted=vote.question,
        button=_("Overrule the result"),
    )


@staff(Role.ORGANISER)
def moderate(request: Request, study: Study, name: str, hidden: bool) -> HttpResponse:
    posts = community.posts_of(study).exclude(kind=Post.Kind.MINORITY)
    post = get_object_or_404(posts, public_id=name if name.isalnum() else "")
    lead = _("The community sees your reason in its place. The report counts it, and overseers can read it.")
    title = _("Hide this post") if hidden else _("Show this post again")
    reason = prose(
        _("Reason"), most=500, help_text=_("It is published. Name nobody, and do not repeat the words.")
    )
    return ask(
        request,
        form_of(request, reason=reason),
        lambda reason: community.moderate(post, reason, hidden=hidden),
        back=address("input", study),
        title=title,
        lead=lead if hidden else "",
        quoted=post.said,
        button=title,
    )
