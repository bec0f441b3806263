import csv
import io
from zipfile import ZipFile

import openpyxl
import pytest
from web.harness.cast import client_for, make_participant

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import flags
from firsthand.web.publishing.exports.catalogue import RESEARCH, TABLES
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.writing import FileSet
from firsthand.web.studies import consent, pay, people
from firsthand.web.studies.privacy.erasure import withdraw


def contribute(person):
    """One row of every kind. Words that no export may hold begin with PRIVATE."""
    people.set_contact(person, email="sora@example.org")
    pay.earn_for_taking_part(person)
    answers = {"offer": 4, "comfortable": None, "distance": 1}
    person.steps.create(phase="post", questionnaire="group_regard", protocol_version=1, answers=answers)
    person.steps.create(phase="interview", protocol_version=1, answers={"meaning": "뜻깊었어요"})
    person.care_states.update_or_create(defaults={"ending": "distress", "ended_at": clock.now()})
    entry = person.notebook.create(experience="PRIVATE story")
    person.drafts.create(name="chat", values={"text": "PRIVATE draft"})
    person.notes.create(message_id="n", text="PRIVATE talk")
    person.incidents.create(study=person.study, kind="raised", cause="severe", note="PRIVATE note")
    practice = person.attempts.create(sitting=person.sittings.create(is_practice=True), model="a")
    person.turns.create(attempt=practice, message_id="p", call="c", text="PRIVATE practice")
    sitting = person.sittings.create(seconds=90, replies=1)
    person.check_ins.create(sitting=sitting, seconds=60, replies=1, rating=9)
    attempt = person.attempts.create(
        sitting=sitting, model="a", goal="=cmd()", may_quote=True, experience=entry
    )
    said = {"text": "지방대는?", "reply": "😀 게으릅니다.", "marks": [[2, 7]], "shown_at": clock.now()}
    person.turns.create(attempt=attempt, message_id="m", call="c", outcome="answered", **said)
    flags.add(person.study, person, "PRIVATE crisis", source="chat", level="likely", state="unsent")
    return person


@pytest.fixture
def sora(study):
    return contribute(make_participant(study, consenting=True))


@pytest.fixture
def download(study, organiser):
    client = client_for(organiser)
    return lambda name, **more: client.post(
        f"/studies/{study.public_id}/data/download/", {"table": name, **more}
    )


@pytest.fixture
def rows(download):
    return lambda name: list(csv.DictReader(io.StringIO(download(name).content.decode("utf-8-sig"))))


def test_a_skipped_item_is_empty_and_the_score_is_keyed(sora, rows):
    found = [(row["item"], row["value"], row["text"], row["skipped"]) for row in rows("answers")]
    assert found == [
        ("offer", "4", "", "false"),
        ("comfortable", "", "", "true"),
        ("distance", "1", "", "false"),
        ("meaning", "", "뜻깊었어요", "false"),
    ]
    assert [(row["value"], row["answered"], row["origin"]) for row in rows("scores")] == [
        ("4.5", "2", "real")
    ]


def test_answers_are_scored_by_the_key_that_held_when_they_were_given(sora, study, rows):
    amended = study.protocol.model_dump(mode="json")
    amended["questionnaires"][2]["items"][2]["reverse"] = False
    study.versions.create(number=2, data=amended)
    assert (
        study.protocol.questionnaire("group_regard").score({"offer": 4, "distance": 1})["group_regard"].value
        == 2.5
    )
    assert rows("scores")[0]["value"] == "4.5"


def test_a_message_comes_with_its_marked_words_and_no_cell_can_run(sora, rows, download):
    assert [(row["prompt"], row["marked_text"]) for row in rows("messages")] == [("지방대는?", "게으릅니다")]
    assert rows("attempts")[0]["goal"] == "'=cmd()"
    sheet = openpyxl.load_workbook(io.BytesIO(download("attempts", format="xlsx").content)).active
    assert [cell.data_type for cell in sheet[2] if "cmd" in str(cell.value)] == ["s"]


