"""Admitting people to sittings, first come first served, as far as the facilitators on duty allow."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import duty, gate
from firsthand.web.fieldwork.care.models import Alert, CareState
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

# The waiting page asks again every few seconds. Someone who has closed it must not hold up the rest.
_STILL_WAITING = timedelta(seconds=30)


@contextmanager
def visit_for_a_place(participant: Participant) -> Iterator[gate.Visit]:
    """A visit under the study's lock, so that `admit` cannot give two people the last place."""
    with locked_study(participant.study), gate.visit(participant) as visit:
        yield visit


def admit(visit: gate.Visit, *, practice: bool = False, rating: bool = False) -> int:
    """Begin their sitting and return 0, or else return their number in the queue."""
    care_state, study = visit.care_state, visit.participant.study
    if rating and not care_state.asked_for_place_at:
        # They have used their turn in the queue for the chat, so rating queues afresh.
        care_state.queued_at = None
    care_state.queued_at = care_state.queued_at or visit.now
    if not care_state.goes_alone:
        ahead = waiting(study).filter(queued_at__lt=care_state.queued_at).count()
        if ahead >= free(study, visit.protocol):
            care_state.asked_for_place_at = visit.now
            return ahead + 1
    if rating:
        visit.begin_rating()
    else:
        visit.begin_sitting(practice=practice)
    return 0


def free(study: Study, protocol: Protocol) -> int:
    """How many more people may begin. Nobody may while an alert goes unanswered."""
    if Alert.objects.filter(participant__study=study, stage=Alert.Stage.RAISED, escalation__gt=0).exists():
        return 0
    taken = _care_states(study).exclude(sitting=None).count()
    return max(0, len(duty.on_duty(study)) * protocol.care.participants_per_facilitator - taken)


def waiting(study: Study) -> QuerySet[CareState]:
    return _care_states(study).filter(asked_for_place_at__gt=clock.now() - _STILL_WAITING)


def _care_states(study: Study) -> QuerySet[CareState]:
    return CareState.objects.filter(participant__study=study, goes_alone=False)
