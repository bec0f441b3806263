"""The record of oversight. Each line is shown under Oversight and committed to the ledger."""

from datetime import datetime

from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.governance.oversight.models import Act
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Participant, Study

Kind = Act.Kind
WITHDRAWALS = (Kind.WITHDREW, Kind.WITHDREW_BY_CARD)
# `ledger.events.Oversight` says why these have a kind of their own there.
_NOTICES = (Kind.MISSED, Kind.PRESENT, Kind.RESET, Kind.CLOSED, Kind.RESTORED, *WITHDRAWALS)


def lost_reason(study: Study) -> str:
    """What the record says of a replayed decision, since the journal holds nothing that was typed."""
    with translation.override(study.language):
        return _("Carried over after a backup was restored. The reason that was given is lost.")


def note(
    study: Study,
    kind: str,
    overseer: User | None = None,
    text: str = "",
    *,
    by: User | None = None,
    participant: Participant | None = None,
    statements: int = 0,
    at: datetime | None = None,
) -> Act:
    act = study.acts.create(
        kind=kind,
        overseer=overseer,
        by=by,
        text=text,
        participant=participant,
        statements=statements,
        at=at or clock.now(),
    )
    # An approval restricts nothing, and closing has an entry of its own.
    if kind not in (Kind.APPROVED, Kind.CLOSED):
        marks = {"overseer": journal.mark_of(overseer), "by": journal.mark_of(by)}
        journal.note(journal.Kind.ACT, participant or study, action=kind, statements=statements, **marks)
    if kind in (Kind.STATEMENT, Kind.OBJECTED):
        words = text if kind == Kind.STATEMENT else f"{act.get_kind_display()}. {text}"
        commit(study, "statement", {"role": "overseer", "by": str(overseer), "text": words})
        return act
    name, other = (overseer, by) if overseer else (by, None)
    facts: dict[str, object] = {
        "action": str(kind),
        "name": str(name or ""),
        "reason": text,
        "by": str(other or ""),
    }
    if statements:
        facts["statements"] = statements
    commit(study, "notice" if kind in _NOTICES else "oversight", facts)
    return act
