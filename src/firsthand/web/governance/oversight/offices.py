"""Who holds which role, above all an overseer's: coming in, leaving, and the right to lift a pause.

An organiser can make any number of accounts. So rights belong to an appointment, and pass only to those
whom its holder admitted. Every other way in or out is open to an organiser, and is published.
"""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.governance.oversight import record
from firsthand.web.governance.oversight.models import Act, Appointment, Candidate
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Role, Study

# How long a pause outlasts the overseers who could lift it.
NOTICE = timedelta(days=14)
# Cyrillic and Greek letters that pass for Latin ones, and the Hangul fillers, which show as nothing.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμορτυχν", "abekmhopctyxijsabezhikmoptyxv", "\u115f\u1160")


def accept_invitation(study: Study, user: User, role: str, **_signal: object) -> None:
    """Where overseers serve, a new one waits for them. Raises PermissionDenied."""
    with locked_study(study):
        require_apart(study, user, role)
        _require_own_name(study, user)
        if role != Role.OVERSEER:
            study.memberships.get_or_create(user=user, role=role)
            roles = sorted(study.roles_of(user))
            journal.note(journal.Kind.ROLES, study, user=journal.mark_of(user), roles=roles)
        elif not study.appointments.filter(ended_at=None).exists():
            seat(study, user, None)
        elif Role.OVERSEER not in study.roles_of(user):
            study.candidates.get_or_create(user=user)


def set_roles(study: Study, member: User, roles: set[Role]) -> None:
    """No roles takes the member off the team. A study always keeps an organiser."""
    with locked_study(study):
        if Role.OVERSEER in roles or study.appointments.filter(user=member).exists():
            raise Refused(_("An overseer joins by invitation, and is removed under Oversight with a reason."))
        study.memberships.filter(user=member, role__in=set(Role) - roles).delete()
        for role in roles:
            study.memberships.get_or_create(user=member, role=role)
        if not study.memberships.filter(role=Role.ORGANISER).exists():
            raise Refused(_("A study needs an organiser. Give someone else that role first."))
        journal.note(journal.Kind.ROLES, study, user=journal.mark_of(member), roles=sorted(roles))
        if Role.ORGANISER not in roles:
            # They could let themselves back in with an invitation that they had made.
            study.links.filter(made_by=member, used_at=None).delete()
        elif not study.is_demo:
            User.objects.filter(pk=member.pk).update(can_create_studies=True)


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


@contextmanager
def acting(study: Study, overseer: User) -> Iterator[Study]:
    """Whatever an overseer does runs inside this, under the study's lock. It cancels a notice of absence."""
    with locked_study(study) as fresh:
        term = serving(study, overseer)
        if term.missed_at:
            term.missed_at = None
            term.save(update_fields=["missed_at"])
            record.note(study, Act.Kind.PRESENT, overseer)
        yield fresh


def pause(study: Study, overseer: User, text: str) -> None:
    with acting(study, overseer) as fresh:
        if not fresh.is_paused:
            set_paused(study, True)
            record.note(study, Act.Kind.PAUSED, overseer, text)
        elif text and not study.acts.filter(overseer=overseer, text=text).exists():
            # Another overseer got there first. This one's reason is recorded too.
            record.note(study, Act.Kind.STATEMENT, overseer, text)


def lift_pause(study: Study, overseer: User, text: str) -> None:
    with acting(study, overseer) as fresh:
        if not fresh.is_paused:
            raise Refused(_("The pause has been lifted already."))
        if overseer not in who_may_lift(study)[0]:
            raise Refused(
                _("Only those who served when the pause began, or whom they admitted, can lift it.")
            )
        set_paused(study, False)
        record.note(study, Act.Kind.RESUMED, overseer, text)


def make_statement(study: Study, overseer: User, text: str) -> None:
    with acting(study, overseer):
        if not study.acts.filter(kind=Act.Kind.STATEMENT, overseer=overseer, text=text).exists():
            record.note(study, Act.Kind.STATEMENT, overseer, text)


def give_notice(study: Study, overseer: User, text: str, *, by: User) -> None:
    """Say in public that they cannot be reached. Unanswered, it lets them be removed during a pause."""
    with locked_study(study):
        term = serving(study, overseer)
        if term.missed_at is None:
            term.missed_at = clock.now()
            term.save(update_fields=["missed_at"])
            record.note(study, Act.Kind.MISSED, overseer, text, by=by)


def has_gone(term: Appointment) -> bool:
    return term.missed_at is not None and clock.now() >= term.missed_at + NOTICE


def remove(study: Study, overseer: User, text: str, *, by: User) -> None:
    with locked_study(study) as fresh:
        term = serving(study, overseer)
        if fresh.is_paused and not has_gone(term):
            raise Refused(_("An overseer cannot be removed while the study is paused."))
        end(term)
        record.note(study, Act.Kind.REMOVED, overseer, text, by=by)


def resign(study: Study, overseer: User, reason: str) -> None:
    with acting(study, overseer):
        end(serving(study, overseer))
        record.note(study, Act.Kind.RESIGNED, overseer, reason)


def note_password_reset(user: User, **_signal: object) -> None:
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
    succession: dict[int | None, Appointment] = {}
    for term in terms:
        if term.pk in first or term.admitted_by_id in succession:
            succession[term.pk] = term
    return list(succession.values())


def who_may_lift(study: Study) -> tuple[list[User], datetime | None]:
    """Those who may lift the pause. Once all with that right have left, any overseer may, from a date."""
    terms = list(study.appointments.select_related("user"))
    succession = with_successors(terms, [term.pk for term in terms if term.served_at_pause])
    if entitled := [term.user for term in succession if term.ended_at is None]:
        return entitled, None
    left = max((at for term in succession if (at := term.missed_at or term.ended_at)), default=None)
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


def require_apart(study: Study, user: User, role: str) -> None:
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
