"""Reading a study's ledger back, with what consent allows of each entry's words."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from firsthand.bundles.account import Account
from firsthand.ledger.entries import Entry, Private, erased_line, read_line
from firsthand.web.core import vault
from firsthand.web.exports.consent import Person, people
from firsthand.web.ledger import recording
from firsthand.web.ledger.checkpoints import checkpoint
from firsthand.web.ledger.log import commit
from firsthand.web.ledger.models import Opening
from firsthand.web.sittings.models import Attempt
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Study


@dataclass
class Snapshot:
    # By the participant's primary key.
    people: dict[int, Person]
    lines: list[bytes] = field(default_factory=list)
    history: Account = field(default_factory=Account)
    # By their commitment. Those of someone who does not allow publication are left out.
    words: dict[str, Private] = field(default_factory=dict)


def entry_of(opening: dict[str, Any]) -> Entry:
    return Entry(bytes.fromhex(opening["key"]), opening["body"].encode())


def snapshot(study: Study) -> Snapshot:
    """The whole ledger, with every attempt in it and every blank accounted for."""
    taken = _read(study)
    if _catch_up(study, taken.history):
        taken = _read(study)
    while blank := set(taken.history.unexplained):
        # Someone may have withdrawn while we read, in which case the next reading has their erasure.
        taken = _read(study)
        if remainder := sorted(leaf.hex() for leaf in blank & taken.history.unexplained.keys()):
            with transaction.atomic():
                Opening.objects.filter(event__study=study, event__commitment__in=remainder).delete()
                commit(study, "erasure", {"cause": "remainder", "commitments": remainder})
            taken = _read(study)
    return taken


def _read(study: Study) -> Snapshot:
    size = checkpoint(study).size
    taken = Snapshot({person.participant.pk: person for person in people(study)})
    keys = {pk: _key(person) for pk, person in taken.people.items()}
    events = study.events.filter(position__lt=size).order_by("position")
    rows = events.values_list("commitment", "opening", "owned__opening", "owned__participant", "owned__also")
    for leaf, plain, sealed, owner, also in rows:
        opening = json.loads(plain) if plain else None
        if sealed and (key := keys.get(owner)) and (also is None or keys.get(also)):
            opening = vault.unseal(key, sealed)
        line = entry_of(opening).line if opening else erased_line(bytes.fromhex(leaf))
        taken.lines.append(line)
        taken.history.add(*read_line(line))
        if opening and "private" in opening and (owner is None or taken.people[owner].allowed.publication):
            words = Private(**opening["private"])
            taken.words[words.commitment] = words
    return taken


def _key(person: Person) -> bytes | None:
    try:
        return person.participant.key("research")
    except vault.Erased:
        return None


def _catch_up(study: Study, history: Account) -> bool:
    """Commit the attempts that are older than the ledger, marked as late. Returns whether any were."""
    attempts = Attempt.objects.filter(
        participant__study=study, participant__is_preview=False, sitting__is_practice=False
    )
    owners = {
        owner
        for name, owner in attempts.values_list("public_id", "participant")
        if name not in history.attempts
    }
    for owner in owners:
        try:
            with locked(owner) as participant:
                # Asked again under their lock: an attempt may have begun since the reading.
                openings = participant.openings.filter(kind="attempt")
                logged = {json.loads(each.opening["body"])["facts"]["attempt"] for each in openings}
                for attempt in participant.attempts.exclude(public_id__in=logged):
                    recording.attempt_begun(participant, attempt, late=True)
                    if attempt.finished_at:
                        recording.attempt_written_up(participant, attempt)
        except vault.Erased:
            continue
    return bool(owners)
