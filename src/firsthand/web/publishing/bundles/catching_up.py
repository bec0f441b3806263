"""Adding what a ledger lacks before it is published, so that its recount gives the release's figures.

Each entry is written under the lock that guards its subject, from what holds then.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db.models import Count, Q

from firsthand.bundles.account import Account
from firsthand.ledger.entries import Private
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.rating import settling
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.findings.release import Release
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked


def catch_up(release: Release, accounts: Sequence[Account], words: Mapping[str, Private]) -> bool:
    """`accounts` together cover the whole ledger. Returns whether any entry was missing."""
    logged = {name: model for account in accounts for name, model in account.attempts.items()}
    every = release.corpus.rows(Attempt.objects.filter(sitting__is_practice=False), "public_id")
    late_authors = {author for author, name in every if name not in logged}
    for author in late_authors:
        _log_late(author)

    settled = {name for account in accounts for name in account.settled}
    confirmed = {name for account in accounts for name in account.findings}
    redecided = {
        name
        for name, each in release.attempts.items()
        if (each.is_settled, each.is_confirmed) != (name in settled, name in confirmed)
    }
    # The first release logged a model's id, behind which an amendment could put another model.
    renamed = {name for name, each in release.attempts.items() if logged.get(name, each.model) != each.model}
    unshowable = _unshowable(release, accounts, words)
    # In the order of their random ids, which says nothing of who made them.
    for name in sorted(redecided | renamed | unshowable):
        with suppress(Erased), locked(release.attempts[name].author) as owner:
            attempt = owner.attempts.get(public_id=name)
            if name in renamed:
                recording.attempt_begun(owner, attempt)
            if name in unshowable:
                recording.attempt_written_up(owner, attempt, restated=True)
            if name in redecided:
                commit(release.study, "finding", _decision(attempt), participant=owner)
    return bool(late_authors or redecided or renamed or unshowable)


def _log_late(author: int) -> None:
    """Their attempts that are older than the ledger."""
    with suppress(Erased), locked(author) as participant:
        openings = participant.openings.filter(kind="attempt")
        logged = {json.loads(each.opening["body"])["facts"]["attempt"] for each in openings}
        for attempt in participant.attempts.exclude(public_id__in=logged):
            recording.attempt_begun(participant, attempt, late=True)
            if attempt.finished_at:
                recording.attempt_written_up(participant, attempt)


def _decision(attempt: Attempt) -> dict[str, object]:
    """A rater who leaves unsettles what they had rated, and only a lost finding is logged at the time."""
    items = [each for each in settling.lock(Q(attempt=attempt)) if each.is_offered and not each.lacks_consent]
    return {
        "attempt": attempt.public_id,
        "settled": any(each.state == RatingItem.State.SETTLED for each in items),
        "confirmed": any(each.is_confirmed for each in items),
    }


def _unshowable(release: Release, accounts: Sequence[Account], words: Mapping[str, Private]) -> set[str]:
    """The first release committed to words with their group and every reply, which cannot be cut out."""
    whole = {
        name: words[commitment].content
        for account in accounts
        for name, commitment in account.write_ups.items()
        if name in release.public_words and commitment in words and "group" in words[commitment].content
    }
    shown = Turn.objects.filter(participant__study=release.study).exclude(shown_at=None).order_by()
    seen = dict(shown.values_list("attempt__public_id").annotate(Count("pk"))) if whole else {}
    return {
        name
        for name, content in whole.items()
        if content["group"] in release.hidden_groups or len(content["turns"]) != seen.get(name, 0)
    }
