"""The open attempt and its turns, read once for all that a visit does with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db.models import Q

from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.studies.models import Participant


@dataclass
class Conversation:
    attempt: Attempt | None
    turns: list[Turn]
    # The turn with the id that was asked for, in whichever attempt.
    named: Turn | None = None
    # With those of earlier sittings, which can still be written up.
    unfinished: list[Attempt] = field(default_factory=list)


@contextmanager
def visit(
    participant: Participant | int, message_id: str = "", *, present: bool = True
) -> Iterator[tuple[gate.Visit, Conversation]]:
    with gate.visit(participant, present=present) as current:
        yield current, read(current, message_id)


def read(visit: gate.Visit, message_id: str = "") -> Conversation:
    attempts = list(visit.participant.attempts.filter(finished_at=None))
    turns = list(visit.participant.turns.filter(Q(attempt__in=attempts) | Q(message_id=message_id)))
    attempt = next((each for each in attempts if visit.sitting and each.sitting_id == visit.sitting.pk), None)
    if attempt and visit.sitting:
        attempt.sitting = visit.sitting
    named = next((turn for turn in turns if turn.message_id == message_id), None)
    return Conversation(
        attempt, [turn for turn in turns if attempt and turn.attempt_id == attempt.pk], named, attempts
    )
