"""A study's queues and budget in the database: changing them in a round, and reading them for pages."""

import math
import time
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection, transaction

from firsthand.web.core import sql
from firsthand.web.core.fields import sealed
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.capacity.queues import (
    FORGOTTEN_AFTER,
    PASSED_OVER_AFTER,
    QUEUES,
    Ended,
    Queue,
    Reason,
    Share,
    Waiter,
)
from firsthand.web.runs.pace import Pace
from firsthand.web.studies.models import Study

# A paced call is given its turn this many seconds ahead, so that a turn is not lost while its process is
# busy. Audits book later, so people go before them.
_BOOKED_AHEAD = 1.5
# What has stopped a queue, which staff must be told at once: "budget", "outage" or nothing.
STOPPAGE = "SELECT stoppage FROM capacity_capacity WHERE stoppage_until > CURRENT_TIMESTAMP"
_SAVE = """
    UPDATE capacity_capacity SET tokens = %s, replies = %s, queues = %s, stoppage = %s, stoppage_until = %s
    WHERE study_id = %s
"""


@dataclass(frozen=True)
class Report:
    """What one process tells the others of its calls to one model."""

    process: str
    running: int
    reserved: int
    waiting: dict[str, Waiter]
    ended: list[Ended]
    # The number of its latest call that has lasted too long to be a failure.
    lasted: int


class Turn(NamedTuple):
    number: int
    # By `time.monotonic()`.
    at: float


def exchange(study: Study, route: str, pace: Pace | None, report: Report) -> tuple[Queue, dict[str, Turn]]:
    """Store the report, and return the queue with the turns of this process's calls that may start."""
    with transaction.atomic():
        capacity, queues, now = read(study, lock=True)
        if not now:
            # The study was deleted.
            return Queue(), {}
        _forget_the_silent(capacity, queues, now)
        queue = queues.setdefault(route, Queue())
        for ended in report.ended:
            queue.note(ended, now)
            capacity.tokens += ended.tokens
            capacity.replies += ended.has_reply
        queue.used_at, queue.health.lasted = now, max(queue.health.lasted, report.lasted)
        queue.health.judge()
        share = Share(
            reported_at=now, running=report.running, reserved=report.reserved, waiting=report.waiting
        )
        queue.shares[report.process] = share

        budget = math.inf if capacity.budget is None else capacity.budget
        tokens = budget - capacity.tokens - reserved(queues)
        turns = {}
        with pace.locked() if pace else nullcontext() as booking:
            most = booking.turns_within(_BOOKED_AHEAD) if booking else math.inf
            for name in queue.due(now, at_once=capacity.at_once, tokens=tokens, turns=most):
                if name in share.waiting:
                    at = booking.take() if booking else time.monotonic()
                    turns[name] = Turn(queue.start(share, name, now), at)

        if not (share.running or share.waiting):
            del queue.shares[report.process]
        capacity.queues = QUEUES.dump_json(queues).decode()
        reasons = {each.reason for each in queues.values() if each.waiting(now)}
        stopped_by = next((reason for reason in ("budget", "outage") if reason in reasons), "")
        totals = [capacity.tokens, capacity.replies, sealed(capacity, "queues")]
        sql.execute(
            _SAVE, [*totals, stopped_by, datetime.fromtimestamp(now + PASSED_OVER_AFTER, UTC), study.pk]
        )
    return queue, turns


def _forget_the_silent(capacity: Capacity, queues: dict[str, Queue], now: float) -> None:
    for route, queue in list(queues.items()):
        for process, share in list(queue.shares.items()):
            if now - share.reported_at > FORGOTTEN_AFTER:
                capacity.tokens += queue.shares.pop(process).reserved
        if now - queue.used_at > FORGOTTEN_AFTER:
            del queues[route]


def read(study: Study | int, *, lock: bool = False) -> tuple[Capacity, dict[str, Queue], float]:
    """The study's capacity, its queues, and the database's time, which is 0 if it has no capacity."""
    is_sqlite = connection.vendor == "sqlite"
    clock = (
        "(julianday('now') - 2440587.5) * 86400" if is_sqlite else "date_part('epoch', statement_timestamp())"
    )
    rest = f"{clock} FROM capacity_capacity c WHERE study_id = %s {'FOR UPDATE' * (lock and not is_sqlite)}"
    for capacity, now in sql.select({"c": Capacity}, rest, [getattr(study, "pk", study)]):
        return capacity, QUEUES.validate_json(capacity.queues or "{}"), now
    return Capacity(), {}, 0


def reserved(queues: dict[str, Queue]) -> int:
    return sum(share.reserved for queue in queues.values() for share in queue.shares.values())


def place_of(study: int, call: str) -> tuple[Reason, int] | None:
    """Why the call waits, and its place from 1. None if it does not wait."""
    _, queues, now = read(study)
    for queue in queues.values():
        if call in (waiting := queue.waiting(now)):
            return queue.reason, list(waiting).index(call) + 1
    return None
