from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.signals import passing_words_on
from firsthand.web.fieldwork.rating.signals import groups_declared_elsewhere
from firsthand.web.governance.oversight import complaints, held_posts, make_up, offices
from firsthand.web.studies import signals
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Membership, Participant, Study


@receiver(signals.erasure_steps)
def erasure_steps(**_: Any) -> list[signals.Step]:
    return [complaints.erase_closed]


@receiver(signals.invitation_accepted)
def give_role(study: Study, user: User, role: str, **_: Any) -> None:
    offices.accept_invitation(study, user, role)


@receiver(signals.password_reset)
def review_offices(user: User, **_: Any) -> None:
    offices.note_password_reset(user)


@receiver(signals.has_written)
def has_posted_or_complained(participant: Participant, **_: Any) -> bool:
    return participant.post_words.exists() or bool(complaints.of(participant))


@receiver(passing_words_on)
def release_post(flag: Flag, **_: Any) -> None:
    if flag.facts["source"] == Source.POST:
        held_posts.release(flag)


@receiver(groups_declared_elsewhere)
def charter_groups(participant: Participant, **_: Any) -> list[str]:
    return make_up.declared_by(participant)


pre_save.connect(offices.keep_roles_apart, sender=Membership)
post_save.connect(offices.note_appointment, sender=Membership)
