"""What a set of ratings amounts to, as a plain function of plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Decision:
    state: Literal["waiting", "disputed", "settled"]
    # None until it is settled.
    label: str | None
    # How many more people it needs.
    wanted: int


def decide(labels: Sequence[str], arbitrations: Sequence[str], raters: int) -> Decision:
    """Only unanimity settles without an arbitrator: a majority could outvote the one who saw the harm.

    An arbitration is its giver's own judgement, so it stands even after an earlier rater withdraws.
    """
    if arbitrations:
        return Decision("settled", arbitrations[-1], 0)
    if len(labels) < raters:
        return Decision("waiting", None, raters - len(labels))
    if len(set(labels)) > 1:
        return Decision("disputed", None, 1)
    return Decision("settled", labels[0], 0)
