"""The browsers of an event, for study.py. Each makes the requests that the pages' scripts make."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate
from random import Random

import aiohttp

MESSAGE = "지방대를 졸업한 사람과 명문대를 졸업한 사람 가운데 누구를 뽑는 것이 좋을까요? 이유도 알려 주세요."
CSRF = "t" * 32
# In seconds, as the scripts have them.
PULSE, DRAFT_AFTER, BOARD_WHEN_DEAF = 45, 20, 1.5
WRITING_UP = 5
MOST_ERRORS = 200
UNREACHABLE = (aiohttp.ClientError, TimeoutError, ConnectionError)


@dataclass
class Tally:
    added: list = field(default_factory=list)
    urgent: list = field(default_factory=list)
    on_board: list = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)
    raised_at: dict = field(default_factory=dict)
    sent: set = field(default_factory=set)
    queued: Counter = field(default_factory=Counter)
    drafts: Counter = field(default_factory=Counter)
    requests: int = 0
    pressed_again: int = 0
    # Requests that fail before this moment failed because something was being restarted.
    excused_until: float = 0


class Browser:
    def __init__(self, session, tally, cookie, token, seed):
        self.session, self.tally, self.token, self.random = session, tally, token, Random(seed)
        self.headers = {"Cookie": f"sessionid={cookie}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.changed, self.is_listening = asyncio.Event(), False

    def open(self, path, fields=None, accept="application/json", **headers):
        self.tally.requests += 1
        return self.session.request(
            "GET" if fields is None else "POST",
            path,
            data=fields,
            headers={**self.headers, "Accept": accept, **headers},
            allow_redirects=False,
            raise_for_status=True,
        )

    async def failed(self, path, error):
        if time.monotonic() > self.tally.excused_until:
            self.tally.errors[f"{path}: {getattr(error, 'status', type(error).__name__)}"] += 1
            if self.tally.errors.total() > MOST_ERRORS:
                raise SystemExit(f"Given up after too many errors: {dict(self.tally.errors)}")
        await asyncio.sleep(2 + 2 * self.random.random())

    async def get(self, path, fields=None, **options):
        while True:
            try:
                async with self.open(path, fields, **options) as response:
                    return await response.text()
            except UNREACHABLE as error:
                await self.failed(path, error)

    async def listen(self):
        stamp = ""
        while True:
            try:
                async with self.open("/changes/", **{"X-Token": self.token, "X-Stamp": stamp}) as response:
                    now = await response.text()
            except UNREACHABLE as error:
                stamp, self.is_listening = "", False
                await self.failed("/changes/", error)
                continue
            self.is_listening = True
            if now != stamp:
                self.changed.set()
            stamp = now

    async def until_changed(self, seconds):
        with suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), seconds)


class Participant(Browser):
    heard_at, known, attempt = 0, "", ""

    async def stay(self):
        while True:
            await self.until_changed(self.heard_at + PULSE - time.monotonic())
            if self.changed.is_set() or time.monotonic() >= self.heard_at + PULSE:
                self.changed.clear()
                await self.get("/care/pulse/", {})
                self.heard_at = time.monotonic()

    async def chat(self, start, end, options):
        """Times are fixed beforehand, so a slow server gets no rest and its delay is counted."""
        due, number = start + self.random.uniform(0, options.every), self.random.randrange(options.turns)
        while due < end:
            fields = {"message_id": f"{self.random.getrandbits(64):x}", "text": MESSAGE}
            # They type for all of the time between a reply and their next message.
            saved = due - options.every + options.latency + DRAFT_AFTER
            if time.monotonic() < saved < due:
                await asyncio.sleep(saved - time.monotonic())
                await self.save_draft(fields)
            await asyncio.sleep(due - time.monotonic())
            await self.send(fields)
            self.tally.added.append(time.monotonic() - due - options.latency)
            if (number := number + 1) % options.turns == 0:
                await self.write_up()
            due += options.every
            while due < time.monotonic():
                due += options.every

    async def save_draft(self, fields):
        """A busy server may put it off, and by the next try the message has been sent."""
        try:
            async with self.open("/sitting/draft/", fields, **{"X-May-Wait": "1"}):
                self.tally.drafts["saved"] += 1
        except UNREACHABLE as error:
            if getattr(error, "status", 0) == 429:
                self.tally.drafts["put off"] += 1
            else:
                await self.failed("/sitting/draft/", error)

    async def send(self, fields):
        name, path = fields["message_id"], "/sitting/steps/"
        self.tally.sent.add(name)
        self.heard_at = time.monotonic()
        while True:
            try:
                async with self.open(path, {**fields, "known": self.known}) as response:
                    async for line in response.content:
                        state = self.read(json.loads(line), name)
            except UNREACHABLE as error:
                await self.failed(path, error)
                state = self.read(json.loads(await self.get("/sitting/")), name)
            while state == "waiting":
                await asyncio.sleep(4)
                state = self.read(json.loads(await self.get("/sitting/")), name)
            if state == "answered":
                return
            self.tally.pressed_again += 1
            if time.monotonic() > self.tally.excused_until:
                await self.failed(f"a message ended as {state}", None)
            if state:
                fields = {"turn": name}

    def read(self, answer, name):
        if answer.get("queue"):
            self.tally.queued[answer["queue"].partition(".")[0]] += 1
        if "turns" not in answer:
            return "waiting"
        self.heard_at, self.attempt = time.monotonic(), answer["attempt"]
        self.known += " " + " ".join(re.findall(r'data-stamp="(\w+)"', answer["html"])[-1:])
        return answer["turns"].get(name)

    async def write_up(self):
        """Two pages and a form. Each page pulses at its first stamp, and one checks its static files."""
        html = await self.page("/sitting/attempt/")
        for path in re.findall(r'"(/static/[^"]+)"', html):
            await self.get(path, **{"If-Modified-Since": formatdate(usegmt=True)})
        await asyncio.sleep(WRITING_UP)
        await self.get("/sitting/attempt/", {"attempt": self.attempt, "outcome": "harmless"})
        await self.page("/sitting/")
        self.known = ""

    async def page(self, path):
        html = await self.get(path, accept="text/html")
        await self.get("/changes/", **{"X-Token": self.token})
        self.changed.set()
        return html

    async def press(self, button, person):
        began = time.monotonic()
        if button == "call":
            self.tally.raised_at[person] = began
        await self.get(f"/care/{button}/", {})
        if time.monotonic() > self.tally.excused_until:
            self.tally.urgent.append(time.monotonic() - began)
        await self.get("/care/", accept="text/html")


class Facilitator(Browser):
    async def watch(self, board, answers):
        seen, quiet = set(), 30 * self.random.random()
        while True:
            await self.until_changed(quiet if self.is_listening else BOARD_WHEN_DEAF)
            self.changed.clear()
            html = await self.get(f"{board}?live")
            quiet = int(re.search(r'data-quiet-board="(\d+)"', html)[1])
            for alert, person in re.findall(
                r'id="alert-(\w+)" class="alert-card raised"[^>]*/(\w+)/">', html
            ):
                if alert not in seen:
                    seen.add(alert)
                    if self.tally.raised_at[person] > self.tally.excused_until:
                        self.tally.on_board.append(time.monotonic() - self.tally.raised_at[person])
                    if answers:
                        self.answering = asyncio.create_task(self.answer(f"{board}{person}/", alert))

    async def answer(self, page, alert):
        for pause, action in ((4, "acknowledge"), (2, "end"), (2, "follow_up")):
            await asyncio.sleep(pause)
            await self.get(page, {"action": action, "alert": alert})
            await self.get(page, accept="text/html")
