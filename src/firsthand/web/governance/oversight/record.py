"""The record of oversight. Each line is shown under Oversight and committed to the ledger."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.governance.oversight.models import Act, Post
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import WAYS_IN
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study
from firsthand.web.studies.privacy import erasure

Kind = Act.Kind
WITHDRAWALS = (Kind.WITHDREW, Kind.WITHDREW_BY_CARD)
# `ledger.events.Oversight` says why these have a kind of their own there.
_NOTICES = (Kind.MISSED, Kind.PRESENT, Kind.RESET, Kind.CLOSED, Kind.RESTORED, *WITHDRAWALS)


def lost_reason(study: Study) -> str:
    """What the record says of a replayed decision, since the journal holds nothing that was typed."""
    with translation.override(study.language):
        return _("Carried over after a backup was restored. The reason that was given is lost.")


def note(study: Study, kind: str, overseer: User | None = None, text: str = "", **fields: Any) -> Act:
    """`fields` are any others of `Act`."""
    act = study.acts.create(kind=kind, overseer=overseer, text=text, **fields)
    by, statements = act.by, act.statements
    # An approval restricts nothing, and closing has an entry of its own.
    if kind not in (Kind.APPROVED, Kind.CLOSED):
        marks = {"overseer": journal.mark_of(overseer), "by": journal.mark_of(by)}
        journal.note(journal.Kind.ACT, act.participant or study, action=kind, statements=statements, **marks)
    if kind in (Kind.STATEMENT, Kind.OBJECTED):
        words = text if kind == Kind.STATEMENT else f"{act.get_kind_display()}. {text}"
        commit(study, "statement", {"role": "overseer", "by": str(overseer), "text": words})
        return act
    name, other = (overseer, by) if overseer else (by, None)
    facts = {"action": str(kind), "name": str(name or ""), "reason": text, "by": str(other or "")}
    erased = {"statements": statements} if statements else {}
    commit(study, "notice" if kind in _NOTICES else "oversight", facts | erased)
    return act


def withdraw_by_staff(participant: Participant, by: User) -> Participant:
    return _withdraw(participant, Kind.WITHDREW, by)


def withdraw_by_card(participant: Participant) -> Participant:
    """A withdrawal made with only a card or link, which staff can copy. Whoever last issued one is named."""
    ways_in = [f"{kind}:{participant.pseudonym}" for kind in WAYS_IN]
    last = participant.study.exports.filter(what__in=ways_in, by__isnull=False).first()
    return _withdraw(participant, Kind.WITHDREW_BY_CARD, last.by if last else None)


def _withdraw(participant: Participant, kind: str, by: User | None) -> Participant:
    """A withdrawal that may not be the participant's own doing is attributed, and the overseers are told.

    The record is the same whether or not they complained, so that a withdrawal cannot be used to find out.
    """
    with locked(participant) as fresh:
        if not fresh.is_preview:
            statements = fresh.post_words.filter(post__kind=Post.Kind.MINORITY).count()
            note(fresh.study, kind, by=by, participant=fresh, statements=statements)
        return erasure.withdraw(fresh)
