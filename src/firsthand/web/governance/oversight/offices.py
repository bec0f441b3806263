"""Who holds an overseer's office: coming in, leaving, and who inherits the right to lift a pause.

An organiser can make any number of accounts. So rights belong to an appointment, and pass only to those
whom its holder admitted. Every other way in or out is open to an organiser, and is published.
"""

import unicodedata
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.governance.oversight import record
from firsthand.web.governance.oversight.models import Act, Appointment, Candidate
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Membership, Role, Study

# How long a pause outlasts the overseers who could lift it.
NOTICE = timedelta(days=14)
# Cyrillic and Greek letters that pass for Latin ones, and the Hangul fillers, which show as nothing.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμορτυχν", "abekmhopctyxijsabezhikmoptyxv", "\u115f\u1160")


def keep_roles_apart(instance: Membership, raw: bool = False, **_signal: object) -> None:
    """Runs before any membership is saved, so that no route gets round it."""
    if not raw:
        with locked_study(instance.study) as study:
            _require_apart(study, instance.user, instance.role)


def note_appointment(instance: Membership, created: bool, raw: bool = False, **_signal: object) -> None:
    if created and not raw and instance.role == Role.OVERSEER:
        with transaction.atomic():
            term, _is_new = instance.study.appointments.get_or_create(user=instance.user, ended_at=None)
            admitter = term.admitted_by.user if term.admitted_by else None
            record.note(instance.study, Act.Kind.APPOINTED, instance.user, by=admitter)


def accept_invitation(study: Study, user: User, role: str) -> None:
    """Where overseers serve, a new one waits for them. Raises PermissionDenied."""
    with locked_study(study):
        _require_apart(study, user, role)
        _require_own_name(study, user)
        if role != Role.OVERSEER:
            study.memberships.get_or_create(user=user, role=role)
            roles = sorted(study.roles_of(user))
            journal.note(journal.Kind.ROLES, study, user=journal.mark_of(user), roles=roles)
        elif not study.appointments.filter(ended_at=None).exists():
            seat(study, user, None)
        elif Role.OVERSEER not in study.roles_of(user):
            study.candidates.get_or_create(user=user)


def decide_on(candidate: Candidate, by: User, *, admits: bool) -> None:
    """An overseer decides. An organiser does so only while none serves."""
    with locked_study(candidate.study) as study:
        admitter = serving(study, by) if study.appointments.filter(ended_at=None).exists() else None
        if not study.candidates.filter(pk=candidate.pk).delete()[0]:
            raise Refused(_("Someone else has decided this already."))
        if admits:
            try:
                seat(study, candidate.user, admitter)
            except PermissionDenied as conflict:
                raise Refused(str(conflict)) from conflict


def serving(study: Study, overseer: User) -> Appointment:
    term = study.appointments.filter(user=overseer, ended_at=None).first()
    if term is None:
        raise Refused(_("Only a serving overseer can do this."))
    return term


def acting(study: Study, overseer: User) -> Appointment:
    """Call this under the study's lock before an overseer acts. It cancels any notice of absence."""
    term = serving(study, overseer)
    if term.missed_at:
        term.missed_at = None
        term.save(update_fields=["missed_at"])
        record.note(study, Act.Kind.PRESENT, overseer)
    return term


def answer_notice(study: Study, overseer: User) -> None:
    with locked_study(study):
        acting(study, overseer)


def give_notice(study: Study, overseer: User, reason: str, *, by: User) -> None:
    """Say in public that they cannot be reached. Unanswered, it lets them be removed during a pause."""
    with locked_study(study):
        term = serving(study, overseer)
        if term.missed_at is None:
            term.missed_at = clock.now()
            term.save(update_fields=["missed_at"])
            record.note(study, Act.Kind.MISSED, overseer, reason, by=by)


def has_gone(term: Appointment) -> bool:
    return term.missed_at is not None and clock.now() >= term.missed_at + NOTICE


