"""The ASGI application: Django on a fixed pool of threads, behind a limit on what it will read."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.urls import Resolver404, resolve

from firsthand.web.core import assistants, lanes
from firsthand.web.server import answering, listening, static
from firsthand.web.studies.middleware import body_limit

Message = dict[str, Any]
# A browser shows a reset connection, not our refusal, unless its upload is read to the end.
_MOST_TO_DISCARD = 256 * 2**20


class _Handler(ASGIHandler):
    """Sends a synchronous view to a thread once, with all of its middleware, instead of once for each."""

    def __init__(self) -> None:
        super().__init__()
        # The pool looks after connections, and these would cost each request one more trip to it.
        request_started.disconnect(close_old_connections)
        request_started.disconnect(reset_queries)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        if not _route(scope["path"])[1]:
            await super().handle(scope, receive, send)
            return
        # A synchronous view cannot be cancelled, so nothing need watch for the browser's leaving.
        with await self.read_body(receive) as body:
            request, refusal = self.create_request(scope, body)
            response = refusal if request is None else await sync_to_async(answering.respond)(request)
            assert response is not None
            try:
                await self.send_response(response, send)
            finally:
                if getattr(response, "is_async", False):
                    response.close()
                elif not response.closed:
                    await sync_to_async(response.close)()


@lru_cache(maxsize=256)
def _route(path: str) -> tuple[str, bool]:
    """The view's name, and whether it is synchronous."""
    try:
        match = resolve(path)
    except Resolver404:
        return "", False
    return match.view_name, not iscoroutinefunction(match.func)


class Application:
    """Left alone, Django gives each request a thread and a connection until it ends, even while it waits.

    Here each `sync_to_async` call borrows a thread from a lane, so waiting for a model holds nothing.
    In return, a transaction or a cursor must not span two such calls.
    """

    def __init__(self) -> None:
        self._django = _Handler()
        self.listeners = listening.Listeners()
        self._files = static.find_files()
        lanes.start()

    async def __call__(self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Any) -> None:
        if scope["path"] == listening.PATH:
            await self.listeners(scope, receive, send)
            return
        if file := self._files.get(scope["path"]):
            await static.answer(file, scope, send)
            return
        view, is_synchronous = _route(scope["path"])
        lanes.enter(lane := lanes.of(view))
        headers = dict(scope["headers"])
        content_type = headers.get(b"content-type", b"").decode("latin-1")
        limit = body_limit(content_type.lower())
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
        if b"x-may-wait" in headers and assistants.is_full("chat"):
            # A draft that saves itself is safe in its tab, and gives way to messages.
            await listening.answer(send, 429, "")
            return
        scope, body = {**scope, "too_large": size > limit}, b"" if size > limit else b"".join(chunks)
        if is_synchronous and lane in ("chat", "board"):
            portable = {name: scope[name] for name in answering.SCOPE}
            await (await assistants.run(lane, answering.answer, portable, body)).send(send)
            return
        waiting = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            while not waiting:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return message
            return waiting.pop()

        await self._django(scope, replay, send)
