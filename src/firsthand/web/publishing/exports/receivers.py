from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.signals import passing_words_on
from firsthand.web.publishing.exports import packages
from firsthand.web.studies.models import Participant, Purpose


def delete_stored_exports(participant: Participant) -> None:
    if not participant.is_preview:
        packages.discard_all(participant.study)


def follow_consent(participant: Participant) -> None:
    history = list(participant.consent_choices.values_list("purpose", "allowed"))
    latest = dict(history)
    # A newcomer's first answers change nothing that a stored export holds.
    if len(history) > len(latest):
        delete_stored_exports(participant)
        if not latest.get(Purpose.SENSITIVE_DATA):
            participant.quote_approvals.all().delete()


@receiver(passing_words_on)
def discard_exports_without_them(flag: Flag, **_: Any) -> None:
    packages.discard_all(flag.study)
