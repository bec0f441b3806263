"""Erasing a participant, in every app."""

import logging
import secrets
from contextlib import suppress
from datetime import datetime

from django.apps import apps
from django.db import transaction

from firsthand.web.core import clock, vault
from firsthand.web.core.fields import Sealed, Secret
from firsthand.web.studies import consent, journal, signals, terms
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import ConsentChoice, Contact, Content, Keys, Participant
from firsthand.web.studies.privacy.models import UnfinishedErasure
from firsthand.web.studies.scrubbing import scrub_after_commit

logger = logging.getLogger(__name__)


def withdraw(participant: Participant) -> Participant:
    """Erase them at their own request. The copy returned has the receipt. Raises Erased."""
    return erase(participant, withdrawn_at=clock.now(), receipt=f"W-{secrets.token_hex(5).upper()}")


def erase(
    participant: Participant, *, withdrawn_at: datetime | None = None, receipt: str = ""
) -> Participant:
    """If a step fails, nobody can read or use their data meanwhile, and `finish_all` tries it again."""
    with locked(participant) as fresh:
        withdrawal = withdrawn_at and withdrawn_at.isoformat()
        journal.note(journal.Kind.ERASURE, fresh, withdrawn_at=withdrawal, receipt=receipt)
        _take_steps(fresh, done=[])
        fresh.erased_at, fresh.withdrawn_at, fresh.receipt = clock.now(), withdrawn_at, receipt
        fresh.save(update_fields=["erased_at", "withdrawn_at", "receipt"])
    return Participant.objects.select_related("study").get(pk=fresh.pk)


def finish_all() -> None:
    """Retry unfinished erasures. The person's key is put back for the steps, inside one transaction."""
    for pk in UnfinishedErasure.objects.values_list("pk", flat=True):
        with transaction.atomic():
            if (left := UnfinishedErasure.objects.select_for_update().filter(pk=pk).first()) is None:
                continue
            person = Participant.objects.filter(pk=pk)
            erased_at = person.get().erased_at
            person.update(erased_at=None)
            Keys.objects.create(participant_id=pk, research=left.key, contact=None)
            left.delete()
            with locked(pk) as fresh:
                _take_steps(fresh, left.done)
            person.update(erased_at=erased_at)


def erase_contact(participant: Participant) -> None:
    with locked(participant) as fresh:
        if Contact.objects.filter(participant=fresh).delete()[0]:
            journal.note(journal.Kind.CONTACT, fresh)
        Keys.objects.filter(participant=fresh).update(contact=None)
        scrub_after_commit()


def enforce_retention() -> None:
    """Erase what a study may no longer keep."""
    remaining = Participant.objects.filter(erased_at=None, study__keep_data_until__isnull=False)
    # Those who agreed under one version share their dates.
    for one in remaining.values("study", "terms_version", "previewed").distinct():
        alike = remaining.filter(**one)
        if (first := alike.first()) is None:
            continue
        until = terms.kept_until(first)
        for participant in alike if terms.is_past(until.data) else ():
            with suppress(vault.Erased):
                erase(participant)
        for participant in alike.filter(contact__isnull=False) if terms.is_past(until.contacts) else ():
            with suppress(vault.Erased):
                erase_contact(participant)


def _take_steps(participant: Participant, done: list[str]) -> None:
    """Each step once. Their rows are deleted last, and only when no other step still needs them."""
    has_failed = False
    for step in (*signals.steps_for(signals.erasure_steps), _delete_content):
        name = f"{step.__module__}.{step.__qualname__}"
        if name in done or (has_failed and step is _delete_content):
            continue
        try:
            with transaction.atomic():
                step(participant)
        except Exception:
            logger.exception("The step %s of an erasure failed, and will be tried again.", name)
            has_failed = True
        else:
            done.append(name)
    if has_failed:
        _put_out_of_reach(participant, done)
    scrub_after_commit()


def _put_out_of_reach(participant: Participant, done: list[str]) -> None:
    """Without keys nothing of theirs can be read, and without consent nothing of theirs is counted."""
    key = Keys.objects.get(participant=participant).research
    UnfinishedErasure.objects.create(participant=participant, key=key, done=done)
    Keys.objects.filter(participant=participant).delete()
    Contact.objects.filter(participant=participant).delete()
    version = participant.study.version.number
    ConsentChoice.objects.bulk_create(
        ConsentChoice(participant=participant, purpose=purpose, allowed=False, protocol_version=version)
        for purpose, yes in consent.choices(participant).items()
        if yes
    )


def _delete_content(participant: Participant) -> None:
    for model in apps.get_models():
        rows = model._base_manager
        for field in model._meta.concrete_fields:
            if isinstance(field, Sealed) and not isinstance(field, Secret) and not issubclass(model, Content):
                rows.filter(**{field.owner.replace(".", "__"): participant}).update(**{field.name: None})
    for model in apps.get_models():
        if issubclass(model, Content | Contact | Keys):
            model._base_manager.filter(participant=participant).delete()