def remove(study: Study, overseer: User, reason: str, *, by: User) -> None:
    with locked_study(study) as fresh:
        term = serving(study, overseer)
        if fresh.is_paused and not has_gone(term):
            raise Refused(_("An overseer cannot be removed while the study is paused."))
        end(term)
        record.note(study, Act.Kind.REMOVED, overseer, reason, by=by)


def resign(study: Study, overseer: User, reason: str) -> None:
    with locked_study(study):
        end(acting(study, overseer))
        record.note(study, Act.Kind.RESIGNED, overseer, reason)


def note_password_reset(user: User) -> None:
    """Treat the account as a newcomer, since whoever runs the server could have taken it over."""
    Candidate.objects.filter(user=user).delete()
    for study in Study.objects.filter(appointments__user=user).distinct().order_by("pk"):
        with locked_study(study):
            record.note(study, Act.Kind.RESET, user)
            if term := study.appointments.filter(user=user, ended_at=None).first():
                term.missed_at = None
                end(term)
                accept_invitation(study, user, Role.OVERSEER)


def with_successors(terms: Sequence[Appointment], first: Collection[int]) -> list[Appointment]:
    """The appointments `first`, and all that follow from them by admission. `terms` are oldest first."""
    line: dict[int | None, Appointment] = {}
    for term in terms:
        if term.pk in first or term.admitted_by_id in line:
            line[term.pk] = term
    return list(line.values())


def who_may_lift(study: Study) -> tuple[list[User], datetime | None]:
    """Those who may lift the pause. Once all with that right have left, any overseer may, from a date."""
    terms = list(study.appointments.select_related("user"))
    line = with_successors(terms, [term.pk for term in terms if term.served_at_pause])
    if entitled := [term.user for term in line if term.ended_at is None]:
        return entitled, None
    left = max((at for term in line if (at := term.missed_at or term.ended_at)), default=None)
    if left and clock.now() < left + NOTICE:
        return [], left + NOTICE
    return [term.user for term in terms if term.ended_at is None], None


def set_paused(study: Study, paused: bool) -> None:
    """Under the study's lock. Those who serve when a pause begins have the right to lift it."""
    Study.objects.filter(pk=study.pk).update(is_paused=paused)
    terms = study.appointments.filter(ended_at=None) if paused else study.appointments.all()
    terms.update(served_at_pause=paused)


def seat(study: Study, user: User, admitter: Appointment | None) -> None:
    study.candidates.filter(user=user).delete()
    study.appointments.create(user=user, admitted_by=admitter)
    study.memberships.create(user=user, role=Role.OVERSEER)


def end(term: Appointment, at: datetime | None = None) -> None:
    term.study.memberships.filter(user=term.user).delete()
    term.ended_at = at or clock.now()
    term.save(update_fields=["ended_at", "missed_at"])


def _require_apart(study: Study, user: User, role: str) -> None:
    if role != Role.OVERSEER:
        # A former overseer too: they have read complaints about the team.
        is_barred = study.appointments.filter(user=user).exists()
    else:
        has_organised = study.versions.filter(author=user).exists()
        is_barred = has_organised or bool(study.roles_of(user) - {Role.OVERSEER})
    if is_barred:
        raise PermissionDenied(_("Nobody can both oversee a study and be on its team."))


def _require_own_name(study: Study, user: User) -> None:
    """Refuse a name that looks like another's, since the published record shows only names."""
    known = User.objects.filter(
        Q(pk__in=study.memberships.values("user"))
        | Q(pk__in=study.appointments.values("user"))
        | Q(pk__in=study.candidates.values("user"))
        | Q(pk__in=study.acts.values("by"))
    )
    if user not in known and _as_read(str(user)) in {"", *(_as_read(str(each)) for each in known)}:
        raise PermissionDenied(
            _(
                "Someone in this study has that name, or one that looks the same. Make an account with a "
                "name that tells you apart, such as one with your organisation."
            )
        )


def _as_read(name: str) -> str:
    """Without case, accents, spaces, punctuation or invisible characters."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, letters))
