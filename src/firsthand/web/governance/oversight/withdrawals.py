"""Withdrawals that may not be the participant's own doing. Each is attributed, and the overseers are told.

The record is the same whether or not the person complained, so that a withdrawal cannot be used to find out.
"""

from firsthand.web.governance.oversight import record
from firsthand.web.governance.oversight.models import Act, Post
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.models import WAYS_IN
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant
from firsthand.web.studies.privacy import erasure


def by_staff(participant: Participant, by: User) -> Participant:
    return _withdraw(participant, Act.Kind.WITHDREW, by)


def by_card(participant: Participant) -> Participant:
    """A withdrawal made with only a card or link, which staff can copy. Whoever last issued one is named."""
    ways_in = [f"{kind}:{participant.pseudonym}" for kind in WAYS_IN]
    last = participant.study.exports.filter(what__in=ways_in, by__isnull=False).first()
    return _withdraw(participant, Act.Kind.WITHDREW_BY_CARD, last.by if last else None)


def _withdraw(participant: Participant, kind: str, by: User | None) -> Participant:
    with locked(participant) as fresh:
        if not fresh.is_preview:
            statements = fresh.post_words.filter(post__kind=Post.Kind.MINORITY).count()
            record.note(fresh.study, kind, by=by, participant=fresh, statements=statements)
        return erasure.withdraw(fresh)
