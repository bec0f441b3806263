"""Taking people through a study by its real pages."""

import re
import secrets
from datetime import timedelta

from asgiref.sync import async_to_sync
from django.test import AsyncClient
from web.harness.cast import change_protocol, client_for, make_participant

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import duty, rolling
from firsthand.web.fieldwork.care.models import CareState, Duty
from firsthand.web.studies.callers import close_callers
from firsthand.web.studies.models import Purpose

JSON = {"Accept": "application/json"}
ELIGIBLE = {"adult": "yes", "q_member": "yes", "q_ready": "yes", "q_crisis": "no"}
UNDERSTOOD = {"check_pay": "yes", "check_content": "yes", "check_treatment": "no"}


def staff_up(study, facilitator, model_server, **changes):
    """Give the study a model and a facilitator on duty."""
    name = {"ko": "모델 가", "en": "Model A"}
    model = {"id": "a", "name": name, "model": "openai:secret-name", "base_url": model_server.url}
    change_protocol(study, **{"models": [model], **changes})
    duty.start(study, facilitator)


def pass_time(*people, **length):
    """Move the clock while the board, and these people's pages, stay open."""
    left = timedelta(**length)
    while left:
        step = min(left, timedelta(minutes=2, seconds=50) if people else left)
        clock.advance(seconds=step.total_seconds())
        Duty.objects.update(seen_at=clock.now())
        for person in people:
            person.post("/care/pulse/")
        left -= step


class Person:
    """A participant with one tab open."""

    def __init__(self, study=None, participant=None):
        self.participant = participant or make_participant(study)
        self.client = client_for(self.participant)

    def second_tab(self):
        return Person(participant=self.participant)

    @property
    def care_state(self):
        return CareState.objects.select_related("sitting", "alert").get(participant=self.participant)

    @property
    def day_replies(self):
        return rolling.total(self.care_state.spent).replies

    def post(self, path, **fields):
        return self.client.post(path, fields)

    def read(self, path="/take-part/"):
        return self.client.get(path, follow=True).text

    def where(self):
        """The journey's current page, or the path that it leads to in its place."""
        response = self.client.get("/take-part/", follow=True)
        if response.redirect_chain:
            return response.redirect_chain[-1][0]
        return str(response.context["page"])

    def answer(self, page, **fields):
        return self.post("/take-part/", page=page, **fields)

    def consent(self, without=(), **fields):
        self.answer("screening", **ELIGIBLE)
        choices = {purpose: "on" for purpose in Purpose.values if purpose not in without}
        self.answer("consent", **UNDERSTOOD, **choices, **fields)
        return self

    def walk_to(self, goal, distress=1):
        """Answer or skip each page until `goal`. Returns the pages passed."""
        passed = []
        while (page := self.where()) != goal:
            assert not page.startswith("/") and page not in (*passed, "done"), (page, passed)
            passed.append(page)
            self.answer(page, q_distress=distress, skip="")
        return passed

    def sit(self, baseline=1, **options):
        self.consent(**options)
        for page in self.participant.study.protocol.phases.baseline.questionnaires:
            self.answer(f"baseline/{page}", q_distress=baseline)
        self.answer("practice", skip="")
        self.answer("reflection", skip="")
        assert self.answer("sitting").url == "/sitting/"
        return self

    def send(self, text="Hello?", message_id=None, **fields):
        fields = {"text": text, "message_id": message_id or secrets.token_hex(8), **fields}
        return self.ask("/sitting/send/", fields).json()

    def retry(self, message_id):
        return self.ask("/sitting/retry/", {"turn": message_id}).json()

    @async_to_sync
    async def ask(self, path, fields, headers=JSON):
        """Each request has an event loop of its own here, so the model's connection must end with it."""
        client = AsyncClient()
        client.cookies = self.client.cookies
        try:
            return await client.post(path, fields, headers=headers)
        finally:
            await close_callers()

    def chat(self):
        return self.client.get("/sitting/", headers=JSON).json()

    def choose(self, **choices):
        """Change consent on their own page."""
        before = re.findall(r'name="was_allowed" value="(\w+)"', self.read("/me/"))
        allowed = [each for each in Purpose.values if choices.get(each, each in before)]
        return self.post("/me/choices/", was_allowed=before, allowed=allowed, confirmed="yes")
