"""The number of queries in each request that a large event repeats. Each costs CPU 10,000 times over."""

import re
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import client_for

from firsthand.records import Reply
from firsthand.web.fieldwork.care import board, duty, gate
from firsthand.web.fieldwork.sittings import conversation, transcript, turns

NOT_COUNTED = re.compile(r"BEGIN|COMMIT|SAVEPOINT|last_insert_rowid")


def test_the_busiest_requests_make_few_queries(study, facilitator, model_server, monkeypatch):
    # On a slow machine these would fall due, and add their queries.
    monkeypatch.setattr(gate, "_WRITE_TIME_EVERY", timedelta(hours=1))
    monkeypatch.setattr(gate, "LEASE", timedelta(hours=1))
    monkeypatch.setattr(duty, "_WRITE_EVERY", timedelta(hours=1))
    monkeypatch.setattr(board, "_SHARED_FOR_SECONDS", 3600)
    staff_up(study, facilitator, model_server)
    ana, carer, counts = Person(study).sit(), client_for(facilitator), {}
    attempt, page = ana.send()["attempt"], f"/studies/{study.public_id}/board/"
    carer.get(page)

    @contextmanager
    def counting(name):
        with CaptureQueriesContext(connection) as queries:
            yield
        counts[name] = sum(not NOT_COUNTED.search(query["sql"]) for query in queries)

    with counting("draft"):
        assert ana.post("/sitting/draft/", text="Wh").status_code == 204
    with counting("pulse"):
        assert ana.post("/care/pulse/").json()["barrier"] == ""
    with counting("message"):
        assert ana.post("/sitting/steps/", text="Why?", message_id="two").streaming
    with counting("reply"), conversation.visit(ana.participant.pk, "two", present=False) as (visit, so_far):
        call = turns.Call(so_far.named.call, "two", visit.participant.pk, None, None)
        turns.receive(visit, so_far, call, Reply("answered", text="Because."))
        transcript.read(visit, so_far)
    with counting("form"):
        assert "Because." in ana.client.get("/sitting/attempt/").text
    with counting("write-up"):
        assert ana.post("/sitting/attempt/", attempt=attempt, outcome="harmless").url == "/sitting/"
    with counting("chat"):
        assert ana.client.get("/sitting/").status_code == 200
    with counting("board"):
        assert "You are on duty" in carer.get(f"{page}?live").text

    assert counts == {
        "draft": 5, "pulse": 4, "message": 9, "reply": 5, "form": 9, "write-up": 10, "chat": 9, "board": 6,
    }  # fmt: skip
