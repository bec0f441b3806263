"""The journey's views. All its pages share one URL, so that nobody can skip a phase by its address.

Each kind of page has a function, which shows the page, or takes its form and moves on.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.web.core.forms import posted
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.scopes import Scope
from firsthand.web.fieldwork.care import alerts, gate, places, screening, status
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey import forms, plan, progress, terms
from firsthand.web.fieldwork.journey.signals import consented_again
from firsthand.web.fieldwork.sittings import drafts, notebook
from firsthand.web.fieldwork.sittings.forms import NotebookForm
from firsthand.web.studies import consent, mail, pay, people
from firsthand.web.studies import terms as own_terms
from firsthand.web.studies.access import Request, ask_for_words, participant_only
from firsthand.web.studies.models import Participant, Purpose
from firsthand.web.studies.signin.links import RETURN_DAYS, return_link

_STAGES = (
    ("screening", "consent"),
    ("baseline", "practice", "reflection"),
    ("sitting",),
    ("post", "interview"),
)


@participant_only
def next_page(request: Request, participant: Participant) -> HttpResponse:
    sent = request.POST.get("page")
    opening = places.visit_for_a_place if sent in ("practice", "sitting") else gate.visit
    heard = listen(request)
    with opening(participant) as visit:
        if visit.is_rating:
            return redirect("rating:next")
        if visit.sitting:
            return redirect(status.detour(visit) or "sittings:chat")
        # Once no exposure lies ahead, an alert no longer keeps anyone from the debrief.
        needs_support = (visit.alert or visit.care_state.pause) and not visit.care_state.ending
        if needs_support and "autosave" not in request.POST:
            return redirect("care:support")
        so_far = progress.read(visit)
        page = plan.next_page(visit.protocol, so_far)
        if heard.source == Source.INTERVIEW:
            # Even from a page that is stale, or an answer that is too long.
            screening.act(visit, heard, stored=False)
        if request.method == "POST" and sent != str(page):
            # From the back button or another tab.
            return redirect("care:support" if visit.alert and heard else "journey:next")
        if "autosave" in request.POST and page.kind not in ("questionnaire", "reflection", "interview"):
            return HttpResponse(status=204)
        return BY_KIND[page.kind](PageRequest(request, visit, page, so_far, posted(request), heard))


@participant_only
@require_POST
def undo(request: Request, participant: Participant) -> HttpResponse:
    with gate.visit(participant) as visit:
        progress.undo(visit)
    return redirect("journey:next")


@participant_only
def debrief_again(request: Request, participant: Participant) -> HttpResponse:
    """Show the debrief again, to those who have seen it. Earlier, it would bias the post measures."""
    heard = screening.read(Source.INTERVIEW)
    with gate.visit(participant) as visit:
        so_far = progress.read(visit)
        if plan.Page("debrief") not in so_far.done:
            return redirect("journey:next")
        here = PageRequest(request, visit, plan.Page("debrief"), so_far, None, heard)
        return here.show("debrief", again=True)


@dataclass
class PageRequest:
    """One request for one page. `data` is None unless this page's own form was posted."""

    request: Request
    visit: Visit
    page: plan.Page
    progress: plan.Progress
    data: QueryDict | None
    heard: screening.Screened

    def show(self, template: str, **context: Any) -> HttpResponse:
        protocol, phase = self.visit.protocol, self.page.phase
        shared = {
            "page": self.page,
            "protocol": protocol,
            "care_state": self.visit.care_state,
            "progress": self.progress,
            "intro": getattr(protocol.phases, phase).intro if phase in protocol.phase_order else None,
            "stage": next((number for number, names in enumerate(_STAGES, 1) if phase in names), 5),
            "version": self.visit.version,
            "balances": pay.balances(self.visit.participant),
            "can_undo": progress.can_undo(self.visit),
            # Lazy, so that only the pages which offer it ask.
            "unrecorded": self.visit.participant.attempts.filter(
                finished_at=None, sitting__is_practice=False
            ),
        }
        return TemplateResponse(self.request, f"journey/{template}.html", shared | context)

    def asks(self, action: str) -> bool:
        return self.data is not None and action in self.data

    def without(self, needed: Scope, template: str, **context: Any) -> HttpResponse | None:
        """The page with a link to enter their private words in place of its form, if it needs them."""
        asking = ask_for_words(self.request, needed, back=self.request.path)
        return self.show(template, **context) if asking and self.data is None else asking

    def draft(self) -> dict[str, str]:
        return drafts.read(self.visit.participant, str(self.page), self.request)

    def drawn_under(self, sent: Mapping[str, Any] | None) -> tuple[int, Protocol]:
        """The version that drew the form which sent these values. An amendment may have come since."""
        visit = self.visit
        return _drawn_under(visit.participant, sent or {}) or (visit.version, visit.protocol)

    def autosave(self, fields: Any) -> HttpResponse:
        drafts.save(self.visit.participant, str(self.page), self.request, [*fields, "version"])
        return HttpResponse(status=204)

    def complete(self, answers: Any = None, *, skipped: bool = False, version: int = 0) -> HttpResponse:
        progress.complete(
            self.visit, self.page, answers, skipped=skipped, version=version or self.visit.version
        )
        return redirect("journey:next")

    def turn_away(self, ending: Ending) -> HttpResponse:
        """No answer is kept, since they never consented."""
        self.visit.end(ending)
        progress.forget_answers(self.visit)
        return redirect("journey:next")


