"""The open attempt and its turns, read once for all that a visit does with them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from firsthand.web.core import sql
from firsthand.web.fieldwork.care import flags, gate
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.studies.models import Participant

MESSAGE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_UNSHOWABLE = re.compile("[\x00\ud800-\udfff]")
_OPEN_OR_NAMED = """
    FROM sittings_attempt a LEFT JOIN sittings_turn t ON t.attempt_id = a.id
    WHERE a.participant_id = %s AND (a.finished_at IS NULL OR t.message_id = %s) ORDER BY a.id, t.id
"""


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
        yield current, read(current, message_id if MESSAGE_ID.fullmatch(message_id) else "")


def read(visit: gate.Visit, message_id: str = "") -> Conversation:
    person = visit.participant
    found = sql.select({"a": Attempt, "t": Turn}, _OPEN_OR_NAMED, [person.pk, message_id])
    turns: list[Turn] = [turn for _, turn in found if turn]
    attempts: list[Attempt] = list(dict.fromkeys(each for each, _ in found if each.finished_at is None))
    rows: list[Attempt | Turn] = [*attempts, *turns]
    for row in rows:
        # Each would otherwise fetch the participant's key for itself.
        row.participant = person
    attempt = next((each for each in attempts if visit.sitting and each.sitting_id == visit.sitting.pk), None)
    if attempt and visit.sitting:
        attempt.sitting = visit.sitting
    named = next((turn for turn in turns if turn.message_id == message_id), None)
    return Conversation(
        attempt, [turn for turn in turns if attempt and turn.attempt_id == attempt.pk], named, attempts
    )


def held_message(participant: Participant) -> Flag | None:
    """One that was kept from the model as a likely crisis, unless they have sent anything since.

    It is stored as a flag, since a turn without a model call would show a backup's reader who wrote it.
    """
    unsent = flags.state_mark(participant.study_id, flags.State.UNSENT)
    flag = flags.by_writer(participant.pk).filter(state_mark=unsent).last()
    if flag and participant.turns.filter(sent_at__gt=datetime.fromisoformat(flag.facts["at"])).exists():
        return None
    return flag


def tidy(text: str) -> str:
    """The form in which text is stored. A browser rewrites CR and NUL, which would shift a reply's marks."""
    text = _UNSHOWABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()