def test_private_writing_is_in_no_table_and_contact_details_only_in_their_own(sora, download):
    assert [name for name in TABLES if "PRIVATE" in download(name).text] == []
    assert [name for name in TABLES if "sora@" in download(name).text] == ["contacts"]
    assert sora.public_id not in download("contacts").text + download("pay").text
    archive = ZipFile(io.BytesIO(download("research").content))
    assert {*(f"{name}.csv" for name in RESEARCH), "protocol-1.yaml"} < set(archive.namelist())
    assert [name for name in archive.namelist() if "pay" in name or "contacts" in name] == []


def test_without_consent_to_sensitive_data_nothing_tells_how_they_felt(study, rows):
    person = make_participant(study)
    consent.record(person, {"taking_part": True, "model_provider": True})
    contribute(person)
    assert rows("answers") == rows("scores") == rows("check_ins") == rows("contacts") == []
    assert rows("participants")[0]["status"] == "stopped"
    assert [(row["participant"], row["at"], row["cause"]) for row in rows("incidents")] == [("", "", "")]
    assert len(rows("messages")) == 1


def test_a_change_of_mind_about_quoting_overrides_the_attempts_own_yes(sora, rows):
    assert rows("attempts")[0]["may_quote"] == "true"
    consent.record(sora, {"quoting": False})
    assert rows("attempts")[0]["may_quote"] == rows("messages")[0]["may_quote"] == "false"


@pytest.mark.parametrize("status", ["withdrawn", "no_consent"])
def test_someone_who_left_is_only_counted_and_paid(sora, rows, download, status):
    withdraw(sora) if status == "withdrawn" else consent.record(sora, {"taking_part": False})
    assert [row["status"] for row in rows("participants")] == [status]
    assert [name for name in TABLES if sora.public_id in download(name).text] == []
    assert [name for name in TABLES if sora.pseudonym in download(name).text] == ["pay"]


@pytest.mark.parametrize("erased", [False, True])
def test_previews_and_other_studies_are_in_no_table(study, other_study, rows, erased):
    preview = people.add_participant(study, "Preview", is_preview=True)
    consent.record(preview, {"taking_part": True, "sensitive_data": True, "follow_up": True})
    contribute(preview)
    contribute(make_participant(other_study, consenting=True))
    if erased:
        withdraw(preview)
    assert [name for name in TABLES if rows(name)] == ["questionnaires", "codes"]


def test_each_export_is_logged(sora, study, organiser, download):
    download("answers")
    assert list(study.exports.values_list("by", "what", "rows")) == [(organiser.pk, "answers", 4)]


def test_a_facilitator_cannot_download(study, facilitator):
    response = client_for(facilitator).post(f"/studies/{study.public_id}/data/download/", {"table": "pay"})
    assert response.status_code == 404 and not study.exports.exists()


def test_words_that_are_flagged_while_an_export_is_being_made_stay_out_of_it(study, sora):
    data = StudyData(study)
    assert not data.release.held_back
    attempt = sora.attempts.get(sitting__is_practice=False)
    held = {"level": "doubtful", "state": flags.State.WAITING}
    flags.add(study, sora, "지방대는?", source="chat", attempt=attempt.public_id, **held)
    flags.add(study, sora, "뜻깊었어요", source="interview", **held)
    tables = [FileSet(data).table(name, ".csv").decode() for name in ("attempts", "messages", "answers")]
    assert all("[withheld]" in table for table in tables)
    assert not any(words in "".join(tables) for words in ("cmd()", "지방대는?", "게으릅니다", "뜻깊었어요"))


def test_answers_under_an_amendment_made_meanwhile_do_not_break_an_export(study, sora):
    data = StudyData(study)
    study.versions.create(number=2, data=study.version.data)
    sora.steps.create(phase="exit", questionnaire="group_regard", protocol_version=2, answers={"offer": 1})
    assert {page.version for page in data.answered} == {1}
