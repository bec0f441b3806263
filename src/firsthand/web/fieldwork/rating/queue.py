"""Giving each rater their next item, and taking what they make of it. All of it is inside the care gate.

A place is taken, renewed and used only under its item's lock, so no item gets more ratings than it wants.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from operator import or_
from typing import Literal

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from firsthand.web.core import vault
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.rating import likeness, raters, reading, settling
from firsthand.web.fieldwork.rating.models import Place, RatingItem

# An open page renews it. A closed one gives its place to someone else after this long.
LEASE = timedelta(minutes=5)
# Locks are held meanwhile, so a long run of near-duplicates is worked off over several requests.
_MOST_READ, _BATCH = 60, 10
# A larger group is taken to have someone left for any item.
_FEW = 8
OPEN = Q(is_offered=True, is_excluded=False, lacks_consent=False)
UNRATED = (Place.State.SKIPPED, Place.State.LOST, Place.State.DUPLICATE)


@dataclass(frozen=True)
class Offer:
    place: Place | None = None
    conversation: reading.Conversation | None = None
    # There is no place yet, but there are candidates left to look at.
    is_unfinished: bool = False


def offer(visit: Visit) -> Offer:
    """The place that they hold, or else a new one. Its replies count as seen."""
    assert visit.sitting and visit.is_rating and visit.hold is None
    if place := renew(visit):
        conversation = reading.read(place.item, visit.protocol)
        if place.counted_in == visit.sitting.pk or _count(visit, place, conversation):
            return Offer(place, conversation)
        _close(place, Place.State.LOST)
    rater, seen = visit.participant, None
    is_arbitration, read = raters.arbitrates(rater), 0
    for candidates in _tiers(visit, is_arbitration):
        passed: list[int] = []
        while batch := list(candidates.exclude(pk__in=passed).values_list("pk", flat=True)[:_BATCH]):
            for pk in batch:
                passed.append(pk)
                if (read := read + 1) > _MOST_READ:
                    return Offer(is_unfinished=True)
                # Never waited for: its holder may be waiting for an item that this rater has locked.
                item = RatingItem.objects.select_for_update(skip_locked=True).filter(pk=pk).first()
                place = rater.places.filter(item=pk).first() or Place(participant=rater, item_id=pk)
                place.is_arbitration = is_arbitration
                if item is None or not _has_room(visit, item, place):
                    continue
                place.item, conversation = item, reading.read(item, visit.protocol)
                fingerprint, seen = likeness.fingerprint(conversation.text), seen or _seen_by(visit)
                # A sample must stay random and a dispute has few to go to, so both are shown however alike.
                if item.attempt_id and not (is_arbitration or place.is_reopened) and fingerprint in seen:
                    _close(place, Place.State.DUPLICATE)
                    continue
                place.state, place.is_reopened = Place.State.HELD, False
                place.fingerprint, place.held_until = fingerprint, visit.now + LEASE
                if _count(visit, place, conversation):
                    return Offer(place, conversation)
    return Offer()


def has_work(visit: Visit) -> bool:
    held = visit.participant.places.filter(state=Place.State.HELD, held_until__gt=visit.now)
    return held.exists() or any(each.exists() for each in _tiers(visit, raters.arbitrates(visit.participant)))


def passed_by(visit: Visit) -> QuerySet[Place]:
    """Their places that ended without a rating, on items that still need one from someone like them."""
    items = _due(visit, raters.arbitrates(visit.participant))
    return visit.participant.places.filter(state__in=UNRATED, is_reopened=False, item__in=items)


def renew(visit: Visit) -> Place | None:
    """Extend their lease. A lapsed one is taken up again if nobody else has taken the place."""
    place = visit.participant.places.filter(state=Place.State.HELD).first()
    if place is None or not _lock(place):
        return None
    is_withheld = RatingItem.objects.filter(_withheld(visit), pk=place.item_id).exists()
    if is_withheld or not _has_room(visit, place.item, place):
        _close(place, Place.State.LOST)
        return None
    place.held_until = visit.now + LEASE
    place.save(update_fields=["held_until"])
    return place


def release(visit: Visit) -> None:
    visit.participant.places.filter(state=Place.State.HELD).update(held_until=visit.now)


def skip(place: Place) -> None:
    if place.state == Place.State.HELD and _lock(place):
        _close(place, Place.State.SKIPPED)


def submit(
    visit: Visit, place: Place, label: str, *, severity: int | None, reason: str
) -> Literal["saved", "repeated", "gone"]:
    """Store a rating, even if a check-in or a limit has come meanwhile, since labelling is no exposure."""
    if place.state == Place.State.RATED:
        return "repeated"
    if place.state != Place.State.HELD or not _lock(place):
        return "gone"
    if not _has_room(visit, place.item, place):
        _close(place, Place.State.LOST)
        return "gone"
    _close(place, Place.State.RATED)
    item, rater = place.item, visit.participant
    settling.record(item, rater, label, severity=severity, reason=reason, is_arbitration=place.is_arbitration)
    return "saved"


def _lock(place: Place) -> bool:
    """Lock the place's item. False if its author's erasure has just deleted it."""
    for item in settling.lock(Q(pk=place.item_id)):
        place.item = item
        return True
    return False


def _close(place: Place, state: Place.State) -> None:
    place.state, place.held_until = state, None
    place.save()


def _count(visit: Visit, place: Place, conversation: reading.Conversation) -> bool:
    assert visit.sitting
    if not 0 < len(conversation.every) <= visit.left.replies:
        return False
    visit.count_shown(len(conversation.every))
    place.counted_in = visit.sitting.pk
    place.save()
    return True


def _has_room(visit: Visit, item: RatingItem, place: Place) -> bool:
    due = RatingItem.State.DISPUTED if place.is_arbitration else RatingItem.State.WAITING
    if item.state != due or item.is_excluded or item.lacks_consent or not item.is_offered:
        return False
    if place.is_arbitration and not raters.arbitrates(visit.participant):
        return False
    others = _held(visit, place.is_arbitration).filter(item=item).exclude(participant=visit.participant)
    return others.count() < item.wanted


def _held(visit: Visit, is_arbitration: bool) -> QuerySet[Place]:
    return Place.objects.filter(
        state=Place.State.HELD, held_until__gt=visit.now, is_arbitration=is_arbitration
    )


def _seen_by(visit: Visit) -> likeness.SeenTexts:
    key = visit.participant.key("research")
    sealed = visit.participant.places.exclude(fingerprint=None).values_list("fingerprint", flat=True)
    return likeness.SeenTexts([vault.unseal(key, each) for each in sealed])


def _withheld(visit: Visit) -> Q:
    """Looked up each time, since a column on the item would show a backup's reader who was flagged."""
    return Q(attempt__public_id__in=flags.withheld(visit.participant.study).attempts)


