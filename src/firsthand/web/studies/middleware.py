"""Middleware that works without a thread of its own, so that a waiting view holds none."""

from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from firsthand.web.core import errors, vault
from firsthand.web.studies import access

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class _Inline:
    """Runs `before` and `after` where it is called. They must not block."""

    sync_capable = async_capable = True

    def __init__(self, get_response: Any) -> None:
        self.get_response = get_response
        self.is_async = iscoroutinefunction(get_response)
        if self.is_async:
            markcoroutinefunction(self)

    def __call__(self, request: HttpRequest) -> Any:
        if self.is_async:
            return self._call_async(request)
        return self.after(request, self.before(request) or self.get_response(request))

    async def _call_async(self, request: HttpRequest) -> HttpResponse:
        return self.after(request, self.before(request) or await self.get_response(request))

    def before(self, request: HttpRequest) -> HttpResponse | None:
        return None

    def after(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return response


class ProtectiveHeaders(_Inline):
    def after(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("X-Frame-Options", "DENY")
        response.setdefault("X-Robots-Tag", "noindex")
        # On a shared device, the back button must not show the last person's pages.
        response.setdefault("Cache-Control", "no-store")
        return response


class RefuseUnsafeRequests(_Inline):
    """Refuses what no view should see: a body over the limit, and any view that names no access rule."""

    def after(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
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
