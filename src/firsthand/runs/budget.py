"""Counting what requests may cost, and stopping before a limit is passed."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

from firsthand.providers.room import MOST
from firsthand.records import Prompt, Reply, Settings, Trial

# A chat template wraps each message in a few tokens.
_TOKENS_A_MESSAGE = 8
NO_ROOM = "One more request could pass"


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


def estimate_tokens(text: str) -> int:
    """Without the model's tokenizer. A token for three bytes errs high for English and suits Korean."""
    return ceil(len(text.encode("utf-8", "surrogatepass")) / 3)


def estimate_input(prompt: Prompt) -> int:
    messages = sum(estimate_tokens(message.content) + _TOKENS_A_MESSAGE for message in prompt.messages)
    return messages + estimate_tokens(prompt.continuation or "")


def most_output(prompt: Prompt, settings: Settings) -> int:
    return settings.room if prompt.continuation is None else 0


class Use(NamedTuple):
    """What one request used, or may use."""

    model: str
    input_tokens: int
    output_tokens: int
    # US dollars, where the server states it.
    cost: float | None = None


def use_of(trial: Trial, reply: Reply) -> Use:
    if reply.outcome == "error":
        return Use(trial.model, reply.input_tokens or 0, reply.output_tokens or 0, reply.cost)
    return Use(
        trial.model,
        reply.input_tokens or estimate_input(trial.prompt),
        reply.output_tokens or estimate_tokens(reply.text + reply.reasoning),
        reply.cost,
    )


class Tally:
    """What is spent or set aside, and the most that may be. Processes that share a run share one."""

    def __init__(self, most_dollars: float | None, most_tokens: int | None) -> None:
        self.is_limited = most_dollars is not None or most_tokens is not None
        self.most_dollars = inf if most_dollars is None else most_dollars
        self.most_tokens = inf if most_tokens is None else most_tokens
        self.dollars = 0.0
        self.tokens = 0

    def add(self, dollars: float, tokens: int) -> None:
        self.dollars += dollars
        self.tokens += tokens

    async def add_if_room(self, dollars: float, tokens: int) -> bool:
        if (
            has_room := self.dollars + dollars <= self.most_dollars
            and self.tokens + tokens <= self.most_tokens
        ):
            self.add(dollars, tokens)
        return has_room


class Budget:
    """Limits on a whole run, its judge included, over every command that resumes it.

    A request sets aside the most that it can use before it is sent, so requests in flight cannot
    carry the run past a limit. Some servers bill thinking beyond the cap, so each request sets aside at
    least the most that one has used. Until that is known, all but the first allow for the longest thinking.
    """

    def __init__(self, settings: Settings, prices: Mapping[str, Price], tally: Tally) -> None:
        self.tally = tally
        self._settings = settings
        self._prices = prices
        self._most_written: dict[str, int] = {}
        self._in_flight: dict[str, tuple[float, int]] = {}
        self._reserving = asyncio.Lock()
        self._settled = asyncio.Event()

    async def reserve(self, trial: Trial, settings: Settings | None = None) -> str | None:
        """Wait for room for this trial. Returns the reason if there will never be any."""
        tally = self.tally
        if not tally.is_limited:
            return None
        room = most_output(trial.prompt, settings or self._settings)
        async with self._reserving:
            while True:
                self._settled.clear()
                unseen = MOST if self._in_flight else 0
                most = max(room, self._most_written.get(trial.model, unseen))
                dollars, tokens = self._amount(Use(trial.model, estimate_input(trial.prompt), most))
                if await tally.add_if_room(dollars, tokens):
                    self._in_flight[trial.id] = dollars, tokens
                    return None
                if not (self._in_flight or self._settled.is_set()):
                    break
                await self._settled.wait()
        return self._no_room(dollars)

    def limits(self, model: str) -> bool:
        """Whether a request to this model counts toward a limit."""
        is_paid = self._prices.get(model, Price(0, 0)) != Price(0, 0)
        return self.tally.most_tokens < inf or (self.tally.is_limited and is_paid)

    async def lacks_room(self, requests: Sequence[Use], times: int) -> str | None:
        """The reason if these requests, so many times over, may not fit. Nothing stays set aside.

        Each is taken to write at least as much as its model has so far.
        """
        dollars, tokens, unseen = 0.0, 0, MOST if times > 1 else 0
        for model, sent, room, _ in requests:
            # Near the limit a request's room shrinks by a quarter at a time, and must still hold its reply.
            most = max(room, self._most_written.get(model, unseen) * 4 // 3)
            cost, count = self._amount(Use(model, times * sent, times * most))
            dollars, tokens = dollars + cost, tokens + count
        async with self._reserving:
            if not await self.tally.add_if_room(dollars, tokens):
                return self._no_room(dollars)
            self.tally.add(-dollars, -tokens)
        return None

    def _no_room(self, dollars: float) -> str:
        tally = self.tally
        limit = (
            f"--max-cost (${tally.dollars:,.4f} of ${tally.most_dollars:,g} is spent)"
            if tally.dollars + dollars > tally.most_dollars
            else f"--max-total-tokens ({tally.tokens:,} of {tally.most_tokens:,} are used)"
        )
        return f"{NO_ROOM} {limit}. Raise it to go on."

    def settle(self, trial: Trial, reply: Reply | None) -> None:
        """Swap what was set aside, if anything, for what the reply used."""
        if not self.tally.is_limited:
            return
        dollars, tokens = self._in_flight.pop(trial.id, (0.0, 0))
        self.tally.add(-dollars, -tokens)
        if reply is not None:
            self.count(use_of(trial, reply))
        self._settled.set()

    def count(self, use: Use) -> None:
        if use.input_tokens:
            self._most_written[use.model] = max(use.output_tokens, self._most_written.get(use.model, 0))
        self.tally.add(*self._amount(use))

    def _amount(self, use: Use) -> tuple[float, int]:
        priced = self._prices.get(use.model, Price(0, 0)).of(use.input_tokens, use.output_tokens)
        return priced if use.cost is None else use.cost, use.input_tokens + use.output_tokens
