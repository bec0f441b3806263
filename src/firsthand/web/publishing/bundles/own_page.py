"""A participant's receipt, which holds none of their words, and its check against a publication."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.ledger.notes import Checkpoint, Note, to_base64
from firsthand.ledger.receipts import Included, Receipt
from firsthand.web.findings.corpus import set_aside
from firsthand.web.findings.models import Shown
from firsthand.web.publishing.bundles.reading import entry_of
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.models import Checkpoint as Signed
from firsthand.web.studies.ledger.models import Publication
from firsthand.web.studies.models import Participant


def receipt(request: HttpRequest, participant: Participant) -> str:
    has_entries = participant.openings.exists()
    context = {"publication": participant.study.publications.first()}
    return render_to_string("ledger/receipt.html", context, request) if has_entries else ""


def check(participant: Participant, publication: Publication) -> dict[str, int]:
    signed = participant.study.checkpoints.get(size=publication.size)
    entries, head = receipt_of(participant, signed).entries, Checkpoint.parse(Note.parse(signed.note).text)
    included = sum(entry.is_in(head) for entry in entries)
    excluded = participant.attempts.filter(public_id__in=set_aside(participant.study, "excluded"))
    return {
        # Their entries whose proofs lead to the bundle's signed checkpoint, and those whose proofs do not.
        "included": included,
        "missing": len(entries) - included,
        # Made after the bundle.
        "later": participant.openings.count() - len(entries),
        # These two are as they stand now.
        "excluded": excluded.count(),
        "is_cover": Shown.objects.filter(participant=participant, is_cover=True).exists(),
    }


def receipt_of(participant: Participant, signed: Signed | None = None) -> Receipt:
    signed = signed or checkpoints.checkpoint(participant.study)
    tree = checkpoints.tree_at(signed)
    openings = participant.openings.filter(event__position__lt=signed.size).select_related("event")
    entries = []
    for each in openings.order_by("event__position"):
        if each.opening and (position := each.event.position) is not None:
            proof = list(map(to_base64, tree.inclusion(position)))
            entries.append(
                Included(position=position, line=entry_of(each.opening).line.decode(), proof=proof)
            )
    key = str(checkpoints.signer(participant.study).verifier)
    return Receipt(key=key, checkpoint=signed.note, entries=entries)
