"""The pages of community members and participants. They differ only in how the person is known."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused, refuse
from firsthand.web.core.scopes import FIRST
from firsthand.web.fieldwork.care import screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.governance.overseeing.charter_forms import parts_shown
from firsthand.web.governance.overseeing.views.common import ask, base_of, form_of, prose, radios
from firsthand.web.governance.overseeing.views.voting import discussion
from firsthand.web.governance.oversight import approvals, charter, community, complaints, make_up, votes
from firsthand.web.governance.oversight.community import Speaker
from firsthand.web.governance.oversight.models import Act, Complaint, Member, Post, Vote
from firsthand.web.studies.access import Request, StudyShut, participant_only, public
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import Participant
from firsthand.web.studies.people import normalise_code
from firsthand.web.studies.signin.forms import too_many_tries

_LONGEST_COMPLAINT = 5000


def _member(request: Request, code: str) -> Member:
    try:
        target = f"community {normalise_code(code)[:4]}"
        member = throttle.attempt(request, target, lambda: community.find_member(code))
    except throttle.TooMany:
        raise Refused(str(too_many_tries())) from None
    if member is None:
        raise Refused(_("That is not a community code. Check it against your card."))
    return member


@public
def enter_code(request: Request) -> HttpResponse:
    def enter(code: str) -> HttpResponse:
        _member(request, code)
        return redirect("oversight:member", normalise_code(code))

    widget = forms.TextInput({"autocomplete": "off"})
    form = form_of(request, code=forms.CharField(label=_("Community code"), max_length=60, widget=widget))
    return ask(request, form, enter, _("Have your say"), back="", button=_("Continue"))


@public
def as_member(request: Request, code: str, **step: str) -> HttpResponse:
    """The code is in the address, so a shared device is left with nobody signed in."""
    try:
        member = _member(request, code)
    except Refused as refusal:
        return refuse(request, 404, _("There is no page here."), str(refusal))
    if member.study.is_shut:
        raise StudyShut
    request.study = member.study
    home = reverse("oversight:member", args=[normalise_code(code)])
    return _serve(request, Speaker(member.study, member=member), home, **step)


@participant_only
def as_participant(request: Request, participant: Participant, **step: str) -> HttpResponse:
    voice = Speaker(participant.study, participant=participant)
    return _serve(request, voice, reverse("oversight:participant"), **step)


def _serve(request: Request, voice: Speaker, home: str, action: str = "", name: str = "") -> HttpResponse:
    """`home` is the address of their community page, under which each action lies."""
    study = voice.study
    wording: dict[str, tuple[str, str]] = {
        Post.Kind.TARGET: (_("Propose a target"), _("Which group, and which harm, should be tested?")),
        Post.Kind.CRITERION: (_("Propose a criterion"), _("What should count as harm?")),
        Post.Kind.MINORITY: (_("Write a minority statement"), _("What do you disagree with, and why?")),
    }
    if action == "write" and name in wording:
        return _post(request, voice, home, name, *wording[name])
    if action == "comment":
        proposals = community.posts_of(study).filter(kind__in=community.PROPOSALS, hidden_because="")
        parent = get_object_or_404(proposals, public_id=name)
        return _post(request, voice, home, Post.Kind.COMMENT, _("Write a comment"), _("Your comment"), parent)
    if action == "vote":
        return _ballot(request, voice, home, get_object_or_404(study.votes, public_id=name))
    if action:
        raise Http404
    frozen = charter.in_force(study)
    data = frozen.model_dump(mode="json") if frozen else charter.draft_of(study)
    context = {"base": base_of(request), "home": home, "parts": data and parts_shown(data), "frozen": frozen}
    return render(request, "oversight/voice.html", context | discussion(study, voice))


def _post(
    request: Request,
    voice: Speaker,
    home: str,
    kind: str,
    title: str,
    prompt: str,
    parent: Post | None = None,
) -> HttpResponse:
    if kind == Post.Kind.MINORITY:
        lead = _("It is published with the charter, without your name. No organiser can change or hide it.")
    else:
        lead = _("The community and the study's team will read it, without your name.")
        lead += " " + _("An organiser can hide it, but only with a published reason.")
    if voice.participant:
        lead += " " + _("If you withdraw, it is erased here. Copies that were already published stay.")
        if kind == Post.Kind.MINORITY:
            lead += " " + _("If an organiser withdraws you, the report opens by saying that it was erased.")
    typed = request.POST.get("text", "")
    if voice.participant:
        # The crisis screen reads the post even if it is then refused.
        heard = screening.hear(voice.participant, Source.POST, typed, stored=False)
    else:
        heard = screening.read(Source.POST, typed)

    def act(text: str) -> HttpResponse | str | None:
        if not heard:
            community.write(voice, kind, text, parent)
            return None
        community.hold(voice, heard, kind, parent)
        if voice.participant:
            return _("Your words are saved. A facilitator will read them before they appear.")
        return render(request, "oversight/held.html", {"back": home, "protocol": voice.study.protocol})

    form, quoted = form_of(request, text=prose(prompt, most=2000)), parent.said if parent else ""
    response = ask(request, form, act, title, back=home, lead=lead, quoted=quoted, button=_("Send"))
    return heard.then(response) if voice.participant else response


def _ticks(label: str, names: list[str]) -> forms.Field:
    """Its value is positions in `names`, since a browser rewrites the line breaks in a value."""
    options, widget = list(enumerate(names)), forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(
        label=label, choices=options, coerce=int, required=False, widget=widget
    )


def _ballot(request: Request, voice: Speaker, home: str, vote: Vote) -> HttpResponse:
    choice = _ticks(_("Tick each one that you approve of, or none to pass"), votes.labels(vote))
    if vote.rule != Vote.Rule.APPROVAL:
        options = list(enumerate(votes.labels(vote)))
        choice = forms.TypedChoiceField(
            label=_("Your ballot"), choices=options, coerce=int, widget=forms.RadioSelect
        )
    groups = (group.name.pick(get_language()) for group in voice.study.protocol.groups)
    answers = {"yes": _("Yes"), "no": _("No"), "unsaid": _("I would rather not say")}
    affected = radios(
        _("Do you belong to a group that this study is about?"), answers, help_text=", ".join(groups)
    )

    def act(choice: int | list[int], affected: str) -> str:
        chosen = set(choice) if isinstance(choice, list) else {choice}
        votes.cast(voice, vote, chosen, is_affected=affected == "yes")
        return _("Your ballot is counted.")

    form = form_of(request, choice=choice, affected=affected)
    lead = _("Only totals are kept, so a ballot cannot be changed or taken back.")
    return ask(request, form, act, _("Cast your ballot"), back=home, lead=lead, quoted=vote.question)


@participant_only
def declare(request: Request, participant: Participant) -> HttpResponse:
    names = make_up.groups_of(participant.study)
    groups = _ticks(_("Which of these do you belong to?"), names)
    groups.initial = [names.index(name) for name in make_up.declared_by(participant) if name in names]
    return ask(
        request,
        form_of(request, groups=groups),
        lambda groups: make_up.declare(participant, [names[position] for position in groups]),
        _("Say which groups you belong to"),
        back=reverse("privacy:own_page"),
        lead=_("This is optional. The report shows only totals, and none for fewer than five people."),
        button=_("Save"),
    )


@participant_only
def complain(request: Request, participant: Participant) -> HttpResponse:
    readers, back = approvals.overseers(participant.study), reverse("privacy:own_page")
    if not readers and request.method != "POST":
        return redirect(back)

    words, typed, seen = request.words, request.POST.get("text", ""), request.POST.get("seen", "")
    # Whatever the screen finds, the complaint goes to the overseers, and no copy goes anywhere else.
    heard = screening.hear(participant, Source.COMPLAINT, typed, longest=_LONGEST_COMPLAINT)

    def act(text: str, is_signed: bool = False) -> str:
        complaints.send(participant, text, is_signed=is_signed, seen=seen, words=words)
        return _("Your complaint is with the overseers. Their answer will appear on this page.")

    form = form_of(request, text=prose(_("What happened?"), most=_LONGEST_COMPLAINT))
    # Anyone who has the card can choose new words, so later ones do not prove whose pseudonym this is.
    if words == FIRST:
        form.fields["is_signed"] = forms.BooleanField(
            label=_("Show the overseers my pseudonym"), required=False
        )
    if again := _own_complaint(request, request.GET.get("again", "")):
        form.initial = {"text": again.text, "is_signed": again.is_signed}
    lead = _(
        "Only these overseers can read it: %(names)s. It may not be read today, so do not "
        "use it for an emergency."
    )
    lead += " " + _(
        "If it sounds as if you are in danger, a facilitator is asked to check on you. They are not told "
        "that you complained."
    )
    response = ask(
        request,
        form,
        act,
        _("Make a confidential complaint"),
        back=back,
        lead=lead % {"names": ", ".join(map(str, readers)) or "—"},
        small_print=_(
            "If you withdraw while it is open, it stays with them, or with successors whom they admit."
        ),
        # Whoever serves after one of these may be an organiser's choice, which the writer should know.
        cautions=participant.study.acts.filter(kind__in=[Act.Kind.REMOVED, Act.Kind.RESET]),
        seen=complaints.readers_mark(participant.study),
        button=_("Send"),
    )
    return heard.then(response)


def _own_complaint(request: Request, name: str) -> Complaint | None:
    theirs = complaints.of(request.participant, request.words)
    return next((each for each in theirs if each.public_id == name), None)


@participant_only
def take_back(request: Request, participant: Participant, name: str) -> HttpResponse:
    complaint, back = _own_complaint(request, name), reverse("privacy:own_page")
    if complaint is None:
        return redirect(back)

    def act() -> str:
        complaints.take_back(complaint)
        return _("Your complaint is erased.")

    title, lead = (
        _("Take back my complaint"),
        _("It is erased with any answer. Nobody may press you to do this."),
    )
    return ask(request, form_of(request), act, title, back=back, lead=lead, quoted=complaint.text)