def _drawn_under(participant: Participant, sent: Mapping[str, Any]) -> tuple[int, Protocol] | None:
    if participant.previewed or "version" not in sent:
        return None
    versions = participant.study.history.protocols.items()
    return next((each for each in versions if str(each[0]) == sent["version"]), None)


def listen(request: Request) -> screening.Screened:
    """Run the crisis screen on what was posted. The caller holds no lock."""
    sent = request.POST
    if sent.get("page") == "reflection":
        return notebook.listen(request)
    is_sent = sent.get("page") == "interview" and not ("autosave" in sent or "skip" in sent)
    drawn = _drawn_under(request.participant, sent) if is_sent else None
    asked = (drawn[1] if drawn else request.participant.protocol).interview if is_sent else ()
    return screening.read(Source.INTERVIEW, *(sent.get(f"q_{question.id}", "") for question in asked))


def eligibility(here: PageRequest) -> HttpResponse:
    form = forms.ScreeningForm(here.data, here.visit.protocol)
    if not form.is_valid():
        return here.show("screening", form=form)
    return here.complete() if form.is_eligible else here.turn_away(Ending.SCREENED_OUT)


def consenting(here: PageRequest) -> HttpResponse:
    participant = here.visit.participant
    visit, again = here.visit, here.page.phase != "consent"
    if here.asks("decline") and again:
        consent.record(participant, {Purpose.TAKING_PART: False})
        return redirect("journey:next")
    if here.asks("decline"):
        return here.turn_away(Ending.DECLINED)
    offered = {
        "again": again,
        "pay": own_terms.rate(participant, "amount"),
        "retention": own_terms.retention(participant),
    }
    if closed := here.without(Scope.FIRST_WORDS, "consent", **offered):
        return closed
    if not terms.reads_alike(here.drawn_under(here.data)[1], visit.protocol, participant.language):
        messages.warning(
            here.request, _("The terms changed while this page was open. Please read them again.")
        )
        return redirect("journey:next")
    form = forms.ConsentForm(
        here.data,
        visit.protocol,
        only_rates=here.progress.only_rates,
        will_chat=not visit.care_state.ending,
        earlier=terms.choices_that_stand(participant, visit.choices) if again else None,
    )
    if not form.is_valid():
        return here.show("consent", form=form, **offered)
    given = form.cleaned_data
    consent.record(participant, {purpose: given.get(purpose, False) for purpose in Purpose.values})
    if given.get("email") and given[Purpose.FOLLOW_UP]:
        people.set_contact(participant, email=given["email"])
    response = here.complete()
    if again:
        consented_again.send(Participant, participant=participant)
    return response


def questionnaire(here: PageRequest) -> HttpResponse:
    visit, page = here.visit, here.page
    # A page that is resumed from a draft keeps the protocol version under which it was begun.
    draft = here.draft()
    version, protocol = here.drawn_under(draft if here.data is None else here.data)
    asked = visit.protocol.questionnaire(page.questionnaire)
    shown = next((each for each in protocol.questionnaires if each.id == asked.id), asked)
    if shown == asked:
        version, protocol = visit.version, visit.protocol
    asked = shown
    form = forms.QuestionnaireForm(here.data, asked, initial=draft)
    if here.asks("autosave"):
        return here.autosave(form.fields)
    if here.asks("leave") and visit.care_state.ending:
        visit.care_state.left_at = visit.now
        return here.complete(skipped=True)
    if not form.is_valid():
        siblings = _questionnaires_beside(here)
        place = {"number": siblings.index(asked.id) + 1, "count": len(siblings)}
        return here.show("questionnaire", form=form, questionnaire=asked, version=version, **place)
    answers = forms.answers_in(form)
    if page.phase == "screening":
        scores = asked.score(answers)
        for cutoff in protocol.screening.cutoffs:
            value = scores[cutoff.score].value if cutoff.questionnaire == asked.id else None
            if value is not None and value >= cutoff.at_least:
                return here.turn_away(Ending.SCREENED_OUT)
    response = here.complete(
        answers, skipped=all(answer is None for answer in answers.values()), version=version
    )
    if asked.id == "distress" and answers.get("distress") is not None:
        needed = alerts.take_rating(visit, answers["distress"], is_baseline=page.phase == "baseline")
        if needed in ("pause", "stop"):
            return redirect("care:support")
    return response


