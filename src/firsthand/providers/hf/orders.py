"""What is asked of a local model's thread."""

from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from firsthand.records import Request


@dataclass(frozen=True, slots=True, eq=False)
class Order:
    """A request for a reply or, with a continuation, for a likelihood."""

    request: Request
    continuation: str | None
    future: Future[Any]

    def settle(self, result: object) -> None:
        # The asker may have cancelled at any moment.
        with suppress(InvalidStateError):
            if isinstance(result, Exception):
                self.future.set_exception(result)
            else:
                self.future.set_result(result)
