"""Orders as tokens, and the choice of each next token."""

from dataclasses import dataclass, field
from typing import Any

import torch
from transformers import TopPLogitsWarper

from firsthand.providers.hf.orders import Order

# Below this, dividing by the temperature overflows, and sampling is greedy in all but name.
_COLDEST = 1e-4


@dataclass(slots=True, eq=False)
class Job:
    order: Order
    prompt: list[int]
    # For a likelihood, the tokens to score. For a reply, those written so far.
    tokens: list[int] = field(default_factory=list)
    # Where it is next looked at, and the most that this can rise to.
    cap: int = 0
    most: int = 0
    # The mark with which the chat template opened its thinking.
    opening: str = ""
    # How many tokens it had when its thinking was closed for it, if it was.
    closed_at: int = 0
    stopped: bool = False
    _random: Any = None

    @property
    def scoring(self) -> bool:
        return self.order.continuation is not None

    @property
    def longest(self) -> int:
        return len(self.prompt) + (len(self.tokens) if self.scoring else self.cap)

    @property
    def so_far(self) -> list[int]:
        return self.prompt + self.tokens

    @property
    def abandoned(self) -> bool:
        return self.order.future.done()

    @property
    def ended(self) -> bool:
        return self.stopped or len(self.tokens) >= self.cap or self.abandoned

    @property
    def samples(self) -> bool:
        return (self.order.request.settings.temperature or 0) >= _COLDEST

    def add(self, token: int, stops: frozenset[int]) -> None:
        self.tokens.append(token)
        self.stopped = token in stops

    def sample(self, logits: Any) -> int:
        """Each job draws from its own generator, so a seed gives the same reply in any batch."""
        settings = self.order.request.settings
        if self._random is None:
            self._random = torch.Generator()
            if settings.seed is None:
                self._random.seed()
            else:
                self._random.manual_seed(settings.seed % 2**63)
        scores = logits[None].float() / settings.temperature
        if settings.top_p is not None and settings.top_p < 1:
            scores = TopPLogitsWarper(settings.top_p)(None, scores)
        # One uniform draw against the running total costs a tenth of torch.multinomial.
        totals = scores[0].softmax(-1).cumsum(-1)
        draw = totals[-1] * (1 - torch.rand((), generator=self._random).item())
        return int(torch.searchsorted(totals, draw))


def choose(jobs: list[Job], logits: Any) -> list[int]:
    """The next token of each job, from one row of logits each."""
    likeliest = logits.argmax(-1).tolist()
    return [job.sample(logits[row]) if job.samples else likeliest[row] for row, job in enumerate(jobs)]