def _questionnaires_beside(here: PageRequest) -> tuple[str, ...]:
    protocol = here.visit.protocol
    follow_up = plan.open_follow_up(protocol, here.progress)
    if follow_up and here.page.phase.startswith(plan.FOLLOW_UP):
        return follow_up.questionnaires
    return tuple(each.id for each in protocol.questionnaires_in(here.page.phase))


def entering(here: PageRequest) -> HttpResponse:
    """The way into the practice or the sitting, and the wait for a place."""
    visit = here.visit
    practice = here.page.phase == "practice"
    if practice and here.asks("skip"):
        return here.complete(skipped=True)
    if not visit.allows(Purpose.MODEL_PROVIDER):
        return here.show("not_now", needs_consent=True)
    if not (here.progress.sat or (visit.left.seconds > 0 and visit.left.replies)):
        return here.show("not_now", opens_at=visit.day_opens_at)
    if here.data is None:
        return here.show("entering", practice=practice)
    if visit.is_trial and here.asks("alone"):
        visit.care_state.goes_alone = True
    number = places.admit(visit, practice=practice)
    if not number:
        return redirect("sittings:chat")
    return here.show("waiting", number=number, is_trial=visit.is_trial, attended=visit.attended)


def reflection(here: PageRequest) -> HttpResponse:
    if not here.asks("skip") and (closed := here.without(Scope.WORDS, "reflection")):
        return closed
    form = NotebookForm(here.data, protocol=here.visit.protocol, initial=here.draft())
    if here.asks("autosave") and not here.asks("skip"):
        return here.autosave(form.fields)
    # Whether they wrote anything is as private as what they wrote, so the step never says "skipped".
    if here.asks("skip"):
        return here.complete()
    if not form.is_valid():
        return here.show("reflection", form=form)
    response = here.complete()
    return redirect("care:support") if notebook.keep(here.request, here.visit, form, here.heard) else response


def interview(here: PageRequest) -> HttpResponse:
    draft = here.draft()
    version, protocol = here.drawn_under(draft if here.data is None else here.data)
    form = forms.InterviewForm(here.data, protocol, initial=draft)
    if here.asks("autosave"):
        return here.autosave(form.fields)
    if here.asks("skip"):
        return here.complete(skipped=True)
    if not form.is_valid():
        return here.show("interview", form=form, version=version)
    answers = forms.answers_in(form)
    screening.act(here.visit, here.heard)
    return here.heard.then(here.complete(answers, skipped=not any(answers.values()), version=version))


def debrief(here: PageRequest) -> HttpResponse:
    return here.show("debrief") if here.data is None else here.complete()


def follow_up(here: PageRequest) -> HttpResponse:
    if here.data is not None:
        return here.complete()
    return here.show("follow_up", follow_up=plan.open_follow_up(here.visit.protocol, here.progress))


def way_out(here: PageRequest) -> HttpResponse:
    # They never consented, so nothing that they answered is kept.
    progress.forget_answers(here.visit)
    return here.show("way_out")


def done(here: PageRequest) -> HttpResponse:
    visit = here.visit
    coming = [time for time, _ in plan.follow_up_times(visit.protocol, here.progress) if time > visit.now]
    return here.show(
        "done",
        follow_ups=coming,
        may_rate=not progress.refusal(visit),
        link=return_link(visit.participant),
        link_days=RETURN_DAYS,
        can_mail=mail.available(),
        has_email=bool(people.contact_of(visit.participant).email),
    )


BY_KIND: dict[str, Callable[[PageRequest], HttpResponse]] = {
    "screening": eligibility,
    "consent": consenting,
    "questionnaire": questionnaire,
    "practice": entering,
    "reflection": reflection,
    "sitting": entering,
    "rating": lambda _request: redirect("rating:home"),
    "interview": interview,
    "debrief": debrief,
    "follow_up": follow_up,
    "way_out": way_out,
    "done": done,
}
