"""Telling a model that is down from a message that it cannot answer."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

# When so many people fail together, the fault is the model's and not their messages'.
DOWN_AFTER = 3
# A model that is down fails at once, so a call that lasts this long is a sign of life.
_SIGN_OF_LIFE = 1.5


@dataclass
class Try:
    owner: int
    began: float = field(default_factory=time.monotonic)
    state: Literal["running", "failed", "over"] = "running"


class Health:
    """Calls are judged in the order that they began, since a failure is quick and a reply is slow."""

    def __init__(self) -> None:
        self._latest: deque[Try] = deque(maxlen=20)
        self._down_since: float | None = None
        self._last_good_start = 0.0
        self._failed_at: dict[int, float] = {}

    @property
    def is_down(self) -> bool:
        if (since := self._down_since) is None:
            return False
        old = time.monotonic() - _SIGN_OF_LIFE
        # A copy, as a page's thread may ask while the event loop adds.
        alive = any(each.state == "running" and since < each.began < old for each in self._latest.copy())
        return not alive and self._last_good_start < since

    def begin(self, owner: int) -> Try:
        if not self.is_down:
            self._down_since = None
        self._latest.append(Try(owner))
        return self._latest[-1]

    def succeeded(self, call: Try) -> None:
        call.state = "over"
        self._last_good_start = max(self._last_good_start, call.began)

    def failed(self, call: Try) -> None:
        call.state, now = "failed", time.monotonic()
        self._failed_at.pop(call.owner, None)
        self._failed_at[call.owner] = call.began
        if len(self._failed_at) > DOWN_AFTER:
            del self._failed_at[next(iter(self._failed_at))]
        owners = set()
        for each in reversed(self._latest):
            if each.state == "failed":
                owners.add(each.owner)
            elif each.state == "over" or now - each.began > _SIGN_OF_LIFE:
                break
        if len(owners) >= DOWN_AFTER and not self.is_down:
            self._down_since = now

    def is_to_blame(self, failing_since: float) -> bool:
        """Whether others fail too, and no call made since then has had a reply."""
        others = sum(began > self._last_good_start for began in self._failed_at.values())
        return others >= DOWN_AFTER and self._last_good_start < failing_since
