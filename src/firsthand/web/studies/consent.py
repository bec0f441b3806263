"""What each person allows. Everything that uses a participant's data asks `allows`."""

import logging
from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from firsthand.web.core import clock, sql
from firsthand.web.studies import journal, signals
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import ConsentChoice, Participant, Purpose

logger = logging.getLogger(__name__)
# Changes whenever this process records a choice, so that a holder of earlier answers knows to ask again.
revision = object()


def choices(participant: Participant) -> dict[str, bool]:
    """The latest answer to each question that they have answered."""
    answers = "SELECT purpose, allowed FROM studies_consentchoice WHERE participant_id = %s ORDER BY id"
    return dict(sql.rows(answers, [participant.pk]))


def allows(participant: Participant, *purposes: str) -> bool:
    """Whether they take part and said yes to all of `purposes`. No answer, or an erasure, counts as no."""
    latest = choices(participant)
    return all(latest.get(Purpose(purpose), False) for purpose in (Purpose.TAKING_PART, *purposes))


def ever_consented(participant: Participant) -> bool:
    return ConsentChoice.objects.filter(
        participant=participant, purpose=Purpose.TAKING_PART, allowed=True
    ).exists()


def record(participant: Participant, answers: Mapping[str, bool], *, at: datetime | None = None) -> None:
    """Add the answers that differ from the latest ones to the history."""
    global revision
    with locked(participant) as fresh:
        latest = choices(fresh)
        changed = {Purpose(purpose): yes for purpose, yes in answers.items() if latest.get(purpose) != yes}
        if not changed:
            return
        version, at = fresh.study.version.number, at or clock.now()
        # First answers restrict nothing, so they need no entry in the journal.
        entry = (
            journal.note(journal.Kind.CONSENT, fresh, at, answers=changed, version=version) if latest else ""
        )
        ConsentChoice.objects.bulk_create(
            ConsentChoice(participant=fresh, purpose=purpose, allowed=yes, protocol_version=version, at=at)
            for purpose, yes in changed.items()
        )
        if changed.get(Purpose.TAKING_PART) and fresh.terms_version is None and not fresh.is_preview:
            participant.terms_version = fresh.terms_version = version
            fresh.save(update_fields=["terms_version"])
        revision = object()
        follow(fresh, entry)


def follow(participant: Participant, entry: str) -> None:
    """Let every app act on their choices. If one fails, the choice stands, and its `entry` is tried again."""
    for step in signals.steps_for(signals.consent_steps):
        if not entry:
            step(participant)
            continue
        try:
            with transaction.atomic():
                step(participant)
        except Exception:
            logger.exception("A step that follows a change of consent failed, and will be tried again.")
            journal.try_again(entry)
