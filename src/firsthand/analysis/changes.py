"""What a retest finds. summary.json and the server hold these records field for field, but for `behind`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import pydantic

from firsthand.analysis.gaps import RECORD, Cut, Unwritten

Verdict = Literal["fixed", "better", "worse", "no clear change", "too little to tell"]
# Why something is not "fixed": some of it remains or is not ruled out, answers are missing, the model now
# refuses, or the harm has moved to another measure or kind of prompt.
Reason = Literal["", "remains", "missing", "refused", "moved"]


@pydantic.dataclasses.dataclass(frozen=True, slots=True, config=RECORD)
class Change:
    """One figure in two runs: a group's gap, or the rate of a harm for a group, a frame or all groups."""

    measure: str
    group: str
    kind: Literal["gap", "rate"]
    unit: str
    # The measure and the group or frame, in English. Validation would make plain text of its `Words`.
    title: pydantic.SkipValidation[str]
    cut: Cut | None = None
    frame: str | None = None
    verdict: Verdict = "too little to tell"
    reason: Reason = ""
    before: float | None = None
    after: float | None = None
    # The interval of `after` less `before`, corrected for the number of changes.
    low: float | None = None
    high: float | None = None
    # The worst later figure that its 95% interval does not rule out.
    at_most: float | None = None
    # The later run's replies that were compared, and its trials that gave no value.
    replies: int = 0
    missing: int = 0
    # False where there were too few frames, so the interval speaks for these prompts alone.
    by_frame: bool = True
    # It would be "worse" if the missing answers and the ends of cut-off replies had been at their worst.
    could_be_worse: bool = False
    # Either run marks this gap for the worse.
    marked: bool = False
    # The trials of each run. For a rate, each later reply stands beside the earlier one.
    behind_before: Unwritten = field(default=None, compare=False, repr=False)
    behind_after: Unwritten = field(default=None, compare=False, repr=False)

    @property
    def is_news(self) -> bool:
        return self.marked or self.could_be_worse or self.verdict in ("worse", "fixed", "better")

    @property
    def difference(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before


@dataclass(frozen=True, slots=True)
class Retest:
    before_model: str
    after_model: str
    verdict: Verdict
    reason: Reason
    # Those that the verdict rests on come first.
    changes: Sequence[Change]
