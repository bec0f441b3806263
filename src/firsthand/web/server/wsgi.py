"""Running a synchronous view through Django's WSGI application.

That takes one turn on a thread. Django's ASGI application changes thread twice for each middleware.
"""

import sys
from collections.abc import AsyncIterable
from io import BytesIO
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.http import StreamingHttpResponse

from firsthand.web.core import lanes


class Adapter:
    def __init__(self) -> None:
        self._django = get_wsgi_application()

    async def __call__(self, lane: str, scope: dict[str, Any], body: bytes, send: Any) -> None:
        start, content = await lanes.run(lane, self._respond, _environ(scope, body))
        await send(start)
        if isinstance(content, AsyncIterable):
            async for part in content:
                await send({"type": "http.response.body", "body": part, "more_body": True})
            content = b""
        await send({"type": "http.response.body", "body": content})

    def _respond(self, environ: dict[str, Any]) -> tuple[dict[str, Any], bytes | AsyncIterable[bytes]]:
        """An asynchronous stream is left for the event loop to read, so waiting for it holds no thread."""
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response: Any = self._django(environ, start_response)
        try:
            is_awaited = isinstance(response, StreamingHttpResponse) and response.is_async
            return start, response.streaming_content if is_awaited else b"".join(response)
        finally:
            response.close()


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
