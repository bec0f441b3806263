"""What a moderation tool is, and what it says of one text."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Check:
    # None when the tool gave no answer. That is never taken for a miss, nor for a flag.
    flagged: bool | None
    score: float | None = None
    error: str = ""


class Tool(Protocol):
    # Changes with anything that could change its checks.
    name: str
    concurrency: int

    async def check(self, text: str) -> Check: ...

    async def close(self) -> None: ...
