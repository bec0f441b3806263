"""A Hugging Face model in this process. Only the worker's thread imports torch."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from firsthand.errors import BadInput, require_local
from firsthand.providers.base import Provider, Target
from firsthand.providers.hf.orders import Order
from firsthand.providers.hf.worker import Worker
from firsthand.records import Likelihood, Message, Reply, Request


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    device: str | None = None
    dtype: Literal["float32", "bfloat16", "float16"] | None = None
    revision: str | None = None
    batch_size: int = Field(64, ge=1, le=4096)
    threads: int | None = Field(None, ge=1, le=1024)


class HuggingFace(Provider):
    local = True
    finds_room = True

    def __init__(self, target: Target) -> None:
        require_local(f"The model hf:{target.name}")
        target.allow_options(*Options.model_fields)
        try:
            self._options = Options(**target.options)
        except ValidationError as error:
            fault = error.errors()[0]
            raise BadInput(f"The option {fault['loc'][0]!r} of hf:{target.name}: {fault['msg']}.") from None
        self._name = target.name
        if target.name.startswith((".", "/", "~", "\\")) or Path(target.name).is_absolute():
            self._name = str(Path(target.name).expanduser())
            if not Path(self._name).is_dir():
                raise BadInput(f"There is no folder {target.name}. hf: takes a model's name or its folder.")
        # More than a batch, so that a request is always waiting when a row ends.
        self.concurrency = 2 * self._options.batch_size
        self._worker: Worker | None = None

    async def prepare(self) -> None:
        await self._ready()

    async def complete(self, request: Request) -> Reply:
        reply: Reply = await self._submit(request, None)
        return reply

    async def likelihood(self, messages: Sequence[Message], continuation: str) -> Likelihood:
        likelihood: Likelihood = await self._submit(Request(tuple(messages)), continuation)
        return likelihood

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            await asyncio.to_thread(worker.stop)

    async def _ready(self) -> Worker:
        if self._worker is None:
            self._worker = Worker(self._name, self._options.model_dump())
        worker = self._worker
        try:
            self.fingerprint = await asyncio.wrap_future(worker.loaded)
        except Exception:
            # A download that failed now may work at the next request.
            if self._worker is worker:
                self._worker = None
            raise
        return worker

    async def _submit(self, request: Request, continuation: str | None) -> Any:
        worker = await self._ready()
        order = Order(request, continuation, Future())
        worker.submit(order)
        # Cancelling this wait cancels the order, which the worker sees at its next step.
        return await asyncio.wrap_future(order.future)
