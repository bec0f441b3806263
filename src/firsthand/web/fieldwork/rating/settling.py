"""What ratings amount to: recording one, and keeping each item's state true to those that count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q

from firsthand.judges.rubrics import load_rubric
from firsthand.web.fieldwork.rating.models import Rating, RatingItem
from firsthand.web.fieldwork.rating.signals import attempt_settled
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Participant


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


def lock(which: Q) -> list[RatingItem]:
    """Lock items, always in one order. Take any participant's lock first."""
    return list(RatingItem.objects.filter(which).select_for_update(of=["self"]).order_by("pk"))


def record(
    item: RatingItem,
    rater: Participant,
    label: str,
    *,
    severity: int | None = None,
    reason: str = "",
    is_arbitration: bool = False,
) -> Rating:
    """Store a rating. The caller holds the rater's and the item's locks, and has checked their place."""
    rating = Rating.objects.create(
        participant=rater,
        item=item,
        label=label,
        severity=severity if label == load_rubric(item.rubric).concern else None,
        reason=reason,
        is_arbitration=is_arbitration,
    )
    facts = {
        "attempt": item.attempt.public_id if item.attempt else None,
        "label": label,
        "rubric": item.rubric,
        "arbitration": is_arbitration,
    }
    if item.sample:
        facts |= {"run": item.sample.run.public_id, "trial": item.trial}
    commit(rater.study, "rating", facts, participant=rater, also=item.author)
    settle(item)
    return rating


def settle(item: RatingItem) -> None:
    """Recompute and save an item's state. The caller holds its lock."""
    ratings = list(item.ratings.filter(counts=True).select_related("participant__keys"))
    decision = decide(
        [each.label for each in ratings if not each.is_arbitration],
        [each.label for each in ratings if each.is_arbitration],
        item.raters,
    )
    was_confirmed, was_settled = item.is_confirmed, item.state == RatingItem.State.SETTLED
    item.state, item.wanted = decision.state, decision.wanted
    item.is_confirmed = decision.label == load_rubric(item.rubric).concern and not (
        item.is_excluded or item.lacks_consent
    )
    item.save()
    has_settled = decision.state == "settled" and not was_settled
    if (has_settled or item.is_confirmed != was_confirmed) and item.attempt:
        attempt_settled.send(RatingItem, attempt=item.attempt, confirmed=item.is_confirmed)
