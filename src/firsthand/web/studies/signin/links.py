"""Links that let someone in. Each function returns a full URL, which cannot be shown again."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse

from firsthand.web.core import clock, vault
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, Study
from firsthand.web.studies.signin.models import Link

RETURN_DAYS = 30
SignerFor = Callable[[Participant], signing.Signer]


def absolute(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


def first_organiser_link(*, keep_earlier: bool = False) -> str:
    """Servers that share a database each print one. Using any of them ends them all."""
    if not keep_earlier:
        Link.objects.filter(kind=Link.Kind.FIRST_ORGANISER).delete()
    return _make(Link.Kind.FIRST_ORGANISER, days=7)


def invitation_link(study: Study, role: str, *, by: User | None = None, note: str = "") -> str:
    return _make(Link.Kind.INVITATION, days=7, study=study, role=role, made_by=by, note=note)


def password_link(user: User) -> str:
    Link.objects.filter(kind=Link.Kind.PASSWORD, user=user).delete()
    return _make(Link.Kind.PASSWORD, days=1, user=user)


def demo_link(user: User, study: Study) -> str:
    """Signs in as `user` without a password, any number of times. For made-up staff alone."""
    if not (study.is_demo or study.is_simulated) or user.has_usable_password():
        raise ValueError("Only the made-up staff of a demo or a rehearsal can sign in without a password.")
    Link.objects.filter(kind=Link.Kind.DEMO, user=user, study=study).delete()
    return _make(Link.Kind.DEMO, days=30, user=user, study=study)


def usable() -> QuerySet[Link]:
    return Link.objects.filter(used_at=None, expires_at__gt=clock.now())


def digest_in(link: str) -> str:
    """Of the token that a link ends with."""
    return vault.digest(link.split("/")[-2])


def find(token: str) -> Link | None:
    return usable().select_related("study", "user").filter(digest=vault.digest(token)).first()


def return_link(participant: Participant) -> str:
    """Signs the participant in for follow-up. It opens as much as their card, and nothing private."""
    return _signed("accounts:come_back", participant, _return_signer, days=RETURN_DAYS)


def returning(token: str) -> Participant | None:
    return _bearer(token, _return_signer)


def _return_signer(participant: Participant) -> signing.Signer:
    series = participant.link_series
    return signing.Signer(salt=f"return {series}" if series else "return", sep=".")


def words_link(participant: Participant) -> str:
    """Chooses their first words anew, which opens everything. Only whoever runs the server may make one."""
    return _signed("accounts:reset_words", participant, _words_signer, days=1)


def resetting(token: str) -> Participant | None:
    return _bearer(token, _words_signer)


def _words_signer(participant: Participant) -> signing.Signer:
    """Choosing the words begins a new series, so the link works once."""
    return signing.Signer(salt=f"words {participant.sign_in_series}", sep=".")


def _signed(view: str, participant: Participant, signer_for: SignerFor, *, days: int) -> str:
    expires = int((clock.now() + timedelta(days=days)).timestamp())
    return absolute(reverse(view, args=[signer_for(participant).sign(f"{participant.public_id}-{expires}")]))


def _bearer(token: str, signer_for: SignerFor) -> Participant | None:
    public_id = token.partition("-")[0]
    present = Participant.objects.select_related("study").filter(erased_at=None)
    if not public_id.isalnum() or (participant := present.filter(public_id=public_id).first()) is None:
        return None
    try:
        expires = signer_for(participant).unsign(token).partition("-")[2]
    except signing.BadSignature:
        return None
    return participant if clock.now().timestamp() <= int(expires) else None


def _make(kind: str, *, days: int, **details: Any) -> str:
    token = secrets.token_hex(20)
    expires_at = clock.now() + timedelta(days=days)
    Link.objects.create(digest=vault.digest(token), kind=kind, expires_at=expires_at, **details)
    return absolute(reverse("accounts:link", args=[token]))
