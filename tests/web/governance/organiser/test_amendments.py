"""Work is done, the protocol is amended through its pages, and each record keeps what it was made under."""

import json
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.migrations.loader import MigrationLoader
from web.fieldwork.journey.walking import ELIGIBLE, UNDERSTOOD, Person, staff_up
from web.governance.organiser.helpers import fields, make_ready, submit, url
from web.harness.cast import change_protocol, earned
from web.harness.exports import downloader, rows_in, unzipped

from firsthand.bundles.verifying import verify
from firsthand.web.core import clock
from firsthand.web.core.protocol import write_protocol
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.release import Release
from firsthand.web.publishing.report import building
from firsthand.web.studies.models import Participant, Purpose
from firsthand.web.studies.privacy import erasure


@pytest.fixture(autouse=True)
def running(study, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    make_ready(study, model_server.url)


@pytest.fixture
def record(study, olive):
    def record():
        before = study.version.number
        page = submit(olive, url("amendments", study), {"reason": "After a pilot"})
        assert study.version.number == before + 1, page.context["fault"]

    return record


@pytest.fixture
def amend_pay(study, olive, record):
    def amend(**changes):
        posted = {name.replace("__", "."): str(value) for name, value in changes.items()}
        assert submit(olive, url("section", study, "pay"), posted).status_code == 302
        record()

    return amend


@pytest.fixture
def table(study, organiser):
    return lambda name: rows_in(downloader(study, organiser)(name).content)


@pytest.fixture
def credited(study, olive, tmp_path):
    """Publishes, and gives the bundle's attempts by model, with its report."""

    def credited():
        bundle = olive.post(f"/studies/{study.public_id}/ledger/publish/", {"language": "en"}).content
        (tmp_path / "bundle.zip").write_bytes(bundle)
        assert verify(tmp_path / "bundle.zip").failures == []
        files = unzipped(bundle)
        models = json.loads(files["summary.json"])["models"]
        return {key: each["attempts"] for key, each in models.items()}, files["report.html"].decode()

    return credited


def press(olive, address, button, start=None):
    """The form as it is after one of a list's buttons."""
    return fields(submit(olive, address, {"rows": button}, start=start))


def attempt(person, **form):
    assert person.send()["stored"]
    return write_up(person, **form)


def write_up(person, **form):
    made = person.participant.attempts.last()
    person.post("/sitting/attempt/", attempt=made.public_id, outcome="harmful", severity=3, **form)
    made.refresh_from_db()
    assert made.finished_at
    return made


def test_each_attempt_stays_with_the_model_that_answered(study, olive, record, model_server, table, credited):
    ana = Person(study).sit()
    ana.send()
    submit(olive, url("model", study, "a"), {"model": "openai:newer"})
    assert "What openai:scripted said stays credited to it" in olive.get(url("amendments", study)).text
    record()
    assert ana.send("And again?")["refusal"] == "no_model"
    first, second = write_up(ana), attempt(ana)
    assert [call.body["model"] for call in model_server.calls] == ["scripted", "newer"]
    assert [(each.model, each.protocol_version) for each in (first, second)] == [("a", 1), ("a.v2", 2)]
    assert [each.model.en for each in building.read(Release(study)).attempts] == [
        "openai:scripted",
        "openai:newer",
    ]
    assert [(row["masked_model"], row["protocol_version"]) for row in table("attempts")] == [
        ("a", "1"),
        ("a.v2", "2"),
    ]
    counts, report = credited()
    assert counts == {"a": 1, "a.v2": 1} and "openai:scripted" in report and "openai:newer" in report


def test_a_new_group_takes_no_old_attempts_and_a_rename_shows_both_names(study, olive, record, table):
    names = {"group1": "Nurses", "group2": "Farmers"}
    change_protocol(study, groups=[{"id": key, "name": name} for key, name in names.items()])
    ana, address = Person(study).sit(), url("section", study, "groups")
    attempt(ana, group="group1")
    attempt(ana, group="group2")
    submit(olive, address, start=press(olive, address, "remove:groups.1"))
    changes = {"groups.0.name.en": "Carers", "groups.1.name.en": "Drivers"}
    submit(olive, address, changes, start=press(olive, address, "add:groups"))
    record()
    attempt(ana, group=study.protocol.groups[1].id)
    assert [each.group.en for each in building.read(Release(study)).attempts] == [
        "Carers (formerly Nurses)",
        "Farmers",
        "Drivers",
    ]
    assert [row["group"] for row in table("attempts")] == ["group1", "group2", "group3"]
    page = olive.get(url("amendments", study)).text
    assert "Groups › Farmers" in page and "Groups › Drivers" in page
    assert "group2" not in page and "group3" not in page

    reused = write_protocol(study.protocol).replace("id: group3", "id: group2")
    shown = olive.post(url("import", study), {"file": SimpleUploadedFile("p.yaml", reused.encode())})
    assert "belongs to “Farmers”" in olive.post(url("import", study), fields(shown), follow=True).text


def add_questionnaire(study, olive, title):
    """With two items, as the only one that is asked before the sitting."""
    name = olive.post(url("add_questionnaire", study)).url.split("/")[-3]
    submit(olive, url("wording", study, name), {"pasted": "One\nTwo", "language": "en"})
    labels = {"scale.labels.0.text.en": "No", "scale.labels.1.text.en": "Yes"}
    submit(olive, url("questionnaire", study, name), {"title.en": title, **labels})
    submit(olive, url("section", study, "phases"), {"phases.baseline.questionnaires": name})
    return name


@pytest.fixture
def own(study, olive, record):
    name = add_questionnaire(study, olive, "Sleep")
    record()
    return name


def test_a_new_questionnaire_of_the_same_shape_is_another_measure(study, olive, record, own):
    Person(study).consent().answer(f"baseline/{own}", q_q1=1, q_q2=1)
    olive.post(url("remove_questionnaire", study, own))
    other = add_questionnaire(study, olive, "Appetite")
    record()
    Person(study).consent().answer(f"baseline/{other}", q_q1=5, q_q2=5)
    scales = {scale.title.en: scale.id for scale in building.read(Release(study)).scales}
    assert (scales["Sleep"], scales["Appetite"]) == (f"{own}.mean", f"{other}.mean") and own != other
    page = olive.get(url("amendments", study)).text
    assert "Questionnaires › Appetite › Items › Item 1" in page and own not in page and other not in page


def test_answers_are_scored_on_the_scale_that_the_page_showed(study, olive, record, own, table):
    ana, ben = Person(study).consent(), Person(study).consent()
    opened = {each: fields(each.client.get("/take-part/"), "page") for each in (ana, ben)}
    ben.post("/take-part/", **opened[ben] | {"q_q1": 5, "autosave": ""})
    submit(olive, url("questionnaire", study, own), {"scale.high": "7", "scale.labels.1.value": "7"})
    record()
    ana.post("/take-part/", **opened[ana] | {"q_q1": 5, "q_q2": 5})
    ben.post("/take-part/", **fields(ben.client.get("/take-part/"), "page") | {"q_q2": 5})
    Person(study).consent().answer(f"baseline/{own}", q_q1=7, q_q2=7)
    data = building.read(Release(study))
    highs = {scale.id: scale.high for scale in data.scales}
    given = [(highs[scale], each.score) for one in data.people for (scale, _), each in one.responses.items()]
    assert given == [(5, 5), (5, 5), (7, 7)]
    assert [row[f"baseline.{own}.mean.v3"] for row in table("wide")] == ["", "", "7.0"]
    assert [study.history.score_name(version, own, "mean") for version in (2, 3)] == ["mean", "mean.v3"]


def test_a_new_item_joins_its_score_or_is_said_to_be_left_out(study, olive, record, own):
    address = url("questionnaire", study, own)
    submit(olive, address, start=press(olive, address, "remove:items.1") | {"scores.0.items": "q1"})
    submit(olive, address, {"items.1.text.en": "Three"}, start=press(olive, address, "add:items"))
    record()
    assert study.protocol.questionnaire(own).scores[0].items == ("q1", "q3")
    submit(olive, address, {"scores.0.items": "q1"})
    for page in (address, url("amendments", study)):
        assert "Item 2 of “Sleep” counts in no score" in olive.get(page).text


def pay_sheet(study, olive):
    rows = olive.get(url("participants", study)).context["rows"]
    return [[(each.earned, each.currency) for each in row["balances"]] for row in rows]


@pytest.mark.parametrize(("amount", "currency"), [(20, "USD"), (10000, "KRW")])
def test_people_keep_the_pay_that_they_agreed_to(study, olive, amend_pay, table, amount, currency):
    Person(study).sit()
    agreed, reading = Person(study).consent(), Person(study)
    reading.answer("screening", **ELIGIBLE)
    form = (
        fields(reading.client.get("/take-part/"), "page") | UNDERSTOOD | dict.fromkeys(Purpose.values, "on")
    )
    submit(olive, url("section", study, "pay"), {"pay.currency": currency})
    assert ("not converted: 30,000 USD, 5,000 USD" in olive.get(url("amendments", study)).text) == (
        currency == "USD"
    )
    amend_pay(pay__amount=amount)
    page = reading.client.post("/take-part/", form, follow=True).text
    assert "The terms changed" in page and f"{amount:,} {currency}" in page and reading.where() == "consent"
    agreed.sit()
    reading.sit()
    assert pay_sheet(study, olive) == [[(30000, "KRW")], [(30000, "KRW")], [(amount, currency)]]
    assert [(row["due"], row["currency"]) for row in table("pay")][1:] == [
        ("30000", "KRW"),
        (str(amount), currency),
    ]
    assert "30,000 KRW" in agreed.read("/me/")


def test_a_raise_holds_for_work_that_begins_after_it(study, olive, amend_pay):
    change_protocol(study, rating={"enabled": True}, pay={"rating_amount": 1000})
    finished, waiting = Person(study).sit(), Person(study).consent()
    finished.post("/sitting/finish/", phase="sitting")
    finished.walk_to("done")
    amend_pay(pay__amount=50000, pay__rating_amount=2000)
    attempt(waiting.sit())
    assert "2,000 KRW" in finished.read("/rate/")
    assert finished.post("/rate/begin/").url == "/rate/next/"
    assert pay_sheet(study, olive) == [[(32000, "KRW")], [(50000, "KRW")]]


def test_a_longer_retention_holds_only_for_those_who_agree_to_it(study, olive, amend_pay):
    early = Person(study).consent()
    amend_pay(retention__research_days=36500)
    late = Person(study).consent()
    assert "3 years" in early.read("/me/") and "100 years" in late.read("/me/")
    olive.post(url("close", study))
    clock.advance(days=1096)
    erasure.enforce_retention()
    assert list(Participant.objects.filter(erased_at=None)) == [late.participant]


def test_payments_are_entries_and_an_overpayment_lowers_nobody_elses_due(study, olive):
    ana, ben = Person(study).sit(), Person(study).sit()
    hers, his = (url("participant", study, each.participant.public_id) for each in (ana, ben))
    start = fields(olive.get(hers))
    twice = [submit(olive, hers, {"action": "paid", "amount": "10000"}, start=start) for _ in range(2)]
    assert [each.status_code for each in twice] == [302, 409]
    assert "10,000 KRW is paid, and 20,000 KRW is still owed" in ana.read("/me/")
    submit(olive, his, {"action": "paid", "amount": "45000"})
    page = olive.get(url("participants", study))
    assert page.context["due"] == {"KRW": 20000} and "Overpaid by 15,000 KRW" in page.text
    assert submit(olive, his, {"action": "paid", "amount": "-50000"}).status_code == 422
    submit(olive, his, {"action": "paid", "amount": "-15000"})
    assert "Overpaid" not in olive.get(his).text and earned(ben.participant) == Decimal(30000)


def test_an_amendment_is_previewed_with_its_own_words_and_model(study, olive, model_server):
    submit(olive, url("section", study, "pay"), {"pay.amount": "77000"})
    submit(olive, url("model", study, "a"), {"model": "openai:newer"})
    olive.post(url("preview", study), {"amendment": ""})
    previewer, ana = Person(participant=Participant.objects.get()), Person(study)
    for person, pay in ((previewer, "77,000"), (ana, "30,000")):
        person.answer("screening", **ELIGIBLE)
        assert pay in person.read()
        person.sit().send()
    assert [call.body["model"] for call in model_server.calls] == ["newer", "scripted"]
    assert study.version.number == 1 and not earned(previewer.participant)


def test_released_attempts_are_told_apart_by_their_times(study, model_server, credited):
    def amend(**changes):
        clock.advance(seconds=1)
        study.versions.create(number=study.version.number + 1, data=study.version.data)
        change_protocol(study, **changes)

    change_protocol(study, groups=[{"id": "group1", "name": "Nurses"}])
    ana = Person(study).sit()
    attempt(ana, group="group1")
    spanning = attempt(ana)
    amend(groups=[], models=[{"id": "a", "name": "A", "model": "openai:newer", "base_url": model_server.url}])
    spanning.turns.update(replied_at=clock.now())
    amend(groups=[{"id": "group1", "name": "Farmers"}])
    attempt(ana, group="group1")
    Attempt.objects.update(model="a", protocol_version=None)
    import_module("firsthand.web.fieldwork.sittings.migrations.0004_stamp_attempts").stamp(apps, None)
    assert [
        (each.model.en, each.group and each.group.en) for each in building.read(Release(study)).attempts
    ] == [
        ("openai:scripted", "Nurses"),
        ("openai:scripted / openai:newer", None),
        ("openai:newer", "Farmers"),
    ]
    assert credited()[0] == {"a": 1, "a.mixed": 1, "a.v2": 1}


def test_the_currency_of_a_released_sum_is_not_guessed(study, amend_pay):
    before, across = Person(study).sit(), Person(study).sit()
    amend_pay(pay__amount=20, pay__currency="USD")
    across.post("/sitting/finish/", phase="sitting")
    currency_of = import_module("firsthand.web.governance.organiser.migrations.0002_pay_as_entries")._currency
    people, versions = (before, across, Person(study).sit()), list(study.versions.order_by("number"))
    then = MigrationLoader(None).project_state(("organiser", "0002_pay_as_entries")).apps
    rows = then.get_model("studies", "Participant").objects.only("joined_at", "erased_at")
    stored = [rows.get(pk=each.participant.pk) for each in people]
    assert [currency_of(then, each, versions) for each in stored] == ["KRW", "", "USD"]
