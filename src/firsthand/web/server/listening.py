"""`GET /changes/`: held until something changes for the page that asks. It uses no thread and no Django.

A room of 2,000 that polled would cost more than its messages do.
"""

import asyncio
import logging
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from firsthand.web.core import lanes, outages
from firsthand.web.fieldwork.care import changes

logger = logging.getLogger(__name__)
PATH = "/changes/"
LOOK_EVERY = 0.4
# Below the minute after which proxies give up. Each hold is a little shorter, to spread requests out.
LONGEST_HOLD = 50
_UNSEEN = object()


@dataclass(eq=False)
class _Page:
    who: str
    stamp: str
    answer: "asyncio.Future[str | None]"
    state: object = _UNSEEN


class Listeners:
    def __init__(self) -> None:
        self._pages: dict[int, set[_Page]] = defaultdict(set)
        self._closed = False

    async def __call__(self, scope: dict[str, Any], receive: Callable[[], Awaitable[Any]], send: Any) -> None:
        headers = dict(scope["headers"])
        bearer = changes.read_token(headers.get(b"x-token", b"").decode("latin-1"))
        if bearer is None:
            await answer(send, 404, "")
            return
        known = headers.get(b"x-stamp", b"")[:32].decode("latin-1")
        stamp = None if self._closed else await self._wait(*bearer, known, receive)
        await answer(send, 503 if stamp is None else 200, stamp or "")

    async def _wait(
        self, study: int, who: str, known: str, receive: Callable[[], Awaitable[Any]]
    ) -> str | None:
        page = _Page(who, known if known.isalnum() else "", asyncio.get_running_loop().create_future())
        self._pages[study].add(page)
        leaving = asyncio.ensure_future(disconnection(receive))
        either: list[asyncio.Future[Any]] = [page.answer, leaving]
        try:
            await asyncio.wait(
                either,
                timeout=LONGEST_HOLD * random.uniform(0.7, 1),
                return_when="FIRST_COMPLETED",
            )
        finally:
            leaving.cancel()
            self._pages[study].discard(page)
            if not self._pages[study]:
                del self._pages[study]
        return page.answer.result() if page.answer.done() else page.stamp

    async def keep_looking(self) -> None:
        latest: dict[int, changes.Snapshot] = {}
        while True:
            await asyncio.sleep(LOOK_EVERY)
            before, latest = latest, {}
            for study, pages in [(study, list(pages)) for study, pages in self._pages.items()]:
                try:
                    snapshot = await lanes.submit("watch", changes.snapshot, study)
                    if snapshot == before.get(study):
                        pages = [page for page in pages if page.state is _UNSEEN]
                    _tell(pages, snapshot)
                    latest[study] = snapshot
                except Exception as error:
                    if not isinstance(error, outages.LOST):
                        logger.exception("Changes could not be looked for.")
                    # If changes cannot be read, tell the pages, so that they poll and warn if that fails too.
                    _tell(pages, None)

    def close(self) -> None:
        self._closed = True
        for pages in self._pages.values():
            _tell(list(pages), None)


def _tell(pages: list[_Page], snapshot: changes.Snapshot | None) -> None:
    for page in pages:
        if page.answer.done():
            continue
        if snapshot is None:
            page.answer.set_result(None)
        elif (state := snapshot.state(page.who)) != page.state:
            page.state = state
            if (stamp := changes.stamp(state)) != page.stamp:
                page.answer.set_result(stamp)


async def disconnection(receive: Callable[[], Awaitable[Any]]) -> Any:
    """Waits for the message which says that the browser has gone."""
    while (message := await receive())["type"] != "http.disconnect":
        pass
    return message


async def answer(send: Any, status: int, text: str) -> None:
    body = text.encode(errors="replace")
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
