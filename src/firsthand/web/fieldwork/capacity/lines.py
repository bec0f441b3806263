"""This process's queues, kept in step with what the database says of their studies."""

import threading
from dataclasses import dataclass, field

from django.db.models import F
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.capacity.line import Line
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.capacity.purse import Purse
from firsthand.web.studies.callers import open_study_model
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class Route:
    """Where a call goes: to the model that it was stamped with, whatever an amendment does meanwhile."""

    study: Study
    model: StudyModel
    # It is of an amendment that does not hold yet.
    is_previewed: bool = False

    @property
    def name(self) -> tuple[str, str, bool]:
        return self.model.id, self.model.model, self.is_previewed


@dataclass
class Room:
    study: Study
    purse: Purse
    # By the name of their route.
    lines: dict[tuple[str, str, bool], Line] = field(default_factory=dict)


rooms: dict[str, Room] = {}
_opening = threading.Lock()


def busy_line(route: Route) -> Line | None:
    """A line in use is refreshed every few seconds anyway, so joining it needs no query."""
    room = rooms.get(route.study.public_id)
    line = room.lines.get(route.name) if room else None
    return line if line and (line.running or line.waiting) else None


def open_line(route: Route) -> Line:
    """With the model's present address and key, and the study's capacity. Raises FirsthandError."""
    study = route.study
    in_force = (each for each in study.protocol.models if Route(study, each).name == route.name)
    model = route.model if route.is_previewed else next(in_force, None)
    if model is None:
        raise BadInput(_("This model is no longer part of the study."))
    provider = open_study_model(study, model).provider
    capacity = Capacity.objects.get_or_create(study=study)[0]
    with _opening:
        room = rooms.setdefault(study.public_id, Room(study, Purse(tokens=capacity.tokens)))
        line = room.lines.setdefault(route.name, Line(provider, room.purse))
    room.purse.budget = capacity.budget
    line.provider, line.at_once, line.per_minute = provider, capacity.at_once, model.per_minute
    return line


def save_spending(study: Study, tokens: int, replies: int) -> None:
    Capacity.objects.filter(study=study).update(tokens=F("tokens") + tokens, replies=F("replies") + replies)


def holdup(study: Study) -> str:
    """What staff must be told at once: "budget", "outage" or ""."""
    room = rooms.get(study.public_id)
    reasons = {line.reason for line in list(room.lines.values()) if line.waiting} if room else set()
    return next((reason for reason in ("budget", "outage") if reason in reasons), "")
