"""What each person allows. Whatever uses their data asks `allows`, and a table asks `people`."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django.db import transaction

from firsthand.web.core import clock, sql
from firsthand.web.studies import journal, signals
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import ConsentChoice, Participant, Purpose, Study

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


@dataclass(frozen=True)
class Allowed:
    # Their conversations and attempts. Without this they are only counted, and paid.
    research: bool = False
    # How they felt: answers, scores, check-ins, and the causes of incidents and endings.
    sensitive: bool = False
    contact: bool = False
    quoting: bool = False
    reuse_in_packs: bool = False
    publication: bool = False

    def may_quote(self, approved: bool) -> bool:
        """A yes to quoting in general is not enough: the author approves each attempt or answer too."""
        return self.quoting and approved


@dataclass(frozen=True)
class Person:
    participant: Participant
    allowed: Allowed


def what_is_allowed(participant: Participant, choices: Mapping[str, bool]) -> Allowed:
    """`choices` are their latest answers. A question that was not answered counts as no."""
    if participant.erased_at or participant.is_preview or not choices.get(Purpose.TAKING_PART):
        return Allowed()
    return _allowed_by(frozenset(purpose for purpose, yes in choices.items() if yes))


@cache
def _allowed_by(said_yes: frozenset[str]) -> Allowed:
    return Allowed(
        research=True,
        sensitive=Purpose.SENSITIVE_DATA in said_yes,
        contact=Purpose.FOLLOW_UP in said_yes,
        quoting=Purpose.QUOTING in said_yes,
        reuse_in_packs=Purpose.REUSE_IN_PACKS in said_yes,
        publication=Purpose.PUBLICATION in said_yes,
    )


def people(study: Study, among: Collection[int] | None = None) -> Iterator[Person]:
    """Everyone who joined, apart from previews. `among` are primary keys."""
    joined = study.participants.filter(is_preview=False)
    if among is not None:
        joined = joined.filter(pk__in=among)
    choices: dict[int, dict[str, bool]] = defaultdict(dict)
    history = ConsentChoice.objects.filter(participant__in=joined).order_by("pk")
    for participant_id, purpose, yes in history.values_list("participant", "purpose", "allowed"):
        choices[participant_id][purpose] = yes
    for participant in joined.select_related("keys").order_by("pk"):
        yield Person(participant, what_is_allowed(participant, choices[participant.pk]))
