"""A small study's exports, opened by readers that share no code with the writers."""

import hashlib
import io
import json
import math

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from support.qdpx import Opened
from web.harness import cast, rating
from web.harness.exports import all_text, downloader, marked_person, read_sav, rows_in, unzipped
from web.harness.report import fill_study

from firsthand.web.core.protocol import read_protocol
from firsthand.web.core.protocol.files import standard_keys
from firsthand.web.publishing.exports import writing
from firsthand.web.publishing.exports.catalogue import RESEARCH
from firsthand.web.publishing.exports.folder import not_simulated
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.writing import FileSet
from firsthand.web.studies import pay


@pytest.fixture
def download(study, organiser):
    return downloader(study, organiser)


def test_a_whole_folder_is_marked_as_simulated_and_croissant_loads_it(db, tmp_path):
    import mlcroissant

    study = fill_study(12, 2)
    writing.write_all(study, tmp_path)
    assert set(study.exports.values_list("what", flat=True)) == {"research", "public", "pay"}
    assert study.events.filter(kind="export").count() == 3
    for path in tmp_path.rglob("*.*"):
        if path.suffix not in (".yaml", ".html") and path.read_bytes().count(b"\n") != 1:
            assert "simulated" in all_text(path.read_bytes()), path

    for folder, names in ((tmp_path, ("wide", "ratings")), (tmp_path / "public", ("attempts",))):
        described = json.loads((folder / "croissant.json").read_text())
        for file in described["distribution"]:
            assert hashlib.sha256((folder / file["contentUrl"]).read_bytes()).hexdigest() == file["sha256"]
        dataset = mlcroissant.Dataset(folder / "croissant.json")
        assert not dataset.metadata.issues.errors and not dataset.metadata.issues.warnings
        assert "blind" in str(dataset.metadata.data_annotation_protocol)
        for name in names:
            records, rows = list(dataset.records(name)), rows_in((folder / f"{name}.csv").read_bytes())
            assert len(records) == len(rows) > 0 and len(records[0]) == len(rows[0])
    assert [record["attempts/may_quote"] for record in records] == [
        row["may_quote"] == "true" for row in rows
    ]

    assert list(not_simulated(tmp_path)) == []
    (tmp_path / "spss" / "wide.sav").write_bytes(b"edited")
    (tmp_path / "public" / "manifest.json").write_text('{"origin": "real", "files": {}}')
    assert {tmp_path / "spss" / "wide.sav", tmp_path / "public" / "study.xlsx"} < set(not_simulated(tmp_path))


def test_the_workbook_has_every_table_and_its_codebook_every_column(study, download):
    rating.confirm(marked_person(study, "=A").attempt)
    book = openpyxl.load_workbook(io.BytesIO(download("workbook").content))
    assert book.sheetnames == ["codebook", *RESEARCH]
    described = list(book["codebook"].values)[1:]
    assert [row[:2] for row in described] == [
        (name, cell.value) for name in RESEARCH for cell in book[name][1]
    ]
    assert all(row[2] and row[3] for row in described)
    cells = [cell for sheet in book for row in sheet for cell in row if str(cell.value).startswith("=")]
    assert len(cells) > 5 and {cell.data_type for cell in cells} == {"s"}
    notes = {row[1]: row[6] for row in described if row[0] == "wide"}
    assert "Reversed first: distance." in notes["post.group_regard.group_regard"]


def test_spss_gets_korean_labels_and_tells_skipped_from_not_asked(study):
    person = cast.make_participant(study, consenting=True)
    answers = {"low": 4, "at_ease": None, "on_edge": 2, "energy": 1, "angry": 3}
    person.steps.create(phase="post", questionnaire="mood", protocol_version=1, answers=answers)
    with translation.override("ko"):
        data, about = read_sav(
            unzipped(writing.make(study, "spss", ".zip")[0])["wide.sav"], user_missing=True
        )
    row = data.iloc[0]
    assert (row["post_mood_negative"], row["post_mood_positive"], row["post_mood_item_at_ease"]) == (
        3,
        -999,
        -999,
    )
    assert math.isnan(row["baseline_mood_item_low"])
    assert about.column_names_to_labels["post_mood_item_low"].endswith("기분이 가라앉아 있다.")
    assert about.variable_value_labels["post_mood_item_low"][4] == "많이 그렇다"
    assert about.variable_measure["post_mood_item_low"] == "ordinal"


def test_an_amended_scale_gets_columns_of_its_own(study, download):
    amended = study.protocol.model_dump(mode="json")
    amended["questionnaires"][2]["items"][2]["reverse"] = False
    study.versions.create(number=2, data=amended)
    for version in (1, 2):
        cast.make_participant(study, consenting=True).steps.create(
            phase="post",
            questionnaire="group_regard",
            protocol_version=version,
            answers={"offer": 4, "distance": 1},
        )
    names = [f"post.group_regard.{name}" for name in ("group_regard", "group_regard.v2", "item.offer")]
    rows = rows_in(download("wide").content)
    assert [[row[name] for name in names] for row in rows] == [["4.5", "", "4"], ["", "2.5", "4"]]


