"""What the organiser's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core.errors import Refused
from firsthand.web.core.protocol import Protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import Removed, hand_back
from firsthand.web.studies.models import Role, Study

View = Callable[..., HttpResponse]
UPLOAD_KILOBYTES = 500


def to(page: str, study: Study, *arguments: str) -> HttpResponseRedirect:
    return redirect(f"organiser:{page}", study.public_id, *arguments)


def organiser_only(*, refused: str = "overview") -> Callable[[View], View]:
    """For the study's organisers. What the study's state refuses is explained on the page `refused`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def explained(request: Request, study: Study, **arguments: Any) -> HttpResponse:
            try:
                return view(request, study, **arguments)
            except Removed:
                if request.method != "POST":
                    raise
                return hand_back(request, to(refused, study).url)
            except Refused as refusal:
                if isinstance(refusal, lifecycle.Closed) and "seen" in request.POST:
                    return hand_back(request, to("overview", study).url, str(refusal))
                messages.error(request, str(refusal))
                return to(refused, study)

        return staff(Role.ORGANISER)(explained)

    return decorate


def uploaded(request: Request) -> tuple[bytes, str] | None:
    """The content and name of the form's file."""
    file = request.FILES.get("file")
    if file is None:
        return None
    if (file.size or 0) > UPLOAD_KILOBYTES * 1024:
        raise BadInput(_("The file is larger than the limit of %(size)s KB.") % {"size": UPLOAD_KILOBYTES})
    return file.read(), file.name or ""


def save(request: Request, study: Study, protocol: Protocol) -> None:
    lifecycle.save(study, protocol)
    if study.status == Study.Status.DRAFT:
        messages.success(request, _("Saved."))
    else:
        messages.success(request, _("Saved. Changes to the protocol hold once you record the amendment."))
