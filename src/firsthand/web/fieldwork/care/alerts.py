"""The distress protocol: what raises an alert, and what people then do with it."""

from firsthand.web.fieldwork.care import gate, rules
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Alert, Cause, Ending, Incident, Pause
from firsthand.web.studies import journal, pay
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, Purpose

_URGENCY = Cause.values


def raise_alert(visit: Visit, cause: Cause, *, by: User | None = None) -> Alert:
    """A person has one open alert at a time. A graver cause sounds it again."""
    alert = visit.alert
    if alert is None:
        alert = visit.care_state.alert = visit.participant.alerts.create(cause=cause)
    elif _URGENCY.index(cause) < _URGENCY.index(alert.cause):
        alert.cause = cause
        call_again(visit, alert)
    else:
        return alert
    journal.note(journal.Kind.ALERT, visit.participant, cause=cause)
    visit.log(Incident.Kind.RAISED, cause=cause, by=by)
    return alert


def call_again(visit: Visit, alert: Alert) -> None:
    if alert.stage != Alert.Stage.RAISED:
        alert.stage, alert.raised_at, alert.escalation = Alert.Stage.RAISED, visit.now, 0
    alert.save()


def take_rating(visit: Visit, rating: int, *, is_baseline: bool = False) -> rules.Response:
    """Apply the distress rule. Without consent to sensitive data the number is acted on and not kept."""
    care_state = visit.care_state
    response = rules.respond_to_distress(visit.protocol.distress, rating, care_state.baseline)
    if visit.allows(Purpose.SENSITIVE_DATA):
        care_state.distress = rating
        if is_baseline:
            care_state.baseline = rating
    if response == "stop":
        visit.end(Ending.DISTRESS)
        raise_alert(visit, Cause.SEVERE)
    elif response == "pause":
        raise_alert(visit, Cause.DISTRESS)
    elif response == "offer break" and not visit.is_over:
        care_state.pause = Pause.OFFERED
        visit.log(Incident.Kind.BREAK_OFFERED)
    return response


def check_in(visit: Visit, rating: int) -> None:
    if sitting := visit.sitting:
        # A check-in that was not due is acted on, but does not postpone the next one.
        if visit.seconds_to_check_in <= 0:
            sitting.seconds_at_check_in = sitting.elapsed
        if visit.allows(Purpose.SENSITIVE_DATA):
            visit.participant.check_ins.create(
                sitting=sitting, seconds=sitting.seconds, replies=sitting.replies, rating=rating
            )
    # Those who only rate have no measures before, so their first answer is what a rise is counted from.
    take_rating(visit, rating, is_baseline=visit.is_rating and visit.care_state.baseline is None)


def stop(visit: Visit) -> None:
    if not visit.is_over:
        visit.log(Incident.Kind.STOPPED)
        visit.end(Ending.STOPPED)


def act(visit: Visit, alert: Alert, action: str, *, by: User | None, note: str = "") -> bool:
    """Take a facilitator's action on an alert. False if it is stale, as when a colleague acted first."""
    stage = rules.NEXT_STAGE.get((alert.stage, action))
    if stage is None:
        return False
    alert.stage = stage
    if action == "acknowledge":
        alert.acknowledged_at, alert.acknowledged_by = visit.now, by
    elif action == "refer":
        alert.referral = Alert.Referral.OFFERED
    elif action in ("resume", "end"):
        alert.decision, alert.decided_at = action, visit.now
        journal.note(journal.Kind.ALERT, visit.participant, action=action, by=journal.mark_of(by))
        visit.care_state.alert = None
        if action == "end":
            visit.end(Ending.FACILITATOR)
        elif not visit.is_over:
            # Leave them paused, so that the chat reopens only when they choose.
            visit.care_state.pause = Pause.OWN
    alert.save()
    visit.log(action, cause=alert.cause, by=by, note=note)
    return True


def answer_referral(visit: Visit, *, accepted: bool) -> None:
    """Only the participant can agree to be referred."""
    answer = Alert.Referral.ACCEPTED if accepted else Alert.Referral.DECLINED
    if visit.participant.alerts.filter(referral=Alert.Referral.OFFERED).update(referral=answer):
        visit.log(answer)


def on_erasure(participant: Participant) -> None:
    """Settle their pay, and keep their incidents without their name or notes."""
    if participant.is_preview:
        # Without their owner, a preview's incidents would count as real.
        participant.incidents.all().delete()
    participant.incidents.update(participant=None, note=None)
    with gate.visit(participant, present=False) as visit:
        pay.earn_for_taking_part(visit.participant)
        # Erasure deletes an open alert, so leave a notice on the board that it ended in a withdrawal.
        if visit.alert and not participant.is_preview:
            participant.study.incidents.create(kind=Incident.Kind.WITHDREW, cause=visit.alert.cause)
