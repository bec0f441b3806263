"""What the overview tells an organiser, from a new draft to published results."""

from web.governance.oversight.governing import draft_example, freeze, post, read, url
from web.harness import frames
from web.harness.cast import change_protocol, client_for, make_participant, make_staff, make_study

from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.studies import pay


def overview(organiser, study):
    return client_for(organiser).get(url("organiser:overview", study))


def test_the_next_step_follows_the_study(study, organiser):
    def leads_to(page, *more):
        return overview(organiser, study).context["step"].url == url(page, study, *more)

    study.status = "draft"
    study.save()
    assert leads_to("organiser:section", "about")
    study.status = "open"
    study.save()
    assert leads_to("organiser:codes")
    ana = make_participant(study, consenting=True)
    assert leads_to("care:board")
    frames.make_finding(ana)
    with gate.visit(ana) as visit:
        alerts.stop(visit)
    assert leads_to("organiser:close")
    post(organiser, "organiser:close", study)
    assert leads_to("disclosure:listing")
    post(organiser, "ledger:publish", study)
    assert leads_to("ledger:overview")
    post(
        organiser,
        "ledger:address",
        study,
        bundle=study.publications.get().sha256,
        address="https://a.example/",
    )
    assert leads_to("report:listing")


def test_what_is_waiting_is_counted_and_linked(study, organiser):
    assert "Nothing is waiting for you." in overview(organiser, study).text
    ana = make_participant(study, consenting=True)
    pay.earn_for_taking_part(ana)
    client_for(ana).post("/care/call/")
    post(organiser, "organiser:team", study, note="Sora", role="facilitator")
    assert overview(organiser, study).context["waiting"] == [
        ("Alerts to answer or follow up", 1, url("care:board", study)),
        ("People to pay", 1, url("organiser:participants", study)),
        ("Invitations not yet accepted", 1, url("organiser:team", study)),
    ]


def test_a_missing_translation_is_named(study, organiser):
    assert "not written in the language" not in overview(organiser, study).text
    groups = study.version.data["groups"]
    groups[0]["name"]["ko"] = ""
    change_protocol(study, contact={"ko": "연구팀", "en": ""}, groups=groups)
    page = overview(organiser, study).text
    assert "About the study › Who runs the study › English" in page
    assert f"› Groups › {groups[0]['name']['en']} › Name › 한국어" in page
    change_protocol(study, languages=["ko"])
    assert "Who runs the study › English" not in overview(organiser, study).text


def test_a_refusal_shows_on_the_charter_until_it_is_taken_back_or_a_new_text_is_sent(db):
    study = make_study(status="draft")
    organiser = make_staff("olive", study, "organiser")
    vera, _wim = (make_staff(name, study, "overseer") for name in ("vera", "wim"))
    draft_example(study)
    freeze(study, organiser)

    def decide(decision, note=""):
        post(vera, "review", study, study.submissions.get().public_id, decision=decision, note=note)
        return read(organiser, "charter", study)

    page = decide("object", "Pay is too low")
    assert "Vera did not approve." in page and "Pay is too low" in page
    assert "Refusals of the charter" in overview(organiser, study).text
    assert "did not approve" not in decide("approve")
    decide("object", "On second thoughts")
    post(organiser, "edit", study, "team", pay="More")
    assert "On second thoughts" in read(organiser, "charter", study)
    freeze(study, organiser)
    assert "did not approve" not in read(organiser, "charter", study)
