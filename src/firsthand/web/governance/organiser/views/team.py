"""The team, and invitations to it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import TextField
from firsthand.web.governance.organiser.team import set_roles
from firsthand.web.governance.organiser.views.common import organiser_only, to
from firsthand.web.studies import just_made
from firsthand.web.studies.access import Request
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import SharedForm, posts_take_turns
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin import links
from firsthand.web.studies.signin.models import Link


class InvitationForm(forms.Form):
    note = TextField(label=_("Who is it for?"), max_length=100)
    role = forms.ChoiceField(
        label=_("Role"), choices=Role.choices, initial=Role.FACILITATOR, widget=forms.RadioSelect
    )


class RolesForm(SharedForm):
    member = forms.CharField(widget=forms.HiddenInput)
    roles = forms.MultipleChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in Role if role != Role.OVERSEER],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, study: Study, member: User) -> None:
        held = study.roles_of(member)
        initial = {"roles": [role.value for role in Role if role in held]}
        super().__init__(data, initial=initial, reload=reverse("organiser:team", args=[study.public_id]))


def _members(study: Study) -> list[User]:
    return list(User.objects.filter(memberships__study=study).distinct().order_by("pk"))


@organiser_only()
def team(request: Request, study: Study) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        link = links.invitation_link(study, by=request.user, **form.cleaned_data)
        just_made.keep(request, "invitation", links.digest_in(link), [form.cleaned_data["note"], link])
        return to("team", study)
    invitations = links.usable().filter(study=study, kind=Link.Kind.INVITATION).order_by("pk")
    invited, link = just_made.kept(request, "invitation", *(each.digest for each in invitations)) or ("", "")
    context = {
        "members": [(member, RolesForm(None, study, member)) for member in _members(study)],
        "invitations": [(invitation, Role(invitation.role).label) for invitation in invitations],
        "form": form,
        "invited": invited,
        "link": link,
    }
    return render(request, "organiser/team.html", context)


@organiser_only(refused="team")
@require_POST
@posts_take_turns
def change_roles(request: Request, study: Study) -> HttpResponse:
    member = next((each for each in _members(study) if str(each.pk) == request.POST.get("member")), None)
    if member is None:
        raise Refused(gettext("That person is no longer on the team."))
    form, is_removed = RolesForm(request.POST, study, member), "remove" in request.POST
    if not is_removed and not form.is_valid():
        return render(request, "core/shared_form.html", {"form": form, "title": member}, status=form.status)
    set_roles(study, member, set() if is_removed else set(map(Role, form.cleaned_data["roles"])))
    messages.success(request, gettext("Saved."))
    return to("team", study) if Role.ORGANISER in study.roles_of(request.user) else redirect("/")


@organiser_only(refused="team")
@require_POST
def cancel_invitation(request: Request, study: Study) -> HttpResponse:
    for invitation in links.usable().filter(study=study, kind=Link.Kind.INVITATION):
        if str(invitation.pk) == request.POST.get("invitation"):
            invitation.delete()
            messages.success(request, gettext("That link no longer works."))
    return to("team", study)
