"""A participant's receipt, which holds none of their words, and its check against a publication."""

from dataclasses import dataclass

from firsthand.ledger.notes import Checkpoint, Note, to_base64
from firsthand.ledger.receipts import Included, Receipt
from firsthand.web.findings.corpus import set_aside
from firsthand.web.findings.models import Shown
from firsthand.web.publishing.bundles.reading import entry_of
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.models import Checkpoint as Signed
from firsthand.web.studies.ledger.models import Publication
from firsthand.web.studies.models import Participant


@dataclass(frozen=True)
class ReceiptCheck:
    # Their entries whose proofs lead to the bundle's signed checkpoint, and those whose proofs do not.
    included: int
    missing: int
    # Made after the bundle.
    later: int
    # These two are as they stand now.
    excluded: int
    is_cover: bool


def check(participant: Participant, publication: Publication) -> ReceiptCheck:
    signed = participant.study.checkpoints.get(size=publication.size)
    entries, head = receipt_of(participant, signed).entries, Checkpoint.parse(Note.parse(signed.note).text)
    included = sum(entry.is_in(head) for entry in entries)
    return ReceiptCheck(
        included=included,
        missing=len(entries) - included,
        later=participant.openings.count() - len(entries),
        excluded=participant.attempts.filter(public_id__in=set_aside(participant.study, "excluded")).count(),
        is_cover=Shown.objects.filter(participant=participant, is_cover=True).exists(),
    )


def receipt_of(participant: Participant, signed: Signed | None = None) -> Receipt:
    signed = signed or checkpoints.checkpoint(participant.study)
    tree = checkpoints.tree_at(signed)
    openings = participant.openings.filter(event__position__lt=signed.size).select_related("event")
    return Receipt(
        key=str(checkpoints.signer(participant.study).verifier),
        checkpoint=signed.note,
        entries=[
            Included(
                position=position,
                line=entry_of(each.opening).line.decode(),
                proof=list(map(to_base64, tree.inclusion(position))),
            )
            for each in openings.order_by("event__position")
            if each.opening and (position := each.event.position) is not None
        ],
    )
