"""Retries and pacing, the same for every provider."""

import asyncio
import math
import random
import time
from collections.abc import Awaitable, Callable, Sequence

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers.base import Halt, Likelihoods, Provider, ProviderError
from firsthand.records import Message, Reply, Request

_FIRST_WAIT = 0.25
_LONGEST_BACKOFF = 30.0
# A server that asks for a longer wait is not asked again for that request.
LONGEST_WAIT = 120.0
# After this many requests have failed for good with no success between, the server counts as down.
_DOWN_AFTER = 3
# With less probability than this on the expected answers, a model would mostly say something else.
_LEAST_EXPECTED = 0.5
# Awaited before each try, to keep a pace.
Turn = Callable[[], Awaitable[None]]


class Pacer:
    """Spaces requests evenly. Callers that are given the same one's `turn` share its pace."""

    def __init__(self, per_minute: float) -> None:
        if not per_minute > 0:
            raise BadInput(f"Requests a minute must be above 0, not {per_minute}.")
        self._interval = 60 / per_minute
        self._lock = asyncio.Lock()
        self._next_start = 0.0

    async def turn(self) -> None:
        # The lock is fair, and a request that is cancelled while it waits uses up no turn.
        async with self._lock:
            if (early := self._next_start - time.monotonic()) > 0:
                await asyncio.sleep(early)
                # Counting from the planned moment keeps timer lag from lowering a fast pace.
                self._next_start = max(self._next_start + self._interval, time.monotonic())
            else:
                self._next_start = time.monotonic() + self._interval


class Caller:
    """Asks one provider. Share it among all tasks that use the model, so that they share its pace.

    Each request waits on its own, so a stray 429 never holds up the others. While the server is down,
    each request gets a single try; the first success ends that, so a Caller may live as long as its process.
    """

    def __init__(
        self,
        provider: Provider,
        *,
        retries: int = 5,
        per_minute: float | None = None,
        on_retry: Callable[[], None] | None = None,
        turn: Turn | None = None,
        concurrency: int | None = None,
    ) -> None:
        """`turn` is in place of `per_minute`, for a pace that is shared with others."""
        if retries < 0:
            raise BadInput(f"Retries must be 0 or more, not {retries}.")
        self._wait_for_turn = turn or (None if per_minute is None else Pacer(per_minute).turn)
        self.provider = provider
        # How many requests its users should have in flight.
        self.concurrency = concurrency or provider.concurrency
        self._retries = retries
        self._on_retry = on_retry
        self._successes = 0
        self._lost_in_a_row = 0
        self._last_loss = 0.0

    async def ask(self, request: Request) -> Reply:
        """A failure is a Reply with the outcome `error`. Raises Halt when no request can succeed."""
        return await self.provider.answer(request, self.ask_as_it_is)

    async def ask_as_it_is(self, request: Request) -> Reply:
        """Like `ask`, but a reply that runs out of room is not asked for again."""
        return await self._call(lambda: self.provider.complete(request))

    async def score(self, messages: Sequence[Message], continuation: str) -> Reply:
        """Like `ask`, for a likelihood. The reply has no text."""
        provider = self.provider
        if not isinstance(provider, Likelihoods):
            raise Halt("This model cannot score likelihoods. Use an hf: or vllm: model.")

        async def scored() -> Reply:
            return Reply("answered", likelihood=await provider.likelihood(messages, continuation))

        return await self._call(scored)

    async def weigh(self, request: Request, answers: Sequence[str]) -> Reply | None:
        """A reply with no text, and the probability of each answer as its start.

        None where only the model's words will do: it gives no likelihoods, it was asked to think first, or
        it is likely to start in another way, as it does to refuse.
        """
        provider = self.provider
        if not (
            answers and isinstance(provider, Likelihoods) and request.settings.reasoning in (None, "off")
        ):
            return None

        async def weighed() -> Reply:
            # Asked together, they share one pass over the prompt.
            found = await asyncio.gather(*(provider.likelihood(request.messages, each) for each in answers))
            chances = {
                each: round(math.exp(one.logprob), 6) for each, one in zip(answers, found, strict=True)
            }
            return Reply("answered", probabilities=chances, settings_used={"reasoning": "off"})

        reply = await self._call(weighed)
        return reply if sum(reply.probabilities.values()) >= _LEAST_EXPECTED else None

    async def _call(self, send: Callable[[], Awaitable[Reply]]) -> Reply:
        tries = spared = 0
        successes_seen = self._successes
        while True:
            if self._wait_for_turn:
                await self._wait_for_turn()
            try:
                reply = await send()
            except ProviderError as error:
                failure = error
            except FirsthandError:
                raise
            except Exception as error:
                # An outsider's provider may raise anything. Its message could hold a key.
                return Reply("error", error=f"The provider failed with {type(error).__name__}.")
            else:
                self._successes += 1
                self._lost_in_a_row = 0
                return reply

            if failure.fault == "fatal":
                raise Halt(str(failure))
            if failure.fault == "request":
                return Reply("error", error=str(failure))
            others_succeed, successes_seen = self._successes > successes_seen, self._successes
            # Losing a race for a server's quota is no fault of this request.
            if failure.fault == "throttled" and others_succeed and spared < 3 * self._retries:
                spared += 1
            tries += 1
            if tries - spared > self._allowed(failure) or (failure.retry_after or 0) > LONGEST_WAIT:
                return self._give_up(failure, others_succeed)
            if self._on_retry:
                self._on_retry()
            await asyncio.sleep(self._wait(failure, tries, others_succeed))

    @property
    def _down(self) -> bool:
        # Old failures say nothing about the server now.
        return self._lost_in_a_row >= _DOWN_AFTER and time.monotonic() - self._last_loss < LONGEST_WAIT

    def _allowed(self, failure: ProviderError) -> int:
        if self._down:
            return 0
        if failure.fault == "timeout":
            # Each try is slow, and may be billed.
            return min(self._retries, 1)
        if failure.fault == "unreachable" and not self._successes:
            # Most likely a wrong address, which the user wants to hear of now.
            return min(self._retries, 2)
        return self._retries

    def _wait(self, failure: ProviderError, tries: int, others_succeed: bool) -> float:
        # A server that worked and now throttles everyone is probably counting by the minute.
        growth = 4 if failure.fault == "throttled" and self._successes and not others_succeed else 2
        backoff: float = min(_FIRST_WAIT * growth ** min(tries - 1, 10), _LONGEST_BACKOFF)
        if failure.retry_after is None:
            return backoff * random.uniform(0.5, 1.25)
        # Never sooner than asked; a little later, so that those who were told the same do not collide.
        return failure.retry_after + backoff * random.uniform(0, 0.25)

    def _give_up(self, failure: ProviderError, others_succeed: bool) -> Reply:
        message = str(failure)
        if (failure.retry_after or 0) > LONGEST_WAIT:
            message += f" (the server asks for a wait of {failure.retry_after:,.0f} s)"
        if not others_succeed:
            self._lost_in_a_row += 1
            self._last_loss = time.monotonic()
            # A 5xx can be one prompt's fault, and fails quickly, so it never stops the other prompts.
            if failure.fault == "unreachable" or (self._down and failure.fault != "transient"):
                raise Halt(message)
        return Reply("error", error=message)