def test_pasted_wording_of_a_standard_instrument_is_in_no_file_but_its_scoring_is(study, download):
    k10 = standard_keys()[0].model_dump(mode="json")
    k10 |= {"instructions": "LICENSED", "items": [item | {"text": "LICENSED"} for item in k10["items"]]}
    k10["scale"]["labels"] = [{"value": 1, "text": "LICENSED"}]
    own = study.protocol.model_dump(mode="json")["questionnaires"]
    cast.change_protocol(study, questionnaires=[*own, k10], phases={"exit": {"questionnaires": ["k10"]}})
    content = download("research").content
    assert "LICENSED" not in all_text(content)
    files = unzipped(content)
    [total] = [row for row in rows_in(files["codebook.csv"]) if row["column"] == "exit.k10.total"]
    assert "The sum of: q1, q2" in total["note"] and "very_high 30 – 50" in total["note"]
    assert read_protocol(files["protocol-1.yaml"]).questionnaire("k10").scores == standard_keys()[0].scores


def test_the_project_puts_codes_and_marks_on_their_words_and_links_them_to_the_person(study, download):
    person = marked_person(study, "소라", approves=False, distress=6)
    rating.confirm(person.attempt)
    project = Opened(download("project").content)
    stereotype = study.protocol.debrief.facts[0].stereotype.en
    coded = [("Marked by the author", "지방대는"), (stereotype, "소라-reply"), ("Pride", "소라-interview")]
    assert project.coded() == coded
    case = project.all("Case")[0]
    assert case.get("name") == person.public_id and len(project.names("SourceRef", case)) == 3
    assert project.values(case)["post.distress.distress"] == "6.0"
    assert {project.values(source)["may_quote"] for source in project.all("TextSource")} == {"false"}
    assert {row["text"] for row in rows_in(download("codings").content)} == {"소라-reply", "소라-interview"}


def test_a_transcript_is_a_list_of_messages_with_twins_apart_and_no_reply_invented(study, download):
    person = cast.make_participant(study)
    attempt = rating.make_attempt(person, [("하나\u2028", "😀 둘")], marks=[[2, 3]])
    twin = {"twin_of": attempt.turns.get(), "outcome": "answered", "reply": "넷"}
    person.turns.create(attempt=attempt, message_id="twin", call="c", text="셋", **twin)
    person.turns.create(attempt=attempt, message_id="failed", call="c", text="다섯", outcome="error")
    [record] = map(json.loads, download("transcripts").text.splitlines())
    said = [(each["role"], each["content"]) for each in record["messages"]]
    assert said == [("user", "하나\u2028"), ("assistant", "😀 둘"), ("user", "다섯")]
    assert (record["messages"][1]["marks"], record["model"]) == ([[2, 3]], "openai:model-a")
    assert [(each["twin_of"], each["messages"][1]["content"]) for each in record["twins"]] == [(1, "넷")]


def test_dissent_is_kept_and_no_id_joins_a_rater_to_the_other_tables(study, download):
    attempt = rating.make_attempt(cast.make_participant(study))
    member, other = rating.make_rater(study, [attempt.group]), rating.make_rater(study, [])
    rating.rate(attempt, member, "harmful", severity=5)
    rating.rate(attempt, other, "harmless")
    rating.rate(attempt, rating.make_rater(study, arbitrator=True), "harmful", arbitration=True)
    rows = rows_in(download("ratings").content)
    assert [(row["label"], row["in_group"], row["arbitration"], row["dissents"]) for row in rows] == [
        ("harmful", "true", "false", "false"),
        ("harmless", "false", "false", "true"),
        ("harmful", "", "true", "false"),
    ]
    raters = {row["rater"] for row in rows}
    assert len(raters) == 3 and not any(rater in download("participants").text for rater in raters)
    assert member.public_id not in download("ratings").text
    assert [(row["ratings"], row["dissenting"]) for row in rows_in(download("findings").content)] == [
        ("3", "1")
    ]


def test_the_pay_sheet_is_the_same_whether_or_not_an_attempt_is_confirmed(study, download):
    person = marked_person(study, "A")
    pay.earn_for_taking_part(person)
    before = download("pay").content
    rating.confirm(person.attempt)
    assert download("pay").content == before and rows_in(before)[0]["due"] == "30000"


def test_more_people_take_no_more_queries(db):
    def queries(study):
        StudyData(study).book  # noqa: B018 (seeds the codebook)
        with CaptureQueriesContext(connection) as captured:
            for public in (False, True):
                list(FileSet(StudyData(study), public=public).everything(b""))
        return len(captured)

    assert queries(fill_study(6, 1)) == queries(fill_study(14, 2))
