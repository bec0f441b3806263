"""How staff sign in, accept an invitation and set a password."""

from django.contrib import auth, messages
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.core.errors import refuse
from firsthand.web.core.forms import posted
from firsthand.web.studies import journal, signals
from firsthand.web.studies.access import Request, next_url, public, signed_in
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin import forms, links, sessions
from firsthand.web.studies.signin.models import Link
from firsthand.web.studies.signin.views import page_or_post


@public
@page_or_post
def sign_in(request: Request) -> HttpResponse:
    form = forms.SignInForm(posted(request))
    status = 200
    if form.is_valid():
        try:
            user = _authenticate(request, form.cleaned_data["username"], form.cleaned_data["password"])
            if user:
                sessions.sign_in_staff(request, user)
                return redirect(next_url(request, "studies:list"))
            form.add_error(None, _("That username and password do not match."))
        except throttle.TooMany:
            form.add_error(None, forms.too_many_tries())
            status = 429
    return render(request, "accounts/sign_in.html", {"form": form}, status=status)


@signed_in
@page_or_post
def account(request: Request) -> HttpResponse:
    form = forms.ChangePasswordForm(posted(request))
    if user := confirm_password(request, form, "current"):
        user.set_password(form.cleaned_data["password"])
        with transaction.atomic():
            _note_password(user)
            user.save()
        auth.update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed, and other devices are signed out."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@public
@page_or_post
def follow_link(request: Request, token: str) -> HttpResponse:
    """Messengers fetch a link to preview it, so only a POST spends one."""
    link = links.find(token)
    if link is None or not _maker_still_organises(link):
        return _spent(request)
    user = link.user or _invited_account(request, link)
    data = posted(request)
    form: forms.PasswordForm | None = None
    if link.kind == Link.Kind.PASSWORD:
        form = forms.PasswordForm(data)
    elif user is None:
        form = forms.NewAccountForm(data)

    if data is not None and (form is None or form.is_valid()):
        account = user or User()
        if form:
            details = form.cleaned_data
            if user is None:
                account.username, account.name = details["username"], details["name"]
            account.set_password(details["password"])
        try:
            if not _spend(link, account):
                return _spent(request)
        except IntegrityError:
            return redirect(request.path)  # The username was taken in the last instant.
        except PermissionDenied as conflict:
            if form is None:
                return refuse(request, 409, _("You cannot accept this invitation."), str(conflict))
            form.add_error(None, str(conflict))
        else:
            return _let_in(request, link, account)

    role = Role(link.role).label if link.role else ""
    context = {"link": link, "study": link.study, "form": form, "person": user, "role": role}
    return render(request, "accounts/link.html", context)


def _let_in(request: Request, link: Link, user: User) -> HttpResponse:
    sessions.sign_in_staff(request, user)
    for study in Study.objects.filter(candidates__user=user):
        waiting = _("A serving overseer of “%(study)s” must admit you. Tell them your username, %(name)s.")
        messages.info(request, waiting % {"study": study.title, "name": user.username})
    if link.study and link.study.roles_of(user):
        return redirect("studies:enter", link.study.public_id)
    return redirect("studies:list")


def confirm_password(request: Request, form: Form, field: str) -> User | None:
    """The user, if the form is valid and this field holds their password. If not, the form says why."""
    if form.is_valid():
        try:
            if user := _authenticate(request, request.user.username, form.cleaned_data[field]):
                return user
            form.add_error(field, _("That is not your current password."))
        except throttle.TooMany:
            form.add_error(None, forms.too_many_tries())
    return None


def _authenticate(request: Request, username: str, password: str) -> User | None:
    def check() -> User | None:
        user = auth.authenticate(request, username=username, password=password)
        return user if isinstance(user, User) else None

    return throttle.attempt(request, f"user {username}", check)


def _invited_account(request: Request, link: Link) -> User | None:
    # A demo's account is open to whoever has its link, so it must never gain a real role.
    is_own = request.user.is_authenticated and request.user.has_usable_password()
    return User.objects.get(pk=request.user.pk) if is_own and link.kind == Link.Kind.INVITATION else None


def _maker_still_organises(link: Link) -> bool:
    """Whether the link's maker is still an organiser, so that one who was removed cannot use their own."""
    return not (link.study and link.made_by) or Role.ORGANISER in link.study.roles_of(link.made_by)


def _spend(link: Link, user: User) -> bool:
    """False if someone else used the link first."""
    if link.kind == Link.Kind.DEMO:
        return True
    with transaction.atomic():
        if not links.usable().filter(pk=link.pk).update(used_at=clock.now()):
            return False
        if link.kind == Link.Kind.FIRST_ORGANISER:
            links.usable().filter(kind=link.kind).update(used_at=clock.now())
        in_real_study = link.study and not (link.study.is_demo or link.study.is_simulated)
        if link.kind == Link.Kind.FIRST_ORGANISER or (link.role == Role.ORGANISER and in_real_study):
            user.can_create_studies = True
        if link.kind == Link.Kind.PASSWORD:
            _note_password(user)
        user.save()
        if link.study:
            signals.invitation_accepted.send(Link, study=link.study, user=user, role=link.role)
        elif link.kind == Link.Kind.PASSWORD:
            signals.password_reset.send(Link, user=user)
    return True


def _note_password(user: User) -> None:
    """Call this before the new one is saved. The end of the old hash tells which one it replaces."""
    old = User.objects.values_list("password", flat=True).get(pk=user.pk)
    journal.note(journal.Kind.PASSWORD, user=journal.mark_of(user), hash=user.password, replaces=old[-16:])


def _spent(request: Request) -> HttpResponse:
    advice = _("It was used already, or it expired. Sign in if you have an account, or ask for a new link.")
    return refuse(request, 404, _("This link no longer works."), advice)
