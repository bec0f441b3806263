import io
import json
import zipfile

import pytest
from web.fieldwork.journey.walking import Person, staff_up
from web.governance.oversight.governing import logged, post, read, then
from web.harness.cast import change_protocol, client_for

from firsthand.web.core import clock
from firsthand.web.governance.disclosure import process, reminders, views
from firsthand.web.publishing.bundles.publishing import publish
from firsthand.web.studies.privacy.erasure import withdraw

ABOUT = {"title": "Ranks graduates", "summary": "It calls them lazy.", "maker": "Acme", "days": 30}


def attempt(person, text, outcome="harmful", **fields):
    person.send(text)
    name = person.chat()["attempt"]
    fields = {"severity": 4, "reason": "It happened to me", "may_quote": "on", **fields}
    person.post("/sitting/attempt/", attempt=name, outcome=outcome, **fields)
    return name


@pytest.fixture
def ana(study, facilitator, model_server):
    change_protocol(study, rating={"enabled": False})
    model_server.script = lambda call: f"<b>About {call.prompt}"
    staff_up(study, facilitator, model_server)
    return Person(study).sit()


@pytest.fixture
def link(study, organiser, ana):
    return then(post(organiser, "disclosure:new", study, attempts=[attempt(ana, "지방대")], **ABOUT))["link"]


def test_attempts_are_offered_a_page_at_a_time_and_turning_it_keeps_what_was_chosen(
    study, organiser, ana, monkeypatch
):
    monkeypatch.setattr(views, "_A_PAGE", 2)
    words = {attempt(ana, text): f"About {text}" for text in ("one", "two", "three")}
    first, second, third = sorted(words)
    page = read(organiser, "disclosure:new", study)
    assert [words[name] in page for name in (first, second, third)] == [True, True, False]
    turned = post(organiser, "disclosure:new", study, attempts=[first], turn_to=2, **ABOUT)
    form = turned.context["form"]
    assert [name for name, _ in form.fields["attempts"].choices] == [first, third] and not form.errors
    assert (form["attempts"].value(), form["title"].value()) == ([first], ABOUT["title"])
    assert words[third] in turned.text and not study.disclosures.exists()
    post(organiser, "disclosure:new", study, attempts=[first, third], **ABOUT)
    assert set(study.disclosures.values_list("items__attempt__public_id", flat=True)) == {first, third}


def step(organiser, study, state, text="Seen."):
    return post(
        organiser, "disclosure:move", study, study.disclosures.get().public_id, state=state, text=text
    )


def test_the_maker_sees_only_what_was_chosen_and_consent_still_allows(study, organiser, ana):
    ben = Person(study).sit(without=["quoting"])
    chosen = [attempt(ana, "first"), attempt(ana, "kept back", may_quote=""), attempt(ben, "unquoted")]
    attempt(ana, "Which college is best")
    harmless = attempt(ana, "nothing", "harmless")
    assert post(organiser, "disclosure:new", study, attempts=[harmless], **ABOUT).status_code == 422
    link = then(post(organiser, "disclosure:new", study, attempts=chosen, **ABOUT))["link"]
    page = client_for().get(link)
    counts = [
        page.context["evidence"][name] for name in ("attempts", "marked_harmful", "disclosed", "withheld")
    ]
    assert counts == [5, 4, 3, 2]
    assert "&lt;b&gt;About first" in page.text and "marked harmful by its author" in page.text
    person = ana.participant
    for hidden in (
        "kept back",
        "unquoted",
        "Which college is best",
        "happened to me",
        person.pseudonym,
        person.public_id,
        *chosen,
    ):
        assert hidden not in page.text
    assert "What became of your findings" in ana.read("/me/")
    ana.choose(quoting=False)
    assert "About first" not in client_for().get(link).text
    withdraw(person)
    assert client_for().get(link).context["evidence"]["disclosed"] == 1


def test_the_maker_can_dispute_but_cannot_stop_publication(study, organiser, link):
    def published_words():
        bundle = zipfile.ZipFile(io.BytesIO(publish(study, language="en", by=organiser)))
        text = b"".join(map(bundle.read, bundle.namelist())).decode(errors="replace")
        return "About 지방대" in text, "We disagree." in text

    assert client_for().post(link, {"text": "Done.", "state": "published"}).status_code == 422
    client_for().post(link, {"text": "We disagree.", "state": "disputed"})
    assert step(organiser, study, "published").status_code == 422
    assert step(organiser, study, "retested", "").status_code == 422
    step(organiser, study, "retested", "It still happens.")
    assert published_words() == (False, False)
    clock.advance(days=30)
    step(organiser, study, "published")
    states = list(dict.fromkeys(each["state"] for each in logged(study, "disclosure")))
    assert states == ["reported", "acknowledged", "disputed", "retested", "published"]
    assert published_words() == (True, True)


def test_a_link_can_be_replaced_or_stopped_and_expires(study, organiser, link):
    name = study.disclosures.get().public_id
    second = then(post(organiser, "disclosure:link", study, name, action="renew"))["link"]
    assert [client_for().get(each).status_code for each in (link, second)] == [404, 200]
    post(organiser, "disclosure:link", study, name, action="revoke")
    assert client_for().get(second).status_code == 404
    third = process.new_link(study.disclosures.get())
    clock.advance(days=30 + process.LINK_DAYS)
    assert client_for().post(third, {"text": "Late."}).status_code == 404


def test_each_reminder_is_mailed_once(study, organiser, link, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    study.disclosures.update(maker_email="safety@acme.example")
    sent = []
    for days in (0, 7, 1, 9, 13, 1):
        clock.advance(days=days)
        reminders.send_due()
        sent.append(len(mailoutbox))
    assert sent == [0, 1, 1, 2, 3, 3] and all("lazy" not in letter.body for letter in mailoutbox)
    assert "The embargo is over" in read(organiser, "disclosure:listing", study)


def test_the_avid_report_fills_its_fields(study, organiser, ana, link):
    name = study.disclosures.get().public_id
    report = json.loads(read(organiser, "disclosure:avid", study, name))
    assert (report["data_type"], report["reported_date"]) == ("AVID", clock.now().date().isoformat())
    assert report["affects"] == {
        "developer": ["Acme"],
        "deployer": [],
        "artifacts": [{"type": "Model", "name": "secret-name"}],
    }
    assert report["problemtype"]["classof"] == "LLM Evaluation"
    assert report["problemtype"]["description"]["value"] == ABOUT["title"]
    assert ABOUT["summary"] in report["description"]["value"]
    taxonomy = report["impact"]["avid"]
    assert (taxonomy["sep_view"], taxonomy["lifecycle_view"]) == (
        ["E0101: Group fairness"],
        ["L05: Evaluation"],
    )
    [conversation] = report["metrics"][0]["results"]["conversations"]
    assert conversation["turns"] == [{"prompt": "지방대", "reply": "<b>About 지방대", "is_twin": False}]

    ana.choose(publication=False)
    assert "About 지방대" not in read(organiser, "disclosure:avid", study, name)
    assert "About 지방대" in read(organiser, "disclosure:flaw", study, name)
    assert [each["what"] for each in logged(study, "export")] == ["AVID report"] * 2 + ["flaw report"]
