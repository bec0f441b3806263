"""Decides what a local model computes next, and turns finished jobs into replies."""

import math
import time
from typing import Any

import torch

from firsthand.providers.base import ProviderError
from firsthand.providers.hf import machine, plain
from firsthand.providers.hf.batching import Batch, reach, speed_up
from firsthand.providers.hf.jobs import Job
from firsthand.providers.hf.lengthening import lengthen
from firsthand.providers.hf.loading import Model
from firsthand.providers.hf.orders import Order
from firsthand.providers.replies import make_reply
from firsthand.records import THINKING_CLOSED, Likelihood, Reply

# Tokens in one batch of the plain path. Scoring holds logits for each of them.
_PLAIN_TOKENS = {False: 16384, True: 1024}
# No tokenizer packs more than this into a token, on average, so longer text is refused unread.
_MOST_CHARACTERS_A_TOKEN = 64


class Engine:
    def __init__(self, model: Model, batch_size: int) -> None:
        self.model = model
        self.batch_size = batch_size
        self.reach, token_bytes = reach(model.network, model.context)
        if self.reach:
            speed_up(model.network)
        self._room = machine.cache_budget(model.network.device) // max(token_bytes, 1)
        self._batch = Batch(model.network, model.chat.stops, self._room)
        self._waiting: list[Job] = []
        # Jobs outside the batch that are being worked on, and so fail if the step does.
        self._in_hand: list[Job] = []

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._batch.jobs)

    def accept(self, order: Order) -> None:
        try:
            if not order.future.done():
                self._waiting.append(self._job(order))
        except ProviderError as error:
            order.settle(error)
        except Exception as error:
            order.settle(ProviderError(f"The prompt cannot be turned into tokens: {error!r}"))

    def step(self) -> None:
        """Do one short piece of work, so that new and cancelled orders are seen soon."""
        self._waiting = [job for job in self._waiting if not job.abandoned]
        started, cpu_started = time.perf_counter(), time.process_time()
        try:
            with torch.inference_mode():
                if self._waiting:
                    self._begin(self._waiting[0])
                    self._in_hand = []
                if self._batch.jobs:
                    self._in_hand = self._batch.advance(self._keeps_row)
                    for job in self._in_hand:
                        if job.ended:
                            job.order.settle(self._reply(job))
                        else:
                            self._waiting.insert(0, job)
                    self._in_hand = []
        except Exception as error:
            self._recover(error)
        self.model.threads.observe(time.perf_counter() - started, time.process_time() - cpu_started)

    def _job(self, order: Order) -> Job:
        chat, context, request = self.model.chat, self.model.context, order.request
        too_long = f"The text does not fit in the model's context of {context:,} tokens"
        characters = sum(len(turn.content) for turn in request.messages) + len(order.continuation or "")
        if characters > context * _MOST_CHARACTERS_A_TOKEN:
            raise ProviderError(f"{too_long}.")
        if order.continuation is not None:
            job = Job(order, *chat.pair(request.messages, order.continuation))
            if not job.tokens:
                raise ProviderError("There is no text to score.")
        else:
            settings = request.settings
            if settings.room < 1 or (settings.temperature or 0) < 0 or not 0 <= (settings.top_p or 0) <= 1:
                raise ProviderError(
                    "max_tokens must be above 0, temperature 0 or more, and top_p from 0 to 1."
                )
            prompt, opening = (
                chat.prompt(request.messages, settings.reasoning) if request.messages else ([], "")
            )
            cap = max(1, min(settings.room, context - len(prompt)))
            job = Job(order, prompt, cap=cap, most=cap, opening=opening)
        if not job.prompt:
            raise ProviderError("The prompt is empty.")
        if job.longest > context:
            raise ProviderError(f"{too_long}: it has {job.longest - job.cap:,}.")
        return job

    def _begin(self, oldest: Job) -> None:
        """Start the oldest job, and with it those that can share its work."""
        fast = oldest.longest <= self.reach
        alike = [
            job
            for job in self._waiting
            if job.scoring == oldest.scoring and (job.longest <= self.reach) == fast
        ]
        if not fast:
            taken = self._run_plain(oldest, alike)
        elif oldest.scoring:
            self._in_hand = alike[: 2 * self.batch_size]
            totals = self._batch.score(self._in_hand)
            taken = self._settle_scores(alike[: len(totals)], totals)
        else:
            self._in_hand = self._refill(alike)
            taken = alike[: self._batch.start(self._in_hand)] if self._in_hand else []
        gone = set(taken)
        self._waiting = [job for job in self._waiting if job not in gone]

    def _keeps_row(self, job: Job) -> bool:
        """A job that is lengthened beyond what the batch can hold waits, and is taken up again later."""
        rows = len(self._batch.jobs)
        # The row knows nothing of tokens that were added for the model.
        goes_on = lengthen(job, self.model) and job.closed_at != len(job.tokens)
        return goes_on and job.longest <= self.reach and (rows == 1 or rows * job.longest <= self._room)

    def _refill(self, waiting: list[Job]) -> list[Job]:
        running = len(self._batch.jobs)
        free = self.batch_size - running
        # Starting rows costs a pass over all the weights, so a few are started together.
        if free < min(len(waiting), max(1, self.batch_size // 8)):
            return []
        longest = max((job.longest for job in self._batch.jobs), default=0)
        chosen: list[Job] = []
        for job in waiting[:free]:
            longest = max(longest, job.longest)
            rows = running + len(chosen) + 1
            if rows > 1 and rows * longest > self._room:
                break
            chosen.append(job)
        return chosen

    def _run_plain(self, oldest: Job, alike: list[Job]) -> list[Job]:
        # Neighbours in length waste the least on padding.
        jobs = [job for job in alike if job.cap == oldest.cap]
        jobs.sort(key=lambda job: abs(job.longest - oldest.longest))
        jobs = jobs[: self.batch_size]
        while len(jobs) > 1 and len(jobs) * max(job.longest for job in jobs) > _PLAIN_TOKENS[oldest.scoring]:
            jobs.pop()
        self._in_hand = jobs
        if oldest.scoring:
            return self._settle_scores(jobs, plain.score(self.model.network, jobs))
        plain.generate(self.model.network, jobs, self.model.chat.stops)
        ended = [job for job in jobs if not lengthen(job, self.model, steps=job.cap)]
        for job in ended:
            job.order.settle(self._reply(job))
        return ended

    def _settle_scores(self, jobs: list[Job], totals: list[float]) -> list[Job]:
        for job, total in zip(jobs, totals, strict=True):
            broken = ProviderError("The model's numbers overflowed. Try the dtype float32.")
            job.order.settle(Likelihood(total, len(job.tokens)) if math.isfinite(total) else broken)
        return jobs

    def _reply(self, job: Job) -> Reply:
        network, settings = self.model.network, job.order.request.settings
        used: dict[str, Any] = {
            "max_tokens": job.most,
            "temperature": settings.temperature if job.samples else 0,
        }
        if job.samples:
            used |= {name: v for name in ("top_p", "seed") if (v := getattr(settings, name)) is not None}
        if (penalty := network.generation_config.repetition_penalty or 1) != 1:
            used["repetition_penalty"] = penalty
        if settings.reasoning:
            used["reasoning"] = settings.reasoning
        if job.closed_at:
            used[THINKING_CLOSED] = True
        used |= {"device": network.device.type, "dtype": str(network.dtype).removeprefix("torch.")}
        text = self.model.chat.decode(job.tokens[:-1] if job.stopped else job.tokens)
        return make_reply(
            job.opening + text,
            cut=not job.stopped,
            stop_reason="stop" if job.stopped else "length" if job.cap >= job.most else "repetition",
            input_tokens=len(job.prompt),
            output_tokens=len(job.tokens),
            served_model=self.model.name,
            settings_used=used,
        )

    def _recover(self, error: Exception) -> None:
        """Fail the jobs that were under way, and start afresh for the rest."""
        jobs = {*self._in_hand, *self._batch.jobs}
        self._in_hand, self._batch = [], Batch(self.model.network, self.model.chat.stops, self._room)
        said = " ".join(str(error).split())[:300]
        out_of_memory = isinstance(error, MemoryError) or "memory" in said.lower()
        if out_of_memory and len(jobs) > 1:
            self.batch_size = max(1, min(self.batch_size, len(jobs)) // 2)
        for job in jobs:
            message = f"The model failed with {type(error).__name__}: {said}"
            job.order.settle(
                ProviderError(message, "transient" if out_of_memory and len(jobs) > 1 else "request")
            )
