"""Slowing down guesses without locking out a room that shares one address.

The limit that stops guessing is on what is guessed at: one account, one person's private words, or the
codes that begin with the same four characters. It holds however many browsers and addresses the guesser
has. An address's own count only changes what a wrong guess is told, so a right code from the same room
still gets in.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.http import HttpRequest

from firsthand.web.core import clock, vault
from firsthand.web.studies.accounts.models import Failure

T = TypeVar("T")
WINDOW = timedelta(minutes=5)
TRIES_A_TARGET = 10
TRIES_A_BROWSER = 10
TRIES_AN_ADDRESS = 30
# People choose words that are easy to remember, and someone who holds their card has weeks to guess.
WORDS_A_DAY = 30


class TooMany(Exception):
    pass


@dataclass(frozen=True)
class _Counter:
    name: str
    limit: int
    window: timedelta = WINDOW

    def is_spent(self) -> bool:
        recent = Failure.objects.filter(target=vault.digest(self.name), counts_until__gt=clock.now())
        return recent[: self.limit].count() >= self.limit

    def failure(self) -> Failure:
        return Failure(target=vault.digest(self.name), counts_until=clock.now() + self.window)


def attempt(request: HttpRequest, target: str, check: Callable[[], T | None]) -> T | None:
    """What `check` finds, or None for a wrong guess. Raises TooMany."""
    blocking = [_Counter(f"target {target}", TRIES_A_TARGET)]
    if browser := request.META.get("CSRF_COOKIE"):
        blocking.append(_Counter(f"browser {browser}", TRIES_A_BROWSER))
    if (found := _counted(blocking, check)) is not None:
        return found
    address = _Counter(f"address {request.META.get('REMOTE_ADDR')}", TRIES_AN_ADDRESS)
    address_is_spent = address.is_spent()
    address.failure().save()
    if address_is_spent:
        raise TooMany
    return None


def attempt_words(public_id: str, check: Callable[[], T | None]) -> T | None:
    """The same for one participant's private words. The rest of their room does not count against them."""
    limits = [
        _Counter(f"words {public_id}", TRIES_A_TARGET),
        _Counter(f"words a day {public_id}", WORDS_A_DAY, timedelta(days=1)),
    ]
    return _counted(limits, check)


def _counted(counters: list[_Counter], check: Callable[[], T | None]) -> T | None:
    if any(counter.is_spent() for counter in counters):
        raise TooMany
    if (found := check()) is None:
        Failure.objects.bulk_create(counter.failure() for counter in counters)
    return found


def forget_old_failures() -> None:
    Failure.objects.filter(counts_until__lte=clock.now()).delete()
