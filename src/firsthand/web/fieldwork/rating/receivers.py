from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from firsthand.web.fieldwork.journey.signals import consented_again
from firsthand.web.fieldwork.rating import intake, raters, samples
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.fieldwork.sittings.signals import attempt_corrected
from firsthand.web.runs.models import Run
from firsthand.web.runs.signals import erasing_trials, folder_made
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.models import Participant, Purpose


def follow_consent(participant: Participant) -> None:
    if not consent.allows(participant, Purpose.SENSITIVE_DATA):
        participant.declarations.all().delete()
    intake.follow(participant)


def take_back_ratings(participant: Participant) -> None:
    """Remove their ratings, and offer what those had settled to other raters."""
    intake.follow(participant, leaving=True)
    transaction.on_commit(raters.forget_members)


@receiver(post_save, sender=Opening)
def follow_exclusion(instance: Opening, **signal: Any) -> None:
    """An exclusion is recorded in the ledger alone, under the author's lock."""
    if instance.kind == "exclusion":
        intake.follow(instance.participant)


@receiver(attempt_corrected)
def take_in_again(attempt: Attempt, **_: Any) -> None:
    """Its group and outcome decide who is offered it, so the next intake treats it as a late write-up."""
    RatingItem.objects.filter(attempt=attempt).update(is_written_up=False)


@receiver(consented_again)
def follow_new_consent(participant: Participant, **_: Any) -> None:
    intake.follow(participant)


@receiver(folder_made)
def add_ratings(run: Run, folder: Path, **_: Any) -> None:
    samples.put_in(run, folder)


@receiver(erasing_trials)
def forget_samples(run: Run, trials: set[str], **_: Any) -> None:
    samples.forget(run, trials)
