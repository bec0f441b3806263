"""The headers that every answer carries, and the requests that no view sees."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from firsthand.web.core import errors, vault
from firsthand.web.studies import access

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class ProtectiveHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("X-Frame-Options", "DENY")
        response.setdefault("X-Robots-Tag", "noindex")
        # On a shared device, the back button must not show the last person's pages.
        response.setdefault("Cache-Control", "no-store")
        return response


class RefuseUnsafeRequests(MiddlewareMixin):
    """Refuses what no view should see: a body over the limit, and any view that names no access rule."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405:
            # Django's own answer is a blank page, which the back button can reach.
            response.content = errors.wrong_method(request).content
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if not isinstance(getattr(view, "access", None), access.Rule):
            raise Http404
        limit = body_limit(request.content_type or "")
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > limit:
            return errors.too_large(request, limit)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, access.StudyShut):
            return errors.shut(request)
        if isinstance(error, vault.Erased) and hasattr(request, "participant"):
            return access.send_away(request, reverse("accounts:join"))
        return errors.erased(request) if isinstance(error, vault.Erased) else None


def body_limit(content_type: str) -> int:
    is_upload = content_type.startswith("multipart/form-data")
    return int(settings.FILE_UPLOAD_MAX_MEMORY_SIZE if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
