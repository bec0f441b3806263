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
    """Decide an item's label. Only unanimity settles it, since a majority could outvote who saw the harm.

    An arbitration is the arbitrator's own judgement, so it still counts after an earlier rater withdraws.
    """
    if arbitrations:
        return Decision("settled", arbitrations[-1], 0)
    if len(labels) < raters:
        return Decision("waiting", None, raters - len(labels))
    if len(set(labels)) > 1:
        return Decision("disputed", None, 1)
    return Decision("settled", labels[0], 0)
