"""Who holds which role. A study always keeps an organiser."""

from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Role, Study


def set_roles(study: Study, member: User, roles: set[Role]) -> None:
    """No roles takes the member off the team."""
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
