"""Erasing what a study may no longer keep."""

from contextlib import suppress

from firsthand.web.core import vault
from firsthand.web.studies import terms
from firsthand.web.studies.models import Participant
from firsthand.web.studies.privacy import erasure


def enforce() -> None:
    remaining = Participant.objects.filter(erased_at=None, study__keep_data_until__isnull=False)
    # Those who agreed under one version share their dates.
    for one in remaining.values("study", "terms_version", "previewed").distinct():
        alike = remaining.filter(**one)
        if (first := alike.first()) is None:
            continue
        until = terms.kept_until(first)
        for participant in alike if terms.is_past(until.data) else ():
            with suppress(vault.Erased):
                erasure.erase(participant)
        for participant in alike.filter(contact__isnull=False) if terms.is_past(until.contacts) else ():
            with suppress(vault.Erased):
                erasure.erase_contact(participant)
