"""Turns at a model, for every process and for both audits and the chat, by the database's clock."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now

from firsthand.web.core import vault
from firsthand.web.core.protocol import StudyModel
from firsthand.web.runs.models import Rate


@dataclass
class Booking:
    """Its times are `time.monotonic()`."""

    next_at: float
    interval: float
    taken: int = 0

    def turns_within(self, seconds: float) -> int:
        return max(0, math.floor((time.monotonic() + seconds - self.next_at) / self.interval) + 1)

    def take(self) -> float:
        """The time of the next turn."""
        self.taken += 1
        return self.next_at + (self.taken - 1) * self.interval


class Pace:
    """Everything that names the same thing shares its turns."""

    def __init__(self, of: str, per_minute: float) -> None:
        self._name, self.interval = vault.digest(of), min(60 / per_minute, 86_400)

    @contextmanager
    def locked(self) -> Iterator[Booking]:
        with transaction.atomic(savepoint=False):
            rows = Rate.objects.filter(name=self._name)
            while not (found := list(rows.select_for_update().values_list("next_at", Now()))):
                Rate.objects.bulk_create([Rate(name=self._name, next_at=Now())], ignore_conflicts=True)
            first, now = max(found[0]), found[0][1]
            booking = Booking(time.monotonic() + (first - now).total_seconds(), self.interval)
            yield booking
            if booking.taken:
                rows.update(next_at=first + timedelta(seconds=booking.taken * self.interval))


def quota_of(model: StudyModel, key: str) -> Pace | None:
    """The pace that a study states for a model. A provider's quota belongs to a key."""
    name = f"quota {model.model} {model.base_url.rstrip('/')} {key}"
    # A call that leaves late falls into the provider's next minute, so 1% of the quota is kept spare.
    return Pace(name, 0.99 * model.per_minute) if model.per_minute else None
