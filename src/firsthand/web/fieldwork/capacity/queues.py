"""The queue for each of a study's models, as all servers share it: first come, first served.

This is plain data with its rules. It is stored in `Capacity.queues`, and changed under that row's lock.
Times are seconds by the database's clock.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter

from firsthand.providers.base import ProviderError

Reason = Literal["full", "quota", "budget", "outage"]
# A busy process reports every second. If it stops, its waiters are passed over, then its calls' places
# are given to others, and at last what it had reserved counts as spent, since it may have been billed.
PASSED_OVER_AFTER, GONE_AFTER, FORGOTTEN_AFTER = 3, 15, 300
PROBE_EVERY = 1.0
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 60.0
# When this many people's calls fail together, the fault is the model's and not their messages'.
DOWN_AFTER = 3
_AMONG_THE_LATEST = 20


class Health(BaseModel):
    """Tells a model that is down from a message that it cannot answer.

    Calls are numbered as they start, and judged in that order: a failure is quick, and a reply is slow.
    """

    started: int = 0
    # The latest call that had a reply, and the latest that had one or lasted too long to be a failure.
    answered: int = 0
    lasted: int = 0
    # The latest calls that failed, by their participant.
    failed: dict[int, int] = {}
    is_down: bool = False

    def note_failure(self, participant: int, number: int) -> None:
        self.failed[participant] = number
        self.failed = dict(sorted(self.failed.items(), key=lambda each: each[1])[-DOWN_AFTER:])

    def judge(self) -> None:
        """A few failures in a busy room are no outage, unless they are among its very latest calls."""
        since = self.lasted if self.is_down else max(self.lasted, self.started - _AMONG_THE_LATEST)
        self.is_down = self._all_failed_after(max(since, self.answered))

    def is_to_blame(self, first_failure: int) -> bool:
        """Whether others fail too, and no call has had a reply since the one with this number."""
        return self._all_failed_after(self.answered) and self.answered < first_failure

    def _all_failed_after(self, number: int) -> bool:
        return sum(each > number for each in self.failed.values()) >= DOWN_AFTER


class Waiter(NamedTuple):
    # By its server's clock, which decides only the order.
    arrived: float
    # In tokens: the most that the call can cost.
    cost: int
    has_failed: bool


class Share(BaseModel):
    """The calls of one process."""

    reported_at: float
    running: int
    # Tokens set aside for the running calls, so that a crowd cannot overspend before a reply is counted.
    reserved: int
    # By the call's name.
    waiting: dict[str, Waiter]


@dataclass(frozen=True)
class Ended:
    """A call that has ended. With neither a reply nor an error, it was cancelled."""

    participant: int
    number: int
    tokens: int
    has_reply: bool = False
    error: ProviderError | None = None


class Queue(BaseModel):
    shares: dict[str, Share] = {}
    used_at: float = 0
    health: Health = Health()
    # How many calls at once the provider has shown that it takes, and the latest call when it last refused.
    window: float | None = None
    narrowed_at: int = 0
    not_before: float = 0
    # Why people wait. The provider's error is kept only while they wait for it.
    reason: Reason = "full"
    error: str = ""

    def running(self, now: float) -> int:
        return sum(share.running for share in self.shares.values() if now - share.reported_at < GONE_AFTER)

    def waiting(self, now: float) -> dict[str, Waiter]:
        """Everyone, in the order that they came."""
        present = (share for share in self.shares.values() if now - share.reported_at < PASSED_OVER_AFTER)
        waiters = (each for share in present for each in share.waiting.items())
        return dict(sorted(waiters, key=lambda each: each[1].arrived))

    def note(self, ended: Ended, now: float) -> None:
        error = ended.error
        if ended.has_reply:
            self.health.answered = max(self.health.answered, ended.number)
            self.window = self.window and self.window + 1 / math.sqrt(self.window)
        elif error and error.fault == "throttled":
            pause = PROBE_EVERY if error.retry_after is None else min(error.retry_after, _LONGEST_PAUSE)
            self.not_before = max(self.not_before, now + max(pause, _SHORTEST_PAUSE))
            # Calls that started before the last narrowing say nothing about it.
            if ended.number > self.narrowed_at:
                self.window, self.narrowed_at = max(1, self.running(now) * 0.8), self.health.started
        elif error and error.fault != "request":
            self.health.note_failure(ended.participant, ended.number)
            self.error = str(error)

    def due(self, now: float, *, at_once: int, tokens: float, turns: float) -> list[str]:
        """The calls that may start, in any process. This also notes why the others may not."""
        waiting, running, is_down = list(self.waiting(now).items()), self.running(now), self.health.is_down
        if is_down:
            # One call at a time tries the model. New ones go first, or three bad ones could hold up all.
            waiting.sort(key=lambda each: each[1].has_failed)
            turns = min(turns, 1)
        if not waiting:
            self.error = ""
        room = 0 if now < self.not_before else min(turns, min(at_once, self.window or at_once) - running)
        due: list[str] = []
        for name, waiter in waiting:
            tokens -= waiter.cost
            if tokens < 0 or len(due) >= room:
                break
            due.append(name)
        is_full = running + len(due) >= at_once or len(due) == len(waiting)
        is_spent = tokens < 0 and bool(waiting)
        self.reason = "budget" if is_spent else "outage" if is_down else "full" if is_full else "quota"
        return due

    def start(self, share: Share, name: str, now: float) -> int:
        """Returns the call's number."""
        share.running += 1
        share.reserved += share.waiting.pop(name).cost
        if self.health.is_down:
            self.not_before = now + PROBE_EVERY
        self.health.started += 1
        return self.health.started


# A study's queues, by the name of their route.
QUEUES = TypeAdapter(dict[str, Queue])
