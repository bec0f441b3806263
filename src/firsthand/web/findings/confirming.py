"""A finding comes and goes with its attempt's confirmation."""

from contextlib import suppress

from firsthand.web.core import vault
from firsthand.web.findings.models import Finding
from firsthand.web.ledger.log import commit
from firsthand.web.sittings.models import Attempt


def follow(attempt: Attempt, confirmed: bool) -> None:
    """Called in the transaction that changed the ratings."""
    author = attempt.participant
    if author.is_preview or attempt.sitting.is_practice:
        return
    # An author who has just withdrawn leaves no finding and no entry.
    with suppress(vault.Erased):
        author.key("research")
        if confirmed:
            # It goes by its attempt's id, so that links to it hold if it is lost and confirmed again.
            defaults = {"participant": author, "public_id": attempt.public_id}
            if not Finding.objects.get_or_create(attempt=attempt, defaults=defaults)[1]:
                return
        else:
            Finding.objects.filter(attempt=attempt).delete()
        facts = {"attempt": attempt.public_id, "confirmed": confirmed}
        commit(author.study, "finding", facts, participant=author)
