from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.signals import passing_words_on
from firsthand.web.fieldwork.rating.signals import groups_declared_elsewhere
from firsthand.web.governance.oversight import community, complaints, make_up, offices, record
from firsthand.web.studies import signals
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Membership, Participant, Role


@receiver(signals.has_written)
def has_posted_or_complained(participant: Participant, **_: Any) -> bool:
    return participant.post_words.exists() or bool(complaints.of(participant))


@receiver(passing_words_on)
def release_post(flag: Flag, **_: Any) -> None:
    if flag.facts["source"] == Source.POST:
        community.pass_on(flag)


@receiver(groups_declared_elsewhere)
def charter_groups(participant: Participant, **_: Any) -> list[str]:
    return make_up.declared_by(participant)


@receiver(pre_save, sender=Membership)
def keep_roles_apart(instance: Membership, raw: bool = False, **_: Any) -> None:
    """Runs before any membership is saved, so that no route gets round it."""
    if not raw:
        with locked_study(instance.study) as study:
            offices.require_apart(study, instance.user, instance.role)


@receiver(post_save, sender=Membership)
def note_appointment(instance: Membership, created: bool, raw: bool = False, **_: Any) -> None:
    if created and not raw and instance.role == Role.OVERSEER:
        with transaction.atomic():
            term, _is_new = instance.study.appointments.get_or_create(user=instance.user, ended_at=None)
            admitter = term.admitted_by.user if term.admitted_by else None
            record.note(instance.study, record.Kind.APPOINTED, instance.user, by=admitter)


signals.invitation_accepted.connect(offices.accept_invitation)
signals.password_reset.connect(offices.note_password_reset)
