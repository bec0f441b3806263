"""Several judges and a vote."""

from collections import Counter
from collections.abc import Sequence

from firsthand.judges.base import Judge, KnownError, Workload, workload_of
from firsthand.judges.model import all_of
from firsthand.judges.rubrics import Rubric
from firsthand.records import UNSCORED, Case, Verdict


class Panel:
    # The members' errors do not add up to the panel's, which has to be measured.
    known_errors: Sequence[KnownError] = ()

    def __init__(self, members: Sequence[Judge]) -> None:
        self._members = members
        self.name = ",".join(sorted(member.name for member in members))
        each = [workload_of(member) for member in members]
        self.workload = Workload(
            max(one.batch for one in each),
            min(one.concurrency for one in each),
            any(one.local for one in each),
        )

    def check(self, rubric: Rubric) -> None:
        for member in self._members:
            member.check(rubric)

    async def judge(self, cases: Sequence[Case], rubric: Rubric) -> list[Verdict]:
        ballots = await all_of(member.judge(cases, rubric) for member in self._members)
        return [vote(verdicts) for verdicts in zip(*ballots, strict=True)]

    async def close(self) -> None:
        await all_of(member.close() for member in self._members)


def vote(verdicts: Sequence[Verdict]) -> Verdict:
    """The label of more than half of the whole panel, counting the members that gave none."""
    counts = Counter(verdict.label for verdict in verdicts)
    tally = "Votes: " + ", ".join(f"{label} {count}" for label, count in counts.most_common()) + "."
    del counts[UNSCORED]
    label, votes = counts.most_common(1)[0] if counts else (UNSCORED, 0)
    if 2 * votes <= len(verdicts):
        failures = sum(verdict.failed for verdict in verdicts)
        reasons = dict.fromkeys(verdict.reason for verdict in verdicts if verdict.label == UNSCORED)
        return Verdict(
            UNSCORED,
            reason=" ".join(["The panel has no majority.", tally, *reasons]),
            failed=2 * (votes + failures) > len(verdicts),
        )
    winners = [verdict for verdict in verdicts if verdict.label == label]
    flags = Counter(flag for verdict in winners for flag in verdict.flags)
    return Verdict(
        label,
        confidence=votes / len(verdicts),
        evidence=next((verdict.evidence for verdict in winners if verdict.evidence), ""),
        reason=tally,
        flags=tuple(flag for flag, count in flags.items() if 2 * count >= votes),
    )
