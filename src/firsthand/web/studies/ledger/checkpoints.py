"""Putting a study's events in order, and signing for them."""

from functools import lru_cache

from django.db import connection, transaction

from firsthand.ledger import notes
from firsthand.ledger.merkle import Frontier, Tree
from firsthand.web.core import vault
from firsthand.web.studies.ledger.models import Checkpoint, Event, Log
from firsthand.web.studies.models import Study


def origin(study: Study) -> str:
    return f"firsthand/study/{study.public_id}"


def signer(study: Study) -> notes.Signer:
    """It derives from the master key, so there is no second secret to back up."""
    return notes.Signer(origin(study), vault.derived_key(f"ledger {study.public_id}"))


def checkpoint(study: Study) -> Checkpoint:
    """The signed checkpoint of every event committed so far.

    Whoever holds the log's lock waits for no other, and no writer of an event waits for this one. An event
    that commits late takes a later position, which keeps every cause before its effect.
    """
    Log.objects.get_or_create(study=study)
    with transaction.atomic():
        log = Log.objects.select_for_update().get(study=study)
        tree = Frontier(log.size, map(bytes.fromhex, log.peaks))
        placed = []
        for pk, leaf in study.events.filter(position=None).order_by("pk").values_list("pk", "commitment"):
            placed.append((tree.size, pk))
            tree.add(bytes.fromhex(leaf))
        if placed:
            with connection.cursor() as cursor:
                cursor.executemany(f"UPDATE {Event._meta.db_table} SET position = %s WHERE id = %s", placed)
            log.size, log.peaks = tree.size, [peak.hex() for peak in tree.peaks]
            log.save()
        note = signer(study).sign(str(notes.Checkpoint(origin(study), tree.size, tree.root)))
        return study.checkpoints.get_or_create(size=tree.size, defaults={"note": str(note)})[0]


def checkpoint_all() -> None:
    for study in Study.objects.filter(pk__in=Event.objects.filter(position=None).values("study")):
        checkpoint(study)


def cosigned_note(signed: Checkpoint) -> notes.Note:
    lines = signed.cosignatures.order_by("pk").values_list("line", flat=True)
    return notes.Note.parse(signed.note).with_signatures(*lines)


def tree_at(signed: Checkpoint) -> Tree:
    return _tree(signed.study_id, signed.size, signed.note)


@lru_cache(maxsize=2)
def _tree(study: int, size: int, _note: str) -> Tree:
    """The note is in the cache's key because it holds the root."""
    events = Event.objects.filter(study=study, position__lt=size).order_by("position")
    return Tree(map(bytes.fromhex, events.values_list("commitment", flat=True)))
