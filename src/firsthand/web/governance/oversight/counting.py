"""From a vote's totals to what may be shown of them."""

from dataclasses import dataclass

from firsthand.stats.suppression import MINIMUM

AGREE, DISAGREE, PASS = range(3)


@dataclass(frozen=True)
class Totals:
    """Of one side: the affected group, or everyone else. `marks` has a number for each option."""

    ballots: int
    marks: list[int]


@dataclass(frozen=True)
class Outcome:
    # no_quorum, carried, not_carried or ranked.
    verdict: str
    # The approved options from first to last. Those that tie share a list.
    ranking: list[list[int]]
    # None stands for a number that is withheld.
    overall: list[int | None]
    affected: list[int | None]
    affected_ballots: int | None


def count(rule: str, quorum: int, affected: Totals, others: Totals) -> Outcome:
    ballots = affected.ballots + others.ballots
    marks = [ours + theirs for ours, theirs in zip(affected.marks, others.marks, strict=True)]
    withheld: list[int | None] = [None] * len(marks)
    if ballots < quorum:
        return Outcome("no_quorum", [], withheld, withheld, None)
    ranking: list[list[int]] = []
    if rule == "approval":
        verdict = "ranked"
        for level in sorted(set(marks) - {0}, reverse=True):
            ranking.append([option for option, number in enumerate(marks) if number == level])
    else:
        agree, disagree = marks[AGREE], marks[DISAGREE]
        carried = agree > disagree and (rule == "majority" or agree >= 2 * disagree)
        verdict = "carried" if carried else "not_carried"
    overall = withheld if ballots < MINIMUM else list[int | None](marks)
    shown = _safe_to_show(affected, others, one_mark_each=rule != "approval")
    return Outcome(verdict, ranking, overall, shown, None if shown == withheld else affected.ballots)


def _safe_to_show(affected: Totals, others: Totals, *, one_mark_each: bool) -> list[int | None]:
    """Subtraction gives the others' totals, so both sides must be large, and neither unanimous."""
    options = range(len(affected.marks))
    sides = [affected, others] if others.ballots else [affected]
    too_few = any(side.ballots < MINIMUM for side in sides)
    if too_few or (one_mark_each and any(side.ballots in side.marks for side in sides)):
        return [None for _ in options]
    return [
        affected.marks[option]
        if one_mark_each or all(0 < side.marks[option] < side.ballots for side in sides)
        else None
        for option in options
    ]
