from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from firsthand.web.core import registry
from firsthand.web.ledger.models import Opening
from firsthand.web.rating import intake, raters
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant, Purpose

registry.periodic(seconds=20)(intake.take_in_all)


@registry.consent_changed
def follow_consent(participant: Participant) -> None:
    if not consent.allows(participant, Purpose.SENSITIVE_DATA):
        participant.declarations.all().delete()
    intake.follow(participant)


@registry.before_erasure
def take_back_ratings(participant: Participant) -> None:
    """What their ratings had settled goes back to other raters."""
    intake.follow(participant, leaving=True)
    transaction.on_commit(raters.forget_members)


@receiver(post_save, sender=Opening)
def follow_exclusion(instance: Opening, **_: Any) -> None:
    """An exclusion is recorded in the ledger alone, under the author's lock."""
    if instance.kind == "exclusion":
        intake.follow(instance.participant)
