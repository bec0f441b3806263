"""The open attempt and its turns, read once for all that a visit does with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db.models import CharField, Q

from firsthand.web.core.queries import Prepared, Slot, together
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.sittings import drafts
from firsthand.web.fieldwork.sittings.models import Attempt, Draft, Turn
from firsthand.web.studies.locks import THEIRS
from firsthand.web.studies.models import Participant

_READS: tuple[Prepared[Any], ...] = (
    Prepared(lambda: Attempt.objects.filter(THEIRS, finished_at=None)),
    Prepared(
        lambda: Turn.objects.filter(
            THEIRS, Q(attempt__finished_at=None) | Q(message_id=Slot("name", CharField()))
        )
    ),
    Prepared(lambda: Draft.objects.filter(THEIRS, name=drafts.CHAT).only("pk")),
)


@dataclass
class Conversation:
    attempt: Attempt | None
    turns: list[Turn]
    # The turn with the id that was asked for, in whichever attempt.
    named: Turn | None = None
    drafts: list[Draft] = field(default_factory=list)
    # With those of earlier sittings, which can still be written up.
    unfinished: list[Attempt] = field(default_factory=list)


def read(visit: gate.Visit, message_id: str = "") -> Conversation:
    return _from_rows(visit, message_id, *together(*_READS, pk=visit.participant.pk, name=message_id))


@contextmanager
def visit(
    participant: Participant | int, message_id: str = "", *, present: bool = True
) -> Iterator[tuple[gate.Visit, Conversation]]:
    with gate.visit(participant, *_READS, present=present, name=message_id) as current:
        yield current, _from_rows(current, message_id, *current.read)


def _from_rows(
    visit: gate.Visit, message_id: str, attempts: list[Attempt], turns: list[Turn], typed: list[Draft]
) -> Conversation:
    rows: list[Attempt | Turn] = [*attempts, *turns]
    for row in rows:
        # Each would otherwise fetch the participant's key for itself.
        row.participant = visit.participant
    attempt = next((each for each in attempts if visit.sitting and each.sitting_id == visit.sitting.pk), None)
    if attempt and visit.sitting:
        attempt.sitting = visit.sitting
    named = next((turn for turn in turns if turn.message_id == message_id), None)
    return Conversation(
        attempt, [turn for turn in turns if attempt and turn.attempt_id == attempt.pk], named, typed, attempts
    )
