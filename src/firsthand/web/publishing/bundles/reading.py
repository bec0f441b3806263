"""Reading a study's ledger back, as a bundle may show it, after adding any entries that it lacks."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Count, Q

from firsthand.bundles.account import Account
from firsthand.ledger.entries import Entry, Private, erased_line, read_line
from firsthand.ledger.events import Cover
from firsthand.web.core import vault
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.rating import settling
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.findings.release import Release
from firsthand.web.studies.consent import people
from firsthand.web.studies.ledger.checkpoints import checkpoint
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.locks import locked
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
    if _catch_up(release, taken):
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
    absent, unseal = {pk for pk, person in everyone.items() if not person.allowed.research}, {}
    for pk, person in everyone.items():
        with suppress(Erased):
            unseal[pk] = vault.unsealer(person.participant.key("research"))
    events = study.events.filter(position__lt=size).order_by("position")
    rows = events.values_list("commitment", "opening", "owned__opening", "owned__participant", "owned__also")
    for leaf, plain, sealed, owner, also in rows:
        opening = json.loads(plain) if plain else None
        if sealed and owner in unseal and (also is None or also in unseal):
            opening = unseal[owner](sealed)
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


def _catch_up(release: Release, taken: Snapshot) -> bool:
    """Add what the ledger's recount needs to give the release's figures. Returns whether any was missing.

    Each entry is written under the lock that guards its subject, from what holds then.
    """
    accounts = (taken.history, taken.covered)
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
    unshowable = _unshowable(release, taken)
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


def _unshowable(release: Release, taken: Snapshot) -> set[str]:
    """The first release committed to words with their group and every reply, which cannot be cut out."""
    words = taken.words
    whole = {
        name: words[commitment].content
        for account in (taken.history, taken.covered)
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
