"""The ASGI application: Django on fixed pools of threads, behind a limit on what it will read."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.apps import apps
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application
from django.urls import Resolver404, resolve
from whitenoise import WhiteNoise

from firsthand.web.core import lanes
from firsthand.web.server import listening, wsgi
from firsthand.web.studies.middleware import CONTENT_SECURITY_POLICY, body_limit

# A browser shows a reset connection, not our refusal, unless its upload is read to the end.
_MOST_TO_DISCARD = 256 * 2**20


@lru_cache(maxsize=256)
def _route(path: str) -> tuple[str, bool]:
    """The view's lane, and whether the view is asynchronous."""
    try:
        match = resolve(path)
    except Resolver404:
        return "usual", False
    return lanes.LANE_OF.get(match.view_name, "usual"), iscoroutinefunction(match.func)


def _static_files() -> Any:
    """Served without Django, since each page requests a dozen. It answers None where it has no such file."""
    files = WhiteNoise(lambda *_: None, add_headers_function=_protect)
    # Last to first, so that the first app to have a file decides it, as in Django.
    for app in reversed(list(apps.get_app_configs())):
        if (folder := Path(app.path, "static")).is_dir():
            files.add_files(str(folder), prefix=settings.STATIC_URL)
    return files


def _protect(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY


class Application:
    """Left alone, Django gives each request a thread and a connection until it ends, even while it waits.

    Here a request borrows a thread from its lane only while it has work to do.
    """

    def __init__(self) -> None:
        self._asynchronous, self._synchronous = get_asgi_application(), get_wsgi_application()
        self.listeners = listening.Listeners()
        self._files = _static_files()
        lanes.start()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == listening.PATH:
            await self.listeners(scope, receive, send)
            return
        # The files are few and small, so reading one on the event loop holds nothing up.
        if scope["path"].startswith(settings.STATIC_URL) and (file := wsgi.respond(self._files, scope)):
            await file.send(send)
            return
        headers = dict(scope["headers"])
        limit = body_limit(headers.get(b"content-type", b"").decode("latin-1").lower())
        chunks: list[bytes] = []
        size = 0
        more = True
        while more and size <= _MOST_TO_DISCARD:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            size += len(message.get("body", b""))
            if size <= limit:
                chunks.append(message.get("body", b""))
            more = message.get("more_body", False)
        if b"x-may-wait" in headers and lanes.is_full("chat"):
            # A draft that saves itself is safe in its tab, and gives way to messages.
            await listening.answer(send, 429, "")
            return
        # Django is told the true length, by which its middleware refuses a body that was dropped.
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope = {**scope, "headers": [*others, (b"content-length", b"%d" % size)]}
        body = b"".join(chunks) if size <= limit else b""
        lane, is_asynchronous = _route(scope["path"])
        if not is_asynchronous:
            response = await lanes.submit(lane, wsgi.respond, self._synchronous, scope, body)
            assert response
            await response.send(send)
            return
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Any:
            return unread.pop() if unread else await listening.disconnection(receive)

        async with lanes.for_async_view():
            await self._asynchronous(scope, replay, send)
