"""A synchronous view with all of its middleware, as one job for a thread or an assistant."""

from collections.abc import AsyncIterable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse
from django.http.response import HttpResponseBase

# What a request is made of. The rest of a scope is the server's own.
SCOPE = ("path", "method", "query_string", "headers", "client", "server", "scheme", "too_large")


@dataclass
class Answer:
    """A response that can be pickled. `rest` is the part of its body that the front has yet to wait for."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    rest: AsyncIterable[str] | None

    async def send(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        if self.rest:
            async for line in self.rest:
                await send({"type": "http.response.body", "body": line.encode(), "more_body": True})
        await send({"type": "http.response.body", "body": self.body})


@cache
def _handler() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler


def respond(request: ASGIRequest) -> HttpResponseBase:
    response = _handler().get_response(request)
    if not response.streaming:
        response.close()
    return response


def answer(scope: dict[str, Any], body: bytes) -> Answer:
    """For views that answer whole, or that keep what they stream in their response's `lines`."""
    try:
        request = ASGIRequest(scope, BytesIO(body))
    except UnicodeDecodeError:
        return Answer(400, [], b"", None)
    response = respond(request)
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", each.OutputString().encode("ascii")) for each in response.cookies.values()]
    if isinstance(response, HttpResponse):
        return Answer(response.status_code, headers, response.content, None)
    response.close()
    return Answer(response.status_code, headers, b"", vars(response)["lines"])
