"""Answering an ASGI request with a WSGI application.

Django's WSGI application takes one turn on a thread. Its ASGI one changes thread twice for each middleware.
"""

import sys
from collections.abc import AsyncIterable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from django.http import StreamingHttpResponse


@dataclass
class Response:
    status: int = 0
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    # A stream is read on the event loop, so waiting for it holds no thread.
    content: bytes | AsyncIterable[bytes] = b""

    def start(self, status: str, headers: list[tuple[str, str]], *_: Any) -> None:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    async def send(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        if isinstance(self.content, bytes):
            await send({"type": "http.response.body", "body": self.content})
            return
        async for part in self.content:
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})


def respond(application: Any, scope: dict[str, Any], body: bytes = b"") -> Response | None:
    response = Response()
    parts: Any = application(_environ(scope, body), response.start)
    if parts is None:
        return None
    try:
        is_stream = isinstance(parts, StreamingHttpResponse) and parts.is_async
        response.content = parts.streaming_content if is_stream else b"".join(parts)
    finally:
        if hasattr(parts, "close"):
            parts.close()
    return response


def _environ(scope: dict[str, Any], body: bytes) -> dict[str, Any]:
    """The request as PEP 3333 describes it."""
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # A name with an underscore could pose as one with a hyphen.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            earlier = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") if key in environ else ""
            environ[key] = earlier + value.decode("latin-1")
    return environ
