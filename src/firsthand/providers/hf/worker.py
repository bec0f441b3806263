"""The thread that owns a local model, so that the event loop never waits for it."""

import atexit
import gc
import queue
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers.base import ProviderError
from firsthand.providers.hf.orders import Order

if TYPE_CHECKING:
    from firsthand.providers.hf.engine import Engine

# Requests that start together arrive over a few milliseconds, and should share the first batch.
_GATHER_SECONDS = 0.01
_CLOSED = "The model was closed before it had answered."
# Two threads that import transformers at once can each see it half made.
_LOADING = threading.Lock()


class Worker:
    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        # Resolves to the model's fingerprint. Marked as running, so that no one waiter can cancel it for all.
        self.loaded: Future[str] = Future()
        self.loaded.set_running_or_notify_cancel()
        self._inbox: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._open: set[Order] = set()
        self._stopping = False
        # A daemon, since a download cannot be interrupted and must not hold up Ctrl-C.
        self._thread = threading.Thread(
            target=self._run, args=(name, options), name=f"hf:{name}", daemon=True
        )
        self._thread.start()
        # Torch aborts the process if Python ends in the middle of a computation.
        atexit.register(self.stop)

    def submit(self, order: Order) -> None:
        self._open.add(order)
        order.future.add_done_callback(lambda _: self._open.discard(order))
        self._inbox.put(order)
        if self._stopping:
            order.settle(ProviderError(_CLOSED))

    def stop(self) -> None:
        """Fail what is unanswered, and wait for the current step to end."""
        atexit.unregister(self.stop)
        self._stopping = True
        for order in self._open.copy():
            order.settle(ProviderError(_CLOSED))
        self._inbox.put(None)
        self._thread.join(None if self.loaded.done() else 1.0)

    def _run(self, name: str, options: Mapping[str, Any]) -> None:
        try:
            with _LOADING:
                from firsthand.providers.hf.engine import Engine
                from firsthand.providers.hf.loading import load

                engine = Engine(load(name, options), options["batch_size"])
        except Exception as error:
            atexit.unregister(self.stop)
            known = isinstance(error, FirsthandError)
            self.loaded.set_exception(error if known else BadInput(f"hf:{name} cannot be loaded: {error}"))
            return
        self.loaded.set_result(engine.model.fingerprint)
        self._serve(engine)
        engine.model.threads.restore()
        release = engine.model.release_device
        del engine
        gc.collect()
        release()

    def _serve(self, engine: "Engine") -> None:
        while not self._stopping:
            arrived = []
            with suppress(queue.Empty):
                if not engine.busy:
                    arrived.append(self._inbox.get())
                while len(arrived) < 2 * engine.batch_size:
                    arrived.append(self._inbox.get(not engine.busy, _GATHER_SECONDS))
            for order in filter(None, arrived):
                engine.accept(order)
            engine.step()
