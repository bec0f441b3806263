"""Running a job's coroutines on one lasting event loop, while its own thread does their queries.

The loop lasts so that a model stays loaded, and connections stay open, from one chunk to the next.
"""

import asyncio
import queue
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def loop() -> asyncio.AbstractEventLoop:
    made = asyncio.new_event_loop()
    threading.Thread(target=made.run_forever, name="runs", daemon=True).start()
    return made


class Bridge:
    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        result = asyncio.run_coroutine_threadsafe(work, loop())
        result.add_done_callback(lambda _: self._calls.put(None))
        while call := self._calls.get():
            function, answer = call
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(function())
                except Exception as error:
                    answer.set_exception(error)
        return result.result()

    async def query(self, function: Callable[[], T]) -> T:
        answer: Future[T] = Future()
        self._calls.put((function, answer))
        return await asyncio.wrap_future(answer)
