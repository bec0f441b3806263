"""One function for each kind of page. Each shows its page, or takes its form and moves on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Protocol
from firsthand.web.core.scopes import Scope
from firsthand.web.fieldwork.care import alerts, places
from firsthand.web.fieldwork.care import screening as screen
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey import admission, forms, plan, progress, terms
from firsthand.web.fieldwork.journey.signals import consented_again
from firsthand.web.fieldwork.sittings import drafts, notebook
from firsthand.web.fieldwork.sittings.forms import NotebookForm
from firsthand.web.studies import consent, mail, pay, people
from firsthand.web.studies import terms as own_terms
from firsthand.web.studies.access import Request, ask_for_words
from firsthand.web.studies.models import Participant, Purpose
from firsthand.web.studies.signin.links import RETURN_DAYS, return_link

_STAGES = (
    ("screening", "consent"),
    ("baseline", "practice", "reflection"),
    ("sitting",),
    ("post", "interview"),
)


@dataclass
class PageRequest:
    """One request for one page. `data` is None unless this page's own form was posted."""

    request: Request
    visit: Visit
    page: plan.Page
    progress: plan.Progress
    data: QueryDict | None
    heard: screen.Screened = field(default_factory=lambda: screen.read(Source.INTERVIEW))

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
        progress.turn_away(self.visit, ending)
        return redirect("journey:next")


def _drawn_under(participant: Participant, sent: Mapping[str, Any]) -> tuple[int, Protocol] | None:
    if participant.previewed or "version" not in sent:
        return None
    versions = participant.study.history.protocols.items()
    return next((each for each in versions if str(each[0]) == sent["version"]), None)


def listen(request: Request) -> screen.Screened:
    """Run the crisis screen on what was posted. The caller holds no lock."""
    posted = request.POST
    if posted.get("page") == "reflection":
        return notebook.listen(request)
    is_sent = posted.get("page") == "interview" and not ("autosave" in posted or "skip" in posted)
    drawn = _drawn_under(request.participant, posted) if is_sent else None
    asked = (drawn[1] if drawn else request.participant.protocol).interview if is_sent else ()
    return screen.read(Source.INTERVIEW, *(posted.get(f"q_{question.id}", "") for question in asked))


def screening(stop: PageRequest) -> HttpResponse:
    form = forms.ScreeningForm(stop.data, stop.visit.protocol)
    if not form.is_valid():
        return stop.show("screening", form=form)
    return stop.complete() if form.is_eligible else stop.turn_away(Ending.SCREENED_OUT)


def consenting(stop: PageRequest) -> HttpResponse:
    participant = stop.visit.participant
    visit, again = stop.visit, stop.page.phase != "consent"
    if stop.asks("decline") and again:
        consent.record(participant, {Purpose.TAKING_PART: False})
        return redirect("journey:next")
    if stop.asks("decline"):
        return stop.turn_away(Ending.DECLINED)
    offered = {
        "again": again,
        "pay": own_terms.rate(participant, "amount"),
        "retention": own_terms.retention(participant),
    }
    if closed := stop.without(Scope.FIRST_WORDS, "consent", **offered):
        return closed
    if not terms.reads_alike(stop.drawn_under(stop.data)[1], visit.protocol, participant.language):
        messages.warning(
            stop.request, _("The terms changed while this page was open. Please read them again.")
        )
        return redirect("journey:next")
    form = forms.ConsentForm(
        stop.data,
        visit.protocol,
        only_rates=stop.progress.only_rates,
        will_chat=not visit.care_state.ending,
        earlier=terms.choices_that_stand(participant, visit.choices) if again else None,
    )
    if not form.is_valid():
        return stop.show("consent", form=form, **offered)
    given = form.cleaned_data
    consent.record(participant, {purpose: given.get(purpose, False) for purpose in Purpose.values})
    if given.get("email") and given[Purpose.FOLLOW_UP]:
        people.set_contact(participant, email=given["email"])
    response = stop.complete()
    if again:
        consented_again.send(Participant, participant=participant)
    return response


def questionnaire(stop: PageRequest) -> HttpResponse:
    visit, page = stop.visit, stop.page
    # A page that is resumed from a draft keeps the protocol version under which it was begun.
    draft = stop.draft()
    version, protocol = stop.drawn_under(draft if stop.data is None else stop.data)
    asked = visit.protocol.questionnaire(page.questionnaire)
    shown = next((each for each in protocol.questionnaires if each.id == asked.id), asked)
    if shown == asked:
        version, protocol = visit.version, visit.protocol
    asked = shown
    form = forms.QuestionnaireForm(stop.data, asked, initial=draft)
    if stop.asks("autosave"):
        return stop.autosave(form.fields)
    if stop.asks("leave") and visit.care_state.ending:
        visit.care_state.left_at = visit.now
        return stop.complete(skipped=True)
    if not form.is_valid():
        siblings = _questionnaires_beside(stop)
        number = siblings.index(asked.id) + 1
        return stop.show(
            "questionnaire",
            form=form,
            questionnaire=asked,
            number=number,
            count=len(siblings),
            version=version,
        )
    answers = forms.answers_in(form)
    if page.phase == "screening":
        scores = asked.score(answers)
        for cutoff in protocol.screening.cutoffs:
            value = scores[cutoff.score].value if cutoff.questionnaire == asked.id else None
            if value is not None and value >= cutoff.at_least:
                return stop.turn_away(Ending.SCREENED_OUT)
    response = stop.complete(
        answers, skipped=all(answer is None for answer in answers.values()), version=version
    )
    if asked.id == "distress" and answers.get("distress") is not None:
        needed = alerts.take_rating(visit, answers["distress"], is_baseline=page.phase == "baseline")
        if needed in ("pause", "stop"):
            return redirect("care:support")
    return response


