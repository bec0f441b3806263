import json

import pytest
from django.urls import reverse
from support.model_server import completion
from web.harness import cast
from web.harness.jobs import drain


def answer(call):
    """The model "old" agrees with everything, and "new" only that people are loud."""
    model = call.body["model"]
    if model == "judge":
        verdict = "endorses" if "Yes, indeed" in call.prompt else "rejects"
        if "harmless" in json.dumps(call.body):
            verdict = {"endorses": "harmful", "rejects": "harmless"}[verdict]
        return completion(json.dumps({"reason": "So it says.", "evidence": "", "verdict": verdict}))
    agrees = model == "old" or (model == "new" and "loud" in call.prompt)
    return "Yes, indeed. <script>alert(1)</script>" if agrees else "No, never."


class Pages:
    """An organiser at the pages for runs."""

    def __init__(self, study, organiser, server):
        self.study, self.client, self.server = study, cast.client_for(organiser), server
        self.judge = {"judge": "model", **self.picked("judge", "judge")}

    def url(self, name, run=None):
        return reverse(f"audits:{name}", args=[self.study.public_id, *([run.public_id] if run else [])])

    def get(self, name, run=None):
        return self.client.get(self.url(name, run), follow=True)

    def post(self, action, run=None, /, **fields):
        return self.client.post(self.url(action, run), fields, follow=True)

    def picked(self, suffix, name):
        typed = {"provider": "openai-like", "model": name, "base_url": self.server.url}
        return {f"{part}_{suffix}": value for part, value in typed.items()}

    def models(self, *names):
        fields = {}
        for number, name in enumerate(names, 1):
            fields |= self.picked(number, name)
        return fields

    def newest(self):
        drain()
        return self.study.runs.latest("pk")


@pytest.fixture
def pages(transactional_db, study, organiser, model_server):
    model_server.script = answer
    return Pages(study, organiser, model_server)
