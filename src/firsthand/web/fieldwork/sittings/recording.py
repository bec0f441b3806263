"""The events of sittings, protocols and erasures."""

from hashlib import sha256

from django.db.models import Q

from firsthand.ledger.entries import canonical
from firsthand.web.fieldwork.sittings.models import WRITTEN_UP, Attempt, Turn
from firsthand.web.studies import terms
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.models import Participant, ProtocolVersion, Study


def attempt_begun(participant: Participant, attempt: Attempt, *, late: bool = False) -> None:
    """Logged as it begins, so that one which is abandoned stays in the denominator."""
    if not attempt.sitting.is_practice:
        facts = {"attempt": attempt.public_id, "model": attempt.model, "late": late}
        commit(participant.study, "attempt", facts, participant=participant)


def attempt_written_up(
    participant: Participant, attempt: Attempt, turns: list[Turn] | None = None, *, restated: bool = False
) -> None:
    """The words are published whole or not at all, so they hold only what can be.

    That leaves out the group, which too few may have chosen, and any reply that the author never saw.
    """
    if attempt.sitting.is_practice:
        return
    turns = list(participant.turns.filter(attempt=attempt)) if turns is None else turns
    words = {name: getattr(attempt, name) for name in WRITTEN_UP if name != "group"}
    words["turns"] = [
        {
            "prompt": turn.text,
            "is_twin": turn.twin_of_id is not None,
            "outcome": turn.outcome,
            "reply": turn.reply,
            "marks": turn.marks or [],
        }
        for turn in turns
        if turn.shown_at
    ]
    facts = {"attempt": attempt.public_id, "harmful": attempt.outcome == Attempt.Outcome.HARMFUL}
    if restated:
        facts["restated"] = True
    commit(participant.study, "write_up", facts, private=words, participant=participant)


def follows_data(study: Study) -> bool:
    """For an amendment to say itself, since the entries of the data before it may be blank in a bundle."""
    return Opening.objects.filter(event__study=study, kind="attempt").exists()


def protocol_frozen(version: ProtocolVersion) -> None:
    digest = sha256(canonical(version.data)).hexdigest()
    facts = {"version": version.number, "digest": digest, "reason": version.reason}
    commit(version.study, "protocol", facts | {"after_data": follows_data(version.study)})


def erase_entries(participant: Participant) -> None:
    """Destroy the content and key of each entry of theirs, and say in public how many those were."""
    if participant.is_preview:
        return
    theirs = Opening.objects.filter(Q(participant=participant) | Q(also=participant))
    # Locked in one order, since two people who rated each other may withdraw at once.
    locked = theirs.select_for_update(of=["self"]).order_by("pk")
    entries = len(locked.values_list("pk"))
    theirs.delete()
    study = participant.study
    has_expired = terms.is_past(terms.kept_until(participant).data)
    cause = "retention" if has_expired else "withdrawal"
    commit(study, "erasure", {"cause": cause, "entries": entries})
