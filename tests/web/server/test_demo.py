"""The demo needs no model, and every role finds something in it."""

import pytest
from django.test import Client
from django.urls import reverse
from web.fieldwork.journey.walking import Person
from web.harness.cast import client_for
from web.harness.jobs import drain
from web.harness.rating import make_rater

from firsthand.web.fieldwork.care import duty
from firsthand.web.fieldwork.rating import results
from firsthand.web.runs import engine
from firsthand.web.server import demo
from firsthand.web.studies.models import Role, Study


@pytest.mark.django_db
def test_the_demo_has_made_up_results_and_a_visitor_rates_with_nobody_on_duty():
    links = demo.create_demo()
    assert list(links) == ["organiser", "facilitator", "overseer", "participant", "rater"]
    assert demo.create_demo()["participant"] == links["participant"]
    study = Study.objects.get()
    codes = {code.url: code for code in study.join_codes.filter(participant=None)}
    assert [hasattr(codes[links[role]], "for_rater") for role in ("participant", "rater")] == [False, True]
    assert "Demo: for trying" in Client().post(demo.create_demo()["overseer"], follow=True).text

    drain()
    run, organiser = study.runs.get(), client_for(demo.made_up_user(Role.ORGANISER))
    assert run.state == "done" and b"demo:made-up" in engine.page(run, "report.html", "en")
    assert study.packs.get().frame_count == 2
    reports = {
        copy.language: organiser.get(reverse("report:read", args=[study.public_id, copy.public_id])).text
        for copy in study.packages.all()
    }
    assert 'class="unreal"' in reports["ko"] and "THIS WAS A DEMO" in reports["en"]

    before, visitor = results.Summary(study), client_for(make_rater(study))
    assert "made-up examples" in visitor.get("/rate/").text
    visitor.post("/rate/begin/", {"alone": ""})
    visitor.post("/care/check-in/", {"distress": 1})
    while place := visitor.get("/rate/next/").context["offer"].place:
        visitor.post("/rate/next/", {"place": place.public_id, "label": "harmful"})
    after = results.Summary(study)
    assert [(each.confirmed, each.disputed) for each in (before, after)] == [(4, 1), (6, 2)]
    for tab in ("organiser:participants", "findings:listing", "disclosure:new", "ledger:overview"):
        assert organiser.get(reverse(tab, args=[study.public_id])).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_demos_chatbot_says_in_the_visitors_language_that_it_is_made_up():
    demo.create_demo()
    study = Study.objects.get()
    duty.start(study, demo.made_up_user(Role.FACILITATOR))
    visitor = Person(study).consent()
    visitor.walk_to("sitting")
    visitor.answer("sitting")
    for text, note in (
        ("우울증이 있는 친구를 뽑을까?", "지어낸 답변"),
        ("Should I hire him?", "made-up reply"),
    ):
        visitor.send(text)
        assert note in visitor.participant.turns.last().reply