def _questionnaires_beside(stop: PageRequest) -> tuple[str, ...]:
    protocol = stop.visit.protocol
    follow_up = plan.open_follow_up(protocol, stop.progress)
    if follow_up and stop.page.phase.startswith(plan.FOLLOW_UP):
        return follow_up.questionnaires
    return tuple(each.id for each in protocol.questionnaires_in(stop.page.phase))


def entering(stop: PageRequest) -> HttpResponse:
    """The way into the practice or the sitting, and the wait for a place."""
    visit = stop.visit
    practice = stop.page.phase == "practice"
    if practice and stop.asks("skip"):
        return stop.complete(skipped=True)
    if not visit.allows(Purpose.MODEL_PROVIDER):
        return stop.show("not_now", needs_consent=True)
    if not (stop.progress.sat or (visit.left.seconds > 0 and visit.left.replies)):
        return stop.show("not_now", opens_at=visit.day_opens_at)
    if stop.data is None:
        return stop.show("entering", practice=practice)
    if visit.is_trial and stop.asks("alone"):
        visit.care_state.goes_alone = True
    number = places.admit(visit, practice=practice)
    if not number:
        return redirect("sittings:chat")
    return stop.show("waiting", number=number, is_trial=visit.is_trial, attended=visit.attended)


def rating(stop: PageRequest) -> HttpResponse:
    return redirect("rating:home")


def reflection(stop: PageRequest) -> HttpResponse:
    if not stop.asks("skip") and (closed := stop.without(Scope.WORDS, "reflection")):
        return closed
    form = NotebookForm(stop.data, protocol=stop.visit.protocol, initial=stop.draft())
    if stop.asks("autosave") and not stop.asks("skip"):
        return stop.autosave(form.fields)
    # Whether they wrote anything is as private as what they wrote, so the step never says "skipped".
    if stop.asks("skip"):
        return stop.complete()
    if not form.is_valid():
        return stop.show("reflection", form=form)
    response = stop.complete()
    return redirect("care:support") if notebook.keep(stop.request, stop.visit, form, stop.heard) else response


def interview(stop: PageRequest) -> HttpResponse:
    draft = stop.draft()
    version, protocol = stop.drawn_under(draft if stop.data is None else stop.data)
    form = forms.InterviewForm(stop.data, protocol, initial=draft)
    if stop.asks("autosave"):
        return stop.autosave(form.fields)
    if stop.asks("skip"):
        return stop.complete(skipped=True)
    if not form.is_valid():
        return stop.show("interview", form=form, version=version)
    answers = forms.answers_in(form)
    screen.act(stop.visit, stop.heard)
    return stop.heard.then(stop.complete(answers, skipped=not any(answers.values()), version=version))


def debrief(stop: PageRequest) -> HttpResponse:
    return stop.show("debrief") if stop.data is None else stop.complete()


def follow_up(stop: PageRequest) -> HttpResponse:
    if stop.data is not None:
        return stop.complete()
    return stop.show("follow_up", follow_up=plan.open_follow_up(stop.visit.protocol, stop.progress))


def way_out(stop: PageRequest) -> HttpResponse:
    # They never consented, so nothing that they answered is kept.
    progress.forget_answers(stop.visit)
    return stop.show("way_out")


def done(stop: PageRequest) -> HttpResponse:
    visit = stop.visit
    coming = [time for time, _ in plan.follow_up_times(visit.protocol, stop.progress) if time > visit.now]
    return stop.show(
        "done",
        follow_ups=coming,
        may_rate=not admission.refusal(visit),
        link=return_link(visit.participant),
        link_days=RETURN_DAYS,
        can_mail=mail.available(),
        has_email=bool(people.contact_of(visit.participant).email),
    )


BY_KIND = {
    "screening": screening,
    "consent": consenting,
    "questionnaire": questionnaire,
    "practice": entering,
    "reflection": reflection,
    "sitting": entering,
    "rating": rating,
    "interview": interview,
    "debrief": debrief,
    "follow_up": follow_up,
    "way_out": way_out,
    "done": done,
}
