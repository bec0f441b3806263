"""A run's models and judge, kept open in this process from one chunk to the next.

They live on one lasting event loop, so that a model stays loaded and its connections stay open. A job runs
its coroutines there through a `Bridge`, while its own thread does their queries.
"""

import asyncio
import atexit
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from firsthand.judges import Judge
from firsthand.judges.opening import models_of
from firsthand.methods.base import load_method
from firsthand.providers import Caller, Provider, Server
from firsthand.runs.judging_queue import Known
from firsthand.runs.options import Options
from firsthand.runs.plan import judge_for, priced
from firsthand.runs.spending import Account
from firsthand.web.runs import storage
from firsthand.web.runs.access import Access
from firsthand.web.runs.models import Run

T = TypeVar("T")

_IDLE_SECONDS = 20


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


class OpenModels:
    """Making one is quick, and loads no model."""

    def __init__(self, run: Run) -> None:
        self.identity = run.public_id, run.round
        self.manifest = storage.manifest_of(run)
        self.method = load_method(self.manifest.pack.method)
        self.options = Options.checked(run.options)
        self.prices = self.options.prices([*run.models, *models_of(self.options.judge)])
        self.account = Account(self.options)
        # So that a reply which an earlier chunk had too is not judged again.
        self.verdicts: Known = defaultdict(dict)
        self.access = Access.of(run)
        self._rubrics = storage.details_of(run).rubrics
        self._providers: dict[str, Provider] = {}
        self._judge: Judge | None = None

    def provider(self, model: str) -> Provider:
        if model not in self._providers:
            provider = self.access.open_audited(model, timeout=self.options.timeout)
            self._providers[model] = priced(model, provider, self.options, self.prices)
        return self._providers[model]

    def judge(self) -> Judge | None:
        def open_judging(model: str, server: Server) -> Caller:
            provider = self.access.open_judging(model, timeout=self.options.timeout)
            return self.account.caller(model, priced(model, provider, self.options, self.prices))

        if self._judge is None:
            server, pack = Server(self.access.judge_server), self.manifest.pack
            self._judge = judge_for(self.options.judge, server, open_judging, pack, self._rubrics)
        return self._judge

    async def keep_only(self, models: list[str]) -> None:
        """So that one local model is in memory at a time."""
        for model in self._providers.keys() - models:
            await self._providers.pop(model).close()

    async def close(self) -> None:
        await self.keep_only([])
        if self._judge:
            await self._judge.close()


_in_use = threading.Lock()
_last: OpenModels | None = None
_timer: threading.Timer | None = None


@contextmanager
def kept_open(run: Run) -> Iterator[OpenModels]:
    global _last, _timer
    with _in_use:
        if _timer:
            _timer.cancel()
        if _last is None or _last.identity != (run.public_id, run.round):
            _close()
            _last = OpenModels(run)
        try:
            yield _last
        finally:
            _timer = threading.Timer(_IDLE_SECONDS, _close_if_idle)
            _timer.daemon = True
            _timer.start()


@atexit.register
def _close_if_idle() -> None:
    if _in_use.acquire(blocking=False):
        try:
            # An interpreter that is ending starts no thread, which closing a local model needs.
            with suppress(RuntimeError):
                _close()
        finally:
            _in_use.release()


def _close() -> None:
    global _last
    last, _last = _last, None
    if last:
        asyncio.run_coroutine_threadsafe(last.close(), loop()).result()