def _free_to(rater: int) -> Q:
    earlier = Place.objects.filter(item=OuterRef("pk"), participant=rater, is_reopened=False)
    return ~Q(author=rater) & ~Q(Exists(earlier))


def _due(visit: Visit, is_arbitration: bool) -> QuerySet[RatingItem]:
    state = RatingItem.State.DISPUTED if is_arbitration else RatingItem.State.WAITING
    return RatingItem.objects.filter(OPEN, ~_withheld(visit), study=visit.participant.study, state=state)


def _tiers(visit: Visit, is_arbitration: bool) -> Iterator[QuerySet[RatingItem]]:
    """Items about their own groups, then the rest. Within each, those nearest to being settled come first."""
    rater = visit.participant
    if rater.is_preview:
        # Staff preview a study, and see no transcript without giving a reason.
        return
    held = _held(visit, is_arbitration).filter(item=OuterRef("pk")).values("item").annotate(taken=Count("pk"))
    items = (
        _due(visit, is_arbitration)
        .filter(
            _free_to(rater.pk),
            replies__lte=visit.left_to_rate.replies,
            wanted__gt=Coalesce(Subquery(held.values("taken")), 0),
        )
        .order_by("wanted", "shuffle")
    )
    own = [raters.group_digest(rater.study, group) for group in raters.declared_by(rater) or ()]
    for group in random.sample(own, len(own)):
        yield items.filter(group=group)
    rest = items.exclude(group__in=own)
    yield rest if is_arbitration else rest.exclude(_reserved(visit))


def _reserved(visit: Visit) -> Q:
    """Items that are still new, and that someone from the group they are about could yet take."""
    study, minutes = visit.participant.study, visit.protocol.rating.reserved_minutes
    members = raters.members(study) if minutes else {}
    unavailable = raters.unavailable(study) if members else set()
    reserved = Q(pk__in=[])
    for group, declared in members.items():
        if available := declared - unavailable:
            anyone = reduce(or_, map(_free_to, available)) if len(available) <= _FEW else Q()
            reserved |= Q(group=group) & anyone
    return Q(queued_at__gt=visit.now - timedelta(minutes=minutes)) & reserved
