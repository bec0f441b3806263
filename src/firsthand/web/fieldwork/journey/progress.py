"""Reading and recording how far a participant has come, and whether they may begin to rate."""

from datetime import timedelta
from typing import Any, Literal

from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Ending, Incident, Sitting
from firsthand.web.fieldwork.journey import terms
from firsthand.web.fieldwork.journey.models import RaterCode
from firsthand.web.fieldwork.journey.plan import Page, Progress, open_follow_up
from firsthand.web.fieldwork.sittings import drafts
from firsthand.web.studies import pay
from firsthand.web.studies.models import Participant, Purpose, Study

_UNDO_WITHIN = timedelta(minutes=5)

Refusal = Literal["", "closed", "journey", "alert", "spared"]


def read(visit: Visit) -> Progress:
    participant, care_state = visit.participant, visit.care_state
    done = {Page(*step) for step in participant.steps.values_list("phase", "questionnaire")}
    every = list(Sitting.every.filter(participant=participant))
    sittings = {each.is_practice: each.ending for each in every if not each.is_rating}
    if sittings.get(True) in (Ending.FINISHED, Ending.TIMED_OUT):
        done.add(Page("practice"))
    return Progress(
        done=frozenset(done),
        now=visit.now,
        sat=False in sittings,
        ending=care_state.ending,
        ended_at=care_state.ended_at,
        left_at=care_state.left_at,
        sensitive_data=visit.allows(Purpose.SENSITIVE_DATA),
        follow_up=visit.allows(Purpose.FOLLOW_UP),
        only_rates=not sittings and only_rates(participant),
        rated_at=max((each.ended_at for each in every if each.is_rating and each.ended_at), default=None),
        new_terms=terms.changed_in(participant) if visit.allows(Purpose.TAKING_PART) else None,
    )


def complete(visit: Visit, page: Page, answers: Any, *, skipped: bool, version: int) -> None:
    """`version` is that of the protocol that drew the page."""
    participant = visit.participant
    participant.steps.create(
        phase=page.phase,
        questionnaire=page.questionnaire,
        protocol_version=version,
        answers=answers,
        skipped=skipped,
    )
    drafts.discard(participant, str(page))
    if page.kind == "follow_up":
        # Paid for coming back, whatever they then choose to answer.
        pay.earn(participant, pay.Kind.FOLLOW_UP)


def forget_answers(visit: Visit) -> None:
    """Remove what consent to sensitive data covers. Which pages they completed is kept."""
    participant = visit.participant
    participant.steps.update(answers=None)
    participant.check_ins.all().delete()
    participant.notebook.all().delete()
    participant.drafts.exclude(name=drafts.CHAT).delete()
    visit.care_state.baseline = visit.care_state.distress = None


def can_undo(visit: Visit) -> bool:
    """Whether they may go back after a stop or a no to consent, either of which can be a mistaken tap.

    A stop after the chat skips the questions that were left, and going back brings only those back.
    """
    care_state, participant = visit.care_state, visit.participant
    if care_state.ended_at is None or participant.study.status == Study.Status.CLOSED:
        return False
    if care_state.left_at:
        return visit.now - care_state.left_at < _UNDO_WITHIN and visit.allows(Purpose.TAKING_PART)
    never_began = not participant.steps.filter(phase="consent").exists()
    if never_began and care_state.ending in (Ending.DECLINED, Ending.STOPPED):
        return True
    return (
        care_state.ending == Ending.STOPPED
        and visit.now - care_state.ended_at < _UNDO_WITHIN
        and not visit.alert
        and visit.choices.get(Purpose.TAKING_PART, True)
        and not participant.steps.filter(phase__in=("post", "debrief")).exists()
    )


def undo(visit: Visit) -> None:
    care_state = visit.care_state
    if not can_undo(visit):
        return
    if care_state.left_at:
        # Taking back a stop during a follow-up does not bring back questions from the day of the sitting.
        care_state.left_at = care_state.ended_at if open_follow_up(visit.protocol, read(visit)) else None
        return
    if care_state.ending == Ending.STOPPED:
        visit.log(Incident.Kind.CAME_BACK)
    care_state.ending, care_state.ended_at = "", None


def refusal(visit: Visit) -> Refusal:
    """Why they cannot be invited. "journey" means that some page of it must come first."""
    participant, care_state = visit.participant, visit.care_state
    study = participant.study
    if not visit.allows(Purpose.TAKING_PART) or visit.chat_sitting or terms.changed_in(participant):
        return "journey"
    # They rate only after their own attempts and measures, which others' attempts could influence.
    debrief = participant.steps.filter(phase="debrief")
    if not (debrief.exists() if care_state.ending else only_rates(participant)):
        return "journey"
    if visit.alert:
        return "alert"
    if not visit.protocol.rating.enabled or study.status == Study.Status.CLOSED:
        return "closed"
    was_distressed = care_state.ending in (Ending.DISTRESS, Ending.FACILITATOR)
    return "spared" if care_state.is_spared or was_distressed else ""


def only_rates(participant: Participant) -> bool:
    return RaterCode.objects.filter(join_code__participant=participant).exists()


def apply_choices(participant: Participant) -> None:
    """Apply a withdrawn choice at once. The gate itself checks consent before text goes to the provider."""
    with gate.visit(participant, present=False) as visit:
        if visit.choices.get(Purpose.SENSITIVE_DATA) is False:
            forget_answers(visit)
        if visit.sitting and visit.sitting.awaited and not visit.allows(Purpose.MODEL_PROVIDER):
            visit.cancel_reply()
        if visit.choices.get(Purpose.TAKING_PART) is False:
            alerts.stop(visit)
