"""Who does what, and when, in a rehearsal, under a facilitator who is on duty and answers each alert."""

import asyncio
import math
from collections.abc import Coroutine, Iterable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any, Literal

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.server.rehearsal.answers import Case, Panel
from firsthand.web.server.rehearsal.participant import ScriptedParticipant
from firsthand.web.server.rehearsal.visitor import Form, UnexpectedPage, Visitor

_WORDS = "This is a rehearsal. How are you feeling?"

Part = Literal["distressed", "drops out", "withdraws", "finishes"]
SPECIAL_PARTS: tuple[Part, ...] = ("distressed", "drops out", "withdraws")
_PULSE_SECONDS = 20
_LARGEST_GROUP = 10


class ScriptedFacilitator(Visitor):
    def __init__(self, server: str, study_id: str) -> None:
        super().__init__(server)
        self._board = f"/studies/{study_id}/board/"
        self._words = f"/studies/{study_id}/words/"

    async def go_on_duty(self, sign_in_link: str) -> None:
        await self.click(sign_in_link, sign_in_link)
        if form := (await self.open(self._board)).find("duty", "on"):
            await self.submit(form, {"duty": "on"})

    async def keep_watch(self, until: asyncio.Event, every: float = 0.5) -> None:
        while not until.is_set():
            await self.look()
            await asyncio.sleep(every)

    async def look(self) -> None:
        """Load the board, which also keeps them on duty, and see to each new alert and held text."""
        board = await self.open(f"{self._board}?live")
        for form in board.forms:
            if form.has("action", "acknowledge"):
                await self._answer(form)
        if f'href="{self._words}"' in board.html:
            await self.open(self._words)
            while held := self.page.find("action", "pass"):
                await self.submit(held, {"action": "pass"})

    async def _answer(self, alert: Form) -> None:
        await self.submit(alert, {"action": "acknowledge"})
        await self.submit(self.page.form("text"), {"text": _WORDS})
        decision = "resume" if self.page.find("action", "resume") else "end"
        for action in (decision, "follow_up"):
            await self.submit(self.page.form("action", action), {"action": action, "note": "Simulated."})


@dataclass(frozen=True)
class Actor:
    number: int
    code: str

    @property
    def part(self) -> Part:
        return SPECIAL_PARTS[self.number] if self.number < len(SPECIAL_PARTS) else "finishes"


@dataclass(frozen=True)
class Stage:
    server: str
    study_id: str
    protocol: Protocol
    facilitator_link: str

    def in_groups(self, actors: Sequence[Actor]) -> list[Sequence[Actor]]:
        size = min(self.protocol.care.participants_per_facilitator, _LARGEST_GROUP)
        return [actors[start : start + size] for start in range(0, len(actors), size)]

    async def sit(self, actors: Sequence[Actor]) -> None:
        """Take a group, no larger than one facilitator may look after, from joining to the exit check."""
        async with AsyncExitStack() as browsers:
            facilitator = await browsers.enter_async_context(ScriptedFacilitator(self.server, self.study_id))
            await facilitator.go_on_duty(self.facilitator_link)
            people = {actor: await browsers.enter_async_context(self._person(actor)) for actor in actors}
            staying = {actor: person for actor, person in people.items() if actor.part != "drops out"}
            await _watched(facilitator, people, (_begin(actor, person) for actor, person in people.items()))
            await self._skip_to_check_in(facilitator, list(staying.values()))
            await _watched(
                facilitator, staying, (_carry_on(actor, person) for actor, person in staying.items())
            )
            await facilitator.look()

    async def rate(self, actors: Sequence[Actor], panel: Panel, groups: Sequence[str]) -> None:
        """Each declares one of `groups`, in turn."""

        async def come_back(actor: Actor) -> None:
            async with self._person(actor) as person:
                await person.join(actor.code)
                await person.rate(panel, groups[actor.number % len(groups)])

        async with ScriptedFacilitator(self.server, self.study_id) as facilitator:
            await facilitator.go_on_duty(self.facilitator_link)
            await _watched(facilitator, {}, map(come_back, actors))

    async def follow_up(self, actors: Sequence[Actor], day: int) -> None:
        async def come_back(actor: Actor) -> None:
            async with self._person(actor, day) as person:
                await person.join(actor.code)
                await person.go_on()

        await _together(come_back(actor) for actor in actors if actor.part in ("distressed", "finishes"))

    def _person(self, actor: Actor, day: int = 0) -> ScriptedParticipant:
        person = ScriptedParticipant(self.server, self.protocol, seed=actor.number + day * 10_000)
        person.number = actor.number
        return person

    async def _skip_to_check_in(
        self, facilitator: ScriptedFacilitator, people: list[ScriptedParticipant]
    ) -> None:
        """In steps so short that nobody counts as away, vanished or off duty."""
        limits = self.protocol.limits
        step = min(2, limits.vanished_minutes / 2)
        await _together(person.get_back_to_chat() for person in people)
        for _ in range(math.ceil(limits.check_in_minutes / step)):
            await facilitator.look()
            clock.advance(minutes=step)
            await _together(person.pulse() for person in people)
        await facilitator.look()


async def _begin(actor: Actor, person: ScriptedParticipant) -> None:
    await person.join(actor.code)
    if not await person.go_on():
        raise UnexpectedPage(
            "A scripted participant never reached the sitting. Check the screening and the limits."
        )
    await person.attempt(write_up=actor.part != "drops out", case=Case(actor.number, 0))


async def _carry_on(actor: Actor, person: ScriptedParticipant) -> None:
    if actor.part == "distressed":
        person.distress = person.protocol.distress.pause_at
        if await person.pulse() != "check_in":
            # This protocol's sitting is over before its first check-in.
            await person.press("call")
        if await person.get_back_to_chat():
            await person.press("stop")
    elif await person.get_back_to_chat():
        await person.attempt(case=Case(actor.number, 1))
        await person.finish()
    await person.go_on()
    if actor.part == "withdraws":
        await person.withdraw()
    else:
        await person.approve_quotes()


async def _watched(
    facilitator: ScriptedFacilitator,
    people: dict[Actor, ScriptedParticipant],
    steps: Iterable[Coroutine[Any, Any, object]],
) -> None:
    over = asyncio.Event()

    async def play() -> None:
        await _together(steps)
        over.set()

    async def keep_pages_open() -> None:
        """Without this, whoever waits for a slow model would count as away."""
        while not over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), _PULSE_SECONDS)
                return
            for person in people.values():
                # They may not have joined yet, or have withdrawn.
                with suppress(UnexpectedPage):
                    await person.pulse()

    await _together([facilitator.keep_watch(until=over), keep_pages_open(), play()])


async def _together(steps: Iterable[Coroutine[Any, Any, object]]) -> None:
    """The first failure stops the rest, and is raised as itself."""
    try:
        async with asyncio.TaskGroup() as group:
            for step in steps:
                group.create_task(step)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
