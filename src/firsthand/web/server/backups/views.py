"""Downloading a backup in the browser. The master key is never offered.

A plain backup shows how many complaints a study has, and the hashes of overseers' passwords. An organiser
must learn neither, so this one is encrypted as a whole.
"""

import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import IO

from asgiref.sync import sync_to_async
from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from firsthand.web.core.forms import posted
from firsthand.web.server.backups import archive, tables
from firsthand.web.studies.access import Request, signed_in
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.forms import PasswordField
from firsthand.web.studies.signin.staff_views import confirm_password


class PasswordForm(forms.Form):
    password = PasswordField("current-password", label=gettext_lazy("Your password"))


def _real_studies() -> QuerySet[Study]:
    return Study.objects.filter(is_demo=False, is_simulated=False, owner=None)


def may_hold_a_backup(user: User) -> bool:
    """The account that set the server up, for as long as it organises every study there."""
    creators = User.objects.filter(can_create_studies=True).order_by("pk")
    first = next((each for each in creators if each.has_usable_password()), None)
    theirs = user.memberships.filter(role=Role.ORGANISER).values("study")
    return user == first and not _real_studies().exclude(pk__in=theirs).exists()


@signed_in
def download(request: Request) -> HttpResponseBase:
    if not may_hold_a_backup(request.user):
        return render(request, "server/backup.html", status=403 if request.method == "POST" else 200)
    form = PasswordForm(posted(request))
    if confirm_password(request, form, "password"):
        return _backup(request.user)
    return render(request, "server/backup.html", {"form": form})


def _backup(by: User) -> StreamingHttpResponse:
    for study in _real_studies():
        note_export(study, "backup", by=by)
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        made_at = tables.dump(file).made_at
        on_failure.pop_all()
    headers = {"Content-Disposition": f'attachment; filename="firsthand-{made_at:%Y-%m-%d}.backup"'}
    return StreamingHttpResponse(_pieces(file), content_type="application/octet-stream", headers=headers)


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        pieces = archive.sealed(file, settings.MASTER_KEY)
        while piece := await sync_to_async(lambda: next(pieces, b""), thread_sensitive=False)():
            yield piece
