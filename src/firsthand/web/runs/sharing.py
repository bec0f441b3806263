"""The limits that every process on a run keeps together, through the database."""

import asyncio
import time
from functools import partial

from django.db.models import F

from firsthand.runs.budget import Tally
from firsthand.runs.options import Options
from firsthand.web.runs.access import Model
from firsthand.web.runs.bridge import Bridge
from firsthand.web.runs.models import Run
from firsthand.web.runs.pace import Pace, quota_of
from firsthand.web.studies import keys
from firsthand.web.studies.models import Study

_QUOTA_BOOKED_AHEAD = 0.1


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
    """An audit's turns at one model: within its own pace, and within the quota that an open study states."""

    def __init__(self, model: Model, paced_as: Model, per_minute: float | None, bridge: Bridge) -> None:
        # Every run that sets a pace for this model at this address shares these turns.
        name = f"{paced_as.name} {paced_as.base_url.rstrip('/')}"
        self._own = Pace(name, per_minute) if per_minute else None
        self._quota = _quota_for(model)
        self._bridge = bridge
        self._booking = asyncio.Lock()

    async def turn(self) -> None:
        # One booking at a time, so that a process that stops leaves at most one turn unused.
        async with self._booking:
            # The quota is not booked far ahead, so that participants get its turns first.
            for pace, ahead in ((self._own, 86_400 * 365), (self._quota, _QUOTA_BOOKED_AHEAD)):
                while pace:
                    at, is_booked = await self._bridge.query(partial(_book, pace, ahead))
                    await asyncio.sleep(at - time.monotonic() - (0 if is_booked else ahead / 2))
                    if is_booked:
                        break


def _book(pace: Pace, ahead: float) -> tuple[float, bool]:
    """The time of the next turn, and whether it was near enough to be taken."""
    with pace.locked() as booking:
        return (booking.take(), True) if booking.turns_within(ahead) else (booking.next_at, False)


def _quota_for(audited: Model) -> Pace | None:
    for study in Study.objects.filter(status=Study.Status.OPEN):
        for model in (each for each in study.protocol.models if each.per_minute):
            is_same = (model.model, model.base_url.rstrip("/")) == (
                audited.name,
                audited.base_url.rstrip("/"),
            )
            if is_same and keys.key_for(study, model) == audited.key:
                return quota_of(model, audited.key)
    return None
