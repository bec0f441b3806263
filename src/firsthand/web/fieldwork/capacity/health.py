"""Telling a model that is down from a message that it cannot answer."""

from pydantic import BaseModel

# When this many people's calls fail together, the fault is the model's and not their messages'.
DOWN_AFTER = 3
_AMONG_THE_LATEST = 20


class Health(BaseModel):
    """Calls are numbered as they start, and judged in that order: a failure is quick, and a reply is slow."""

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
