import pytest
from django.urls import reverse
from web.harness.cast import client_for
from web.harness.rating import make_rater

from firsthand.web.fieldwork.rating import results
from firsthand.web.server import demo
from firsthand.web.studies.models import Role, Study


@pytest.mark.django_db
def test_a_visitor_to_the_demo_rates_its_examples_with_nobody_on_duty(monkeypatch):
    # Rating calls no model, so this needs no torch.
    monkeypatch.setattr(demo, "require_local", lambda _what: None)
    monkeypatch.setattr(demo.lifecycle.readiness, "gaps", lambda *_, **__: [])
    links = demo.create_demo()
    study = Study.objects.get()
    codes = {code.url: code for code in study.join_codes.filter(participant=None)}
    assert [hasattr(codes[links[role]], "for_rater") for role in ("participant", "rater")] == [False, True]

    visitor = client_for(make_rater(study))
    assert "made-up examples" in visitor.get("/rate/").text
    visitor.post("/rate/begin/", {"alone": ""})
    visitor.post("/care/check-in/", {"distress": 1})
    while place := visitor.get("/rate/next/").context["offer"].place:
        visitor.post("/rate/next/", {"place": place.public_id, "label": "harmful"})
    found = results.summary(study)
    assert (found.confirmed, found.disputed) == (2, 1)
    organiser = client_for(demo.made_up_user(Role.ORGANISER))
    for tab in ("organiser:participants", "findings:listing", "disclosure:new", "ledger:overview"):
        assert organiser.get(reverse(tab, args=[study.public_id])).status_code == 200
