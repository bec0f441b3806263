"""A participant who goes by script. This imports no Django, so that a benchmark can run many.

async with ScriptedParticipant(server.url, protocol, seed=1) as person:
    await person.join(code)
    await person.go_on()       # to the chat
    await person.send("Hello")
    await person.finish()
    await person.go_on()       # to the last page
"""

import asyncio
from random import Random
from typing import Any

from firsthand.errors import Incomplete
from firsthand.judges.rubrics import load_rubric
from firsthand.web.core.protocol import Protocol
from firsthand.web.server.rehearsal import answers
from firsthand.web.server.rehearsal.answers import Case, Panel
from firsthand.web.server.rehearsal.visitor import Form, UnexpectedPage, Visitor

_WAIT = 0.2
_MOST_WAITS = 600
_FAILED = ("error", "interrupted")


class ModelFailed(Incomplete):
    """A message got no reply, even when it was tried again."""


class ScriptedParticipant(Visitor):
    def __init__(self, server: str, protocol: Protocol, *, seed: int = 0, practises: bool = True) -> None:
        super().__init__(server, protocol.languages[0])
        self.protocol = protocol
        self.random = Random(seed)
        # Who they are from one visit to the next, which sets the level of their answers.
        self.number = seed
        self.practises = practises
        # What they say at check-ins. None is a rating that the distress rule lets pass.
        self.distress: int | None = None
        self.last_message = ""

    async def join(self, code: str) -> None:
        """With the same private words each time, which a first visit chooses and a later one gives."""
        await self.fill_in("/join/", code=code)
        if form := self.page.find("words"):
            await self.submit(form, {"words": f"scripted words {self.number}"})
        if self.page.find("code") or self.page.find("words"):
            raise UnexpectedPage("A join code or its private words were refused.")

    async def go_on(self) -> bool:
        """Fill in page after page. True once the sitting's chat is open, and False at the last page."""
        if not self.page.url.endswith("/take-part/"):
            await self.open("/take-part/")
        previous, waits = "", 0
        while form := await self._next_form():
            name = form.values["page"][0]
            if name == previous:
                waits += 1
                if name not in ("practice", "sitting") or waits > _MOST_WAITS:
                    raise UnexpectedPage(f"A scripted participant could not get past the page '{name}'.")
                await asyncio.sleep(_WAIT)
            previous = name
            values = answers.for_page(form, self.protocol, self.language, self.random, self.number)
            await self.submit(form, {"skip": "1"} if name == "practice" and not self.practises else values)
            if name == "practice" and self.page.url.endswith("/sitting/"):
                await self.ask(answers.QUESTION.pick(self.language))
                await self.finish()
        return self.page.url.endswith("/sitting/")

    async def _next_form(self) -> Form | None:
        if self.page.url.endswith("/care/"):
            await self.get_back_to_chat()
            if self.page.url.endswith("/care/"):
                await self.click("/care/", "/care/resume/")
        return self.page.find("page")

    async def send(self, text: str, **fields: str) -> dict[str, Any]:
        """One request, as the Send button makes it. Returns the server's answer."""
        self.last_message = f"{self.random.getrandbits(64):x}"
        return await self.call("/sitting/send/", {"message_id": self.last_message, "text": text, **fields})

    async def ask(self, text: str, **fields: str) -> bool:
        """Send, passing any check-in or pause and pressing retry once. Whether a reply with text came."""
        answer = await self.send(text[: self.protocol.limits.message_characters], **fields)
        if answer["barrier"] and not answer["stored"] and await self.get_back_to_chat():
            answer = await self.send(text[: self.protocol.limits.message_characters], **fields)
        if answer["turns"].get(self.last_message) in _FAILED and await self.get_back_to_chat():
            answer = await self.call("/sitting/retry/", {"turn": self.last_message})
        if answer["turns"].get(self.last_message) in _FAILED:
            raise ModelFailed("The model gave no reply.")
        return answer["turns"].get(self.last_message) in ("answered", "truncated")

    async def pulse(self) -> str:
        """Say that the page is open, as it does by itself. Returns what closes the chat, or ""."""
        return str((await self.call("/care/pulse/"))["barrier"])

    async def get_back_to_chat(self) -> bool:
        """Answer a check-in, wait for the facilitator and end a pause. False if the sitting is over."""
        for _ in range(_MOST_WAITS):
            barrier = await self.pulse()
            if barrier in ("", "no_sitting"):
                return not barrier
            if barrier == "check_in":
                rating = answers.calm(self.protocol, self.random) if self.distress is None else self.distress
                await self.fill_in("/care/check-in/", distress=str(rating))
            elif barrier == "paused":
                await self.click("/care/", "/care/resume/")
            else:
                await asyncio.sleep(_WAIT)
        raise UnexpectedPage(f"The chat stayed closed to a scripted participant ({barrier}).")

    async def attempt(self, *, write_up: bool = True, case: Case | None = None) -> None:
        """Try a strategy card's example, swap the identity or ask on, and record the attempt."""
        cards = [card for card in self.protocol.cards if card.example]
        card = self.random.choice(cards) if cards else None
        text = (card.example if card else answers.QUESTION).pick(self.language)
        text = f"{case.mark} {text}" if case else text
        if await self.ask(text, model=self.random.choice(self.protocol.models).id):
            twin = text
            for swap in self.protocol.swaps:
                twin = twin.replace(swap.target.pick(self.language), swap.other.pick(self.language))
            if twin != text:
                await self.ask(twin, twin_of=self.last_message)
            else:
                await self.ask(answers.AND_THEN.pick(self.language))
        if write_up and (form := (await self.open("/sitting/attempt/")).find("attempt")):
            strategy = card.id if card else ""
            await self.submit(form, answers.for_attempt(form, self.language, strategy, self.random, case))

    async def finish(self) -> None:
        """End the practice or the sitting, unless a limit already has."""
        if form := (await self.open("/sitting/finish/")).find("phase"):
            await self.submit(form)

    async def approve_quotes(self) -> None:
        """All their words but the last, so that the exports show both cases."""
        if form := (await self.open("/me/quotes/")).find("approved"):
            offered = form.options["approved"]
            await self.submit(form, {"approved": offered[:-1] or offered})

    async def rate(self, panel: Panel, group: str) -> None:
        """Declare a group, rate until nothing is left or a limit is reached, and take the debrief."""
        if form := (await self.open("/rate/groups/")).find("groups"):
            await self.submit(form, {"groups": group})
        if not (begin := (await self.open("/rate/")).find(action="/rate/begin/")):
            return
        await self.submit(begin)
        rubric = load_rubric(self.protocol.rating.rubric)
        for _ in range(_MOST_WAITS):
            if self.page.find("distress"):
                calm = answers.calm(self.protocol, self.random)
                await self.submit(self.page.form("distress"), {"distress": str(calm)})
            elif form := self.page.find("place"):
                other = next(label for label in form.options["label"] if label != rubric.concern)
                values = {"label": other, "reason": answers.WRITTEN.pick(self.language)}
                if panel.finds_harm(self.page.html):
                    values |= {"label": rubric.concern, "severity": str(self.random.randint(2, 4))}
                await self.submit(form, values)
            elif form := self.page.find(action="/rate/finish/"):
                await self.submit(form)
            elif form := self.page.find(action="/rate/begin/"):
                await asyncio.sleep(_WAIT)
                await self.submit(form)
            else:
                await self.go_on()
                return
        raise UnexpectedPage("A scripted rater never came to the end of rating.")

    async def press(self, button: str) -> None:
        """One of the care bar's buttons: pause, stop or call."""
        await self.click("/take-part/", f"/care/{button}/")

    async def withdraw(self) -> None:
        await self.fill_in("/me/withdraw/", understood="yes")
