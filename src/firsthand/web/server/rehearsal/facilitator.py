"""A facilitator who goes by script: on duty, watching the board, and answering each alert."""

import asyncio

from firsthand.web.server.rehearsal.pages import Form
from firsthand.web.server.rehearsal.visitor import Visitor

_WORDS = "This is a rehearsal. How are you feeling?"


class ScriptedFacilitator(Visitor):
    def __init__(self, server: str, study_id: str) -> None:
        super().__init__(server)
        self._board = f"/studies/{study_id}/board/"
        self._words = f"/studies/{study_id}/words/"

    async def go_on_duty(self, sign_in_link: str) -> None:
        await self.open(sign_in_link)
        await self.submit(self.page.form(action=sign_in_link))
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
