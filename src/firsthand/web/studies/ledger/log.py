"""Committing an event to a study's ledger."""

import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from firsthand.ledger.entries import Entry, Private
from firsthand.web.core import clock
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.models import Event, Export, Opening
from firsthand.web.studies.models import Participant, Study


def commit(
    study: Study,
    kind: str,
    facts: Mapping[str, Any],
    *,
    private: Any = None,
    participant: Participant | None = None,
    also: Participant | None = None,
) -> Event | None:
    """Call this inside the transaction that makes the change. It takes no lock.

    `facts` are published with every bundle; `firsthand.ledger.events` says which each kind needs.
    `private` is any JSON, which is committed to but published only where consent and embargo allow.
    Erasing `participant` or `also` destroys both. A preview's events are not committed.
    """
    if participant is None:
        participant, also = also, None
    if any(person and person.is_preview for person in (participant, also)):
        return None
    words = None if private is None else Private.new(private)
    entry = Entry.new(kind, facts, clock.now().date(), words)
    opening: dict[str, Any] = {"key": entry.key.hex(), "body": entry.body.decode()}
    if words:
        opening["private"] = {"key": words.key, "content": words.content}
    event = Event(study_id=study.pk, commitment=entry.commitment.hex())
    if participant is None:
        event.kind, event.opening = kind, json.dumps(opening)
        event.save()
        return event
    owned = Opening(participant=participant, also=also, kind=kind, opening=opening)
    with transaction.atomic(savepoint=False):
        event.save()
        owned.event = event
        owned.save(force_insert=True)
    return event


def note_export(study: Study, what: str, *, by: User | None = None, rows: int = 0) -> Export:
    """Log that data left the server, or that staff were given a way into someone's pages."""
    with transaction.atomic():
        # Without the pseudonym, since the ledger is published.
        commit(study, "export", {"what": what.partition(":")[0]})
        return study.exports.create(by=by, what=what, rows=rows)
