"""The limits that every process on a run keeps together, through the database."""

import asyncio
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from firsthand.runs.budget import Tally
from firsthand.runs.options import Options
from firsthand.web.core import vault
from firsthand.web.runs.bridge import Bridge
from firsthand.web.runs.models import Rate, Run


class SharedTally(Tally):
    """Room is set aside in the database before a request. What is left over goes back with the next.

    What a killed process had set aside stays spent until the run is resumed, since it may have been billed.
    """

    def __init__(self, run: Run, options: Options, bridge: Bridge) -> None:
        super().__init__(options.max_cost, options.max_total_tokens)
        self._row = Run.objects.filter(pk=run.pk, round=run.round)
        self._bridge = bridge
        self._unsent = (0.0, 0)

    def add(self, dollars: float, tokens: int) -> None:
        self._unsent = self._unsent[0] + dollars, self._unsent[1] + tokens

    async def add_if_room(self, dollars: float, tokens: int) -> bool:
        await self.send()
        return await self._bridge.query(lambda: self._take(dollars, tokens))

    async def send(self) -> None:
        (dollars, tokens), self._unsent = self._unsent, (0.0, 0)
        if dollars or tokens:
            change = {"dollars": F("dollars") + dollars, "tokens": F("tokens") + tokens}
            await asyncio.shield(self._bridge.query(lambda: self._row.update(**change)))

    def _take(self, dollars: float, tokens: int) -> bool:
        room = {"dollars__lte": self.most_dollars - dollars, "tokens__lte": self.most_tokens - tokens}
        with_room = self._row.filter(**{name: most for name, most in room.items() if most != float("inf")})
        if with_room.update(dollars=F("dollars") + dollars, tokens=F("tokens") + tokens):
            return True
        self.dollars, self.tokens = self._row.values_list("dollars", "tokens").first() or (0.0, 0)
        return False


class SharedPace:
    """Hands out turns at one model on one server, to every process and every run that limits its pace."""

    def __init__(self, model: str, endpoint: str, per_minute: float, bridge: Bridge) -> None:
        self._name = vault.digest(f"{model} {endpoint}")
        self._interval = timedelta(seconds=min(60 / per_minute, 86_400))
        self._bridge = bridge
        self._booking = asyncio.Lock()

    async def turn(self) -> None:
        # One booking at a time, so that a process that stops leaves at most one turn unused.
        async with self._booking:
            await asyncio.sleep(await self._bridge.query(self._book))

    def _book(self) -> float:
        """The seconds until the turn, by the database's clock."""
        with transaction.atomic():
            rates = Rate.objects.filter(name=self._name)
            if not rates.exists():
                Rate.objects.bulk_create([Rate(name=self._name, next_at=Now())], ignore_conflicts=True)
            next_at, now = rates.select_for_update().values_list("next_at", Now()).get()
            at = max(next_at, now)
            rates.update(next_at=at + self._interval)
        return float((at - now).total_seconds())
