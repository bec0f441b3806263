"""This process's queues, kept in step with what the database says of their studies."""

import threading
from dataclasses import dataclass, field

from django.db.models import F

from firsthand.web.capacity.line import Line
from firsthand.web.capacity.models import Capacity
from firsthand.web.capacity.purse import Purse
from firsthand.web.core import assistants
from firsthand.web.organiser.callers import open_study_model
from firsthand.web.studies.models import Study


@dataclass
class Room:
    study: Study
    purse: Purse
    lines: dict[str, Line] = field(default_factory=dict)


rooms: dict[str, Room] = {}
_opening = threading.Lock()


def busy_line(study: Study, model_id: str) -> Line | None:
    """A line in use is refreshed every few seconds anyway, so joining it needs no query."""
    room = rooms.get(study.public_id)
    line = room.lines.get(model_id) if room else None
    return line if line and (line.running or line.waiting) else None


def open_line(study: Study, model_id: str) -> Line:
    """With the study's present model, key and capacity. Raises FirsthandError."""
    provider = open_study_model(study, model_id).provider
    capacity = Capacity.objects.get_or_create(study=study)[0]
    with _opening:
        room = rooms.setdefault(study.public_id, Room(study, Purse(tokens=capacity.tokens)))
        line = room.lines.setdefault(model_id, Line(provider, room.purse))
    room.purse.budget = capacity.budget
    line.provider, line.at_once = provider, capacity.at_once
    line.per_minute = study.protocol.model(model_id).per_minute
    return line


def save_spending(study: Study, tokens: int, replies: int) -> None:
    Capacity.objects.filter(study=study).update(tokens=F("tokens") + tokens, replies=F("replies") + replies)


def holdup(study: Study) -> str:
    """What staff must be told at once: "budget", "outage" or ""."""
    return assistants.ask_front(_holdup, study.public_id)


def _holdup(study: str) -> str:
    room = rooms.get(study)
    reasons = {line.reason for line in list(room.lines.values()) if line.waiting} if room else set()
    return next((reason for reason in ("budget", "outage") if reason in reasons), "")
