"""Reading a study's ledger back, as a bundle may show it."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Q

from firsthand.bundles.account import Account
from firsthand.ledger.entries import Entry, Private, erased_line, read_line
from firsthand.ledger.events import Cover
from firsthand.web.core import vault
from firsthand.web.findings.release import Release
from firsthand.web.publishing.bundles.catching_up import catch_up
from firsthand.web.studies.allowed import Person, people
from firsthand.web.studies.ledger.checkpoints import checkpoint
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.models import Study


@dataclass
class Snapshot:
    lines: list[bytes] = field(default_factory=list)
    # What those lines add up to.
    history: Account = field(default_factory=Account)
    # The same of the attempts that are left blank as cover.
    covered: Account = field(default_factory=Account)
    # Entries left blank, as cover or since someone no longer takes part, and the statements among them.
    left_blank: int = 0
    lapsed_statements: int = 0
    # By their commitment. The release says which may be shown.
    words: dict[str, Private] = field(default_factory=dict)

    @property
    def cover(self) -> Cover:
        return self.covered.as_cover(self.left_blank)


def entry_of(opening: dict[str, Any]) -> Entry:
    return Entry(bytes.fromhex(opening["key"]), opening["body"].encode())


def snapshot(release: Release) -> Snapshot:
    """The whole ledger, adding up to the release's figures, and with every blank accounted for."""
    study, taken = release.study, _read(release)
    if catch_up(release, (taken.history, taken.covered), taken.words):
        taken = _read(release)
    blank_before = None
    while True:
        history = taken.history
        if taken.cover != history.cover:
            commit(study, "cover", taken.cover.model_dump())
        elif not history.unexplained:
            return taken
        elif history.blanks == blank_before:
            _erase_remainder(study, history.unexplained)
        else:
            # Someone may have withdrawn while we read, in which case the next reading has their erasure.
            blank_before = history.blanks
        taken = _read(release)


@transaction.atomic
def _erase_remainder(study: Study, entries: int) -> None:
    of_erased = Q(participant__erased_at__isnull=False) | Q(also__erased_at__isnull=False)
    Opening.objects.filter(of_erased, event__study=study).delete()
    commit(study, "erasure", {"cause": "remainder", "entries": entries})


def _read(release: Release) -> Snapshot:
    study, taken = release.study, Snapshot()
    size = checkpoint(study).size
    # Read after the checkpoint, so that everyone with an entry is among them.
    everyone = {person.participant.pk: person for person in people(study)}
    keys = {pk: _key(person) for pk, person in everyone.items()}
    absent = {pk for pk, person in everyone.items() if not person.allowed.research}
    events = study.events.filter(position__lt=size).order_by("position")
    rows = events.values_list("commitment", "opening", "owned__opening", "owned__participant", "owned__also")
    for leaf, plain, sealed, owner, also in rows:
        opening = json.loads(plain) if plain else None
        if sealed and (key := keys.get(owner)) and (also is None or keys.get(also)):
            opening = vault.unseal(key, sealed)
            if owner in absent or also in absent:
                taken.lapsed_statements += json.loads(opening["body"])["kind"] == "statement"
                taken.left_blank, opening = taken.left_blank + 1, None
            elif (also or owner) in release.cover and _is_cover(release, opening):
                taken.covered.add(*read_line(entry_of(opening).line))
                taken.left_blank, opening = taken.left_blank + 1, None
        line = entry_of(opening).line if opening else erased_line(bytes.fromhex(leaf))
        taken.lines.append(line)
        taken.history.add(*read_line(line))
        if opening and "private" in opening:
            words = Private(**opening["private"])
            taken.words[words.commitment] = words
    return taken


def _is_cover(release: Release, opening: dict[str, Any]) -> bool:
    """Only attempts are blanked as cover, never dissent. One that is set aside stays, with its reason."""
    attempt = json.loads(opening["body"])["facts"].get("attempt")
    return bool(attempt) and attempt not in release.set_aside


def _key(person: Person) -> bytes | None:
    try:
        return person.participant.key("research")
    except vault.Erased:
        return None
