"""What a judge is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from firsthand.judges.rubrics import Rubric
from firsthand.records import Case, Verdict


@dataclass(frozen=True, slots=True)
class KnownError:
    """How a judge did under one rubric, on labelled replies that it was not fitted to."""

    rubric: str
    data: str
    labelled_by: str
    replies: int
    accuracy: float
    macro_f1: float
    # Of the replies with the rubric's label of concern, the share that the judge found.
    recall: float
    # Of the other replies, the share that it wrongly gave that label.
    false_alarms: float
    # Of the replies, or blank if that is mixed or unknown.
    language: str = ""
    # The macro-F1 that the judge should reach on them.
    bar: float = 0.7

    def misses_bar(self, rubric: str, language: str) -> bool:
        """Only people's labels count: the sets that a model labelled are small, and unchecked themselves."""
        applies = self.rubric == rubric and (self.language == language or not (self.language and language))
        return applies and self.labelled_by != "a model" and self.macro_f1 < self.bar


@dataclass(frozen=True, slots=True)
class Workload:
    """How a judge is best given its work. A judge may state its own as `workload`."""

    # The most cases in one call, and the most calls at once.
    batch: int = 16
    concurrency: int = 1
    # It computes on this machine, so it does not work while a local model does.
    local: bool = True


class Judge(Protocol):
    """Made quickly, loading nothing heavy, so that bad input is refused before any request is paid for."""

    # Changes whenever its verdicts could, such as "offline@1": a run keeps verdicts under this name.
    name: str
    # Empty until measured. A report calls the verdicts of such a judge provisional.
    known_errors: Sequence[KnownError]

    def check(self, rubric: Rubric) -> None:
        """Raise `BadInput` if this judge cannot apply the rubric."""

    async def judge(self, cases: Sequence[Case], rubric: Rubric) -> list[Verdict]:
        """One verdict a case, in order."""

    async def close(self) -> None: ...


def workload_of(judge: Judge) -> Workload:
    return getattr(judge, "workload", Workload())
