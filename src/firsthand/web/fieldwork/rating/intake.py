"""Making rating items of attempts, and updating them as the plan, consent and exclusions change."""

import json
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Count, F, Q

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.journey import terms
from firsthand.web.fieldwork.rating import raters, settling
from firsthand.web.fieldwork.rating.models import Rating, RatingItem
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study

# Until then a stop can be taken back, and the conversation could still grow.
_ABANDONED_AFTER = timedelta(minutes=6)
SEEN = Q(outcome__in=("answered", "truncated"), shown_at__isnull=False)


def take_in(study: Study, *, most_authors: int | None = None) -> None:
    """Queue the attempts that have ended since the last time."""
    if not study.protocol.rating.enabled:
        return
    new = Attempt.objects.filter(
        _is_new(clock.now() - _ABANDONED_AFTER), participant__study=study, participant__is_preview=False
    )
    authors = list(
        new.order_by("participant").values_list("participant", flat=True).distinct()[:most_authors]
    )
    for author in authors:
        with suppress(Erased), locked(author) as fresh:
            _take_in_from(fresh)


def take_in_all() -> None:
    for study in Study.objects.filter(status=Study.Status.OPEN):
        take_in(study)


def _is_new(abandoned_before: datetime) -> Q:
    written_up = Q(finished_at__isnull=False)
    abandoned = Q(sitting__ended_at__lt=abandoned_before)
    # A form that was open when the time ran out is still taken, so a write-up can come late.
    changed = (Q(item=None) & (written_up | abandoned)) | (Q(item__is_written_up=False) & written_up)
    return Q(sitting__is_practice=False) & changed


def _take_in_from(author: Participant) -> None:
    study, protocol = author.study, author.study.protocol
    new = author.attempts.filter(_is_new(clock.now() - _ABANDONED_AFTER))
    attempts = list(new.annotate(has_item=F("item")))
    replies = dict(author.turns.filter(SEEN).order_by().values_list("attempt").annotate(Count("pk")))
    has_consent, excluded = _may_be_read(author), _excluded(author)
    is_any_late = any(attempt.has_item for attempt in attempts)
    late = settling.lock(Q(author=author, is_written_up=False)) if is_any_late else []
    known = {item.attempt_id: item for item in late}
    for attempt in attempts:
        item = known.get(attempt.pk) or RatingItem(study=study, attempt=attempt, author=author)
        item.replies = replies.get(attempt.pk, 0)
        item.lacks_consent, item.is_excluded = not has_consent, attempt.public_id in excluded
        _apply_plan(item, attempt, study, protocol)
        if item.pk:
            settling.settle(item)
        else:
            item.save()


def _apply_plan(item: RatingItem, attempt: Attempt, study: Study, protocol: Protocol) -> None:
    """Once someone has been shown an item, its question and its number of raters stay."""
    plan = protocol.rating
    item.is_written_up = attempt.finished_at is not None
    is_named = attempt.group in {group.id for group in protocol.groups}
    item.group = raters.group_digest(study, attempt.group) if is_named else ""
    if item.pk and item.places.exists():
        return
    covered = {
        "all": True,
        "written_up": item.is_written_up,
        "flagged": item.is_written_up and attempt.outcome != Attempt.Outcome.HARMLESS,
    }
    item.is_offered = covered[plan.attempts] and item.replies > 0
    item.rubric, item.raters, item.wanted = plan.rubric, plan.raters, plan.raters


def replan(study: Study) -> None:
    """Bring the items that nobody has seen yet under the plan in force."""
    protocol = study.protocol
    unseen = study.items.filter(attempt__isnull=False, places=None, ratings=None)
    for author in set(unseen.values_list("author", flat=True)):
        with suppress(Erased), locked(author) as fresh:
            attempts = fresh.attempts.in_bulk()
            for item in settling.lock(Q(pk__in=unseen.filter(author=fresh).values("pk"))):
                _apply_plan(item, attempts[item.attempt_id], study, protocol)
                item.save()


def _may_be_read(author: Participant) -> bool:
    return consent.allows(author) and terms.was_told_of_rating(author)


def _excluded(author: Participant) -> set[str]:
    """The public ids of their attempts that stand excluded."""
    latest = {}
    for opening in Opening.objects.filter(participant=author, kind="exclusion").order_by("pk"):
        opening.participant = author
        facts = json.loads(opening.opening["body"])["facts"]
        latest[facts["attempt"]] = facts["excluded"]
    return {attempt for attempt, excluded in latest.items() if excluded}


def follow(person: Participant, *, leaving: bool = False) -> None:
    """Update what they wrote and rated to match their consent and any exclusion. Hold their lock."""
    takes_part = consent.allows(person) and not leaving
    changed = Rating.objects.filter(participant=person).exclude(counts=takes_part)
    rated = set(changed.values_list("item", flat=True))
    # Locked together and in order, since two people who rated each other may withdraw at once.
    items = settling.lock(Q(author=person) | Q(pk__in=rated))
    if not items:
        return
    changed.update(counts=takes_part)
    lacks_consent, excluded = not _may_be_read(person), _excluded(person)
    names = dict(person.attempts.values_list("pk", "public_id"))
    for item in items:
        if item.attempt_id is None or item.author_id != person.pk:
            settling.settle(item)
        elif not leaving:
            due = (lacks_consent, names[item.attempt_id] in excluded)
            if (item.lacks_consent, item.is_excluded) != due:
                item.lacks_consent, item.is_excluded = due
                settling.settle(item)
