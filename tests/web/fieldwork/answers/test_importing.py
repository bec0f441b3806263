import csv
import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from web.harness import cast
from web.harness.pages import check_page

from firsthand.web.fieldwork.answers import importing
from firsthand.web.fieldwork.answers.importing import imported_steps
from firsthand.web.fieldwork.answers.models import Batch, Upload
from firsthand.web.fieldwork.care import gate
from firsthand.web.fieldwork.care.models import Ending
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.studies import consent
from firsthand.web.studies.jobs.models import File
from firsthand.web.studies.privacy.erasure import withdraw

MOOD = {"low": 4, "at_ease": 1, "on_edge": 5, "energy": 2, "angry": None}
KOREAN = ["기분이 가라앉아 있다.", "마음이 편안하다.", "신경이 곤두서 있다.", "기운이 난다.", "화가 나 있다."]


def finished(study):
    person = cast.make_participant(study, consenting=True)
    with gate.visit(person, present=False) as visit:
        visit.end(Ending.FINISHED)
    return person


def as_csv(rows, encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def google(*rows, encoding="utf-8"):
    header = ["타임스탬프", "가명을 적어 주세요", *(f"지금의 기분 [{text}]" for text in KOREAN)]
    return as_csv([header, *(["2026/03/02 3:04:05 오후 GMT+9", *row] for row in rows)], encoding)


def qualtrics(*rows, with_ids=True, **options):
    names = ["StartDate", "Status", "Finished", "ResponseId", "Q1", "Q2", "Q3_1"]
    wording = ["Start Date", "Response Type", "Finished", "Response ID", "Your pseudonym"]
    wording += ["How distressed do you feel right now?", "Right now - My spirits are low."]
    ids = [[f'{{"ImportId":"{name}"}}' for name in names]] * with_ids
    return as_csv(
        [names, wording, *ids, *(["2026-03-02", *row[:2], "R_1", *row[2:]] for row in rows)], **options
    )


def mood_of(person):
    return [person.pseudonym, "많이 그렇다", "1", "⑤ 아주 많이 그렇다", "2점", ""]


class Import:
    """The organiser's two pages, with the columns as they were guessed."""

    def __init__(self, organiser, study, data, phase="post"):
        self.client = cast.client_for(organiser)
        sent = {"file": SimpleUploadedFile("answers.csv", data), "phase": phase}
        self.page = self.client.post(reverse("answers:listing", args=[study.public_id]), sent, follow=True)
        self.url = self.page.request["PATH_INFO"]
        matching = self.page.context.get("matching")
        columns = (
            {f"column.{q}.{item}": place for (q, item), place in matching.columns.items()} if matching else {}
        )
        self.fields = {"pseudonym": matching.pseudonym, **columns} if matching else {}

    def check(self, **fields):
        self.fields |= fields
        self.page = self.client.post(self.url, self.fields)
        return self

    def confirm(self):
        return self.client.post(
            self.url, {**self.fields, "import": self.page.context["plan"].digest}, follow=True
        )

    @property
    def left_out(self):
        return dict(self.page.context["plan"].left_out)


def answers(person, questionnaire="mood"):
    step = person.steps.filter(questionnaire=questionnaire).first()
    return step and step.answers


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "zip"])
def test_google_forms_answers_become_ordinary_marked_steps(study, organiser, encoding):
    person = finished(study)
    row = [person.pseudonym.replace(" ", ""), *mood_of(person)[1:]]
    data = google(row, encoding=encoding.replace("zip", "utf-8"))
    if encoding == "zip":
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("설문.csv", data)
        data = packed.getvalue()
    work = Import(organiser, study, data)
    assert "Google Forms" in work.page.text and not Step.objects.exists()
    assert "were imported" in work.confirm().text
    step = person.steps.get()
    assert (step.phase, step.answers, imported_steps(study)) == ("post", MOOD, {step.pk})
    assert study.protocol.questionnaire("mood").score(step.answers)["negative"].value == 4.5
    assert not File.objects.exists()


@pytest.mark.parametrize("options", [{}, {"with_ids": False}, {"encoding": "utf-16", "delimiter": "\t"}])
def test_qualtrics_loses_its_extra_rows_previews_and_unfinished_responses(study, organiser, options):
    one, two = finished(study), finished(study)
    data = qualtrics(
        ["Survey Preview", "True", "test", "Not at all", "A lot"],
        ["IP Address", "True", one.pseudonym, "Not at all", "A lot"],
        ["0", "0", two.pseudonym, "", "2"],
        **options,
    )
    work = Import(organiser, study, data)
    first = 3 + options.get("with_ids", True)
    assert work.left_out == {"A preview, a test or spam": [first], "Not finished": [first + 2]}
    work.check(with_unfinished="on").confirm()
    assert (answers(one, "distress"), answers(one)["low"]) == ({"distress": 0}, 4)
    assert (answers(two, "distress"), answers(two)["low"]) == (None, 2)


@pytest.mark.parametrize(("numbers", "distress"), [("values", 8), ("positions", 7)])
def test_qualtrics_numbers_on_a_scale_from_zero_are_never_guessed(study, organiser, numbers, distress):
    person = finished(study)
    work = Import(organiser, study, qualtrics(["0", "1", person.pseudonym, "8", "-99"]))
    work.confirm()
    assert "what the numbers in this file stand for" in work.page.text and not Step.objects.exists()
    assert f"High distress: {person.pseudonym}" in work.check(numbers=numbers).page.text
    work.confirm()
    assert (answers(person, "distress"), answers(person)) == ({"distress": distress}, None)


def test_a_fault_names_its_row_and_nothing_is_imported_until_it_is_settled(study, organiser):
    one, two = finished(study), finished(study)
    rows = [mood_of(one), [two.pseudonym, "<i>2-3번", "9"], ["아무개", "1"], [one.pseudonym, "1"]]
    work = Import(organiser, study, google(*rows))
    faults = " ".join(work.page.context["faults"])
    for words in (
        "Row 3, column “지금의 기분 [기분이 가라앉아 있다.]”: “<i>2-3번”",
        "“9”",
        "Row 4",
        "Rows 2 and 5",
    ):
        assert words in faults
    work.confirm()
    assert "<i>" not in work.page.text and not Step.objects.exists()
    unknown = [each.name for each in work.page.context["plan"].readings.values() if each.meaning is None]
    work.check(
        **dict(zip(unknown, ["2", "skipped"], strict=True)), without_strangers="on", repeated="first"
    ).confirm()
    assert (answers(one), answers(two)) == (MOOD, {**dict.fromkeys(MOOD), "low": 2})


def test_only_answers_that_consent_allows_are_kept(study, organiser):
    yes, no, gone, no_follow_up = (finished(study) for _ in range(4))
    consent.record(no, {"sensitive_data": False})
    consent.record(no_follow_up, {"follow_up": False})
    withdraw(gone)
    work = Import(
        organiser, study, google(*map(mood_of, (yes, no, gone, no_follow_up))), "follow_up:two_weeks"
    )
    assert work.left_out == {"Their consent does not allow it": [3, 4, 5]}
    work.confirm()
    assert [step.participant for step in Step.objects.all()] == [yes]
    consent.record(yes, {"sensitive_data": False})
    assert answers(yes) is None


def test_a_change_after_the_preview_imports_nothing(study, organiser):
    one, two = finished(study), finished(study)
    work = Import(organiser, study, google(mood_of(one), mood_of(two)))
    consent.record(two, {"sensitive_data": False})
    assert "changed since the preview" in work.confirm().text and not Step.objects.exists()


def test_answers_are_never_overwritten_and_an_import_can_be_taken_back(study, organiser):
    own, skipped, new = (finished(study) for _ in range(3))
    for person, given in ((own, {"low": 1}), (skipped, {"low": None})):
        person.steps.create(
            phase="post", questionnaire="mood", protocol_version=1, answers=given, skipped=person == skipped
        )
    work = Import(organiser, study, google(*map(mood_of, (own, skipped, new))))
    assert work.left_out == {"Already has answers here, which are kept": [2]}
    work.confirm()
    assert "no longer waiting" in work.confirm().text
    assert [answers(each) for each in (own, skipped, new)] == [{"low": 1}, MOOD, MOOD]
    work.client.post(reverse("answers:take_back", args=[study.public_id, Batch.objects.get().public_id]))
    assert [answers(each) for each in (own, skipped, new)] == [{"low": 1}, None, None]
    assert skipped.steps.get().skipped and not new.steps.exists() and not imported_steps(study)


def test_an_import_carries_nobody_past_the_sitting_the_debrief_or_the_distress_check(study, organiser):
    waiting, undebriefed = cast.make_participant(study, consenting=True), finished(study)
    early = {"Has not reached this point in the study yet": [2]}
    assert Import(organiser, study, google(mood_of(waiting))).left_out == early
    assert Import(organiser, study, google(mood_of(undebriefed)), "exit").left_out == early
    Import(
        organiser, study, qualtrics(["0", "1", waiting.pseudonym, "Not at all", "3"]), "baseline"
    ).confirm()
    assert [step.questionnaire for step in waiting.steps.all()] == ["mood"]


def test_a_waiting_file_goes_after_an_hour_or_with_a_withdrawal(study, organiser, outsider, other_study):
    person = finished(study)
    work = Import(organiser, study, google(mood_of(person)))
    theirs = work.url.replace(study.public_id, other_study.public_id)
    assert cast.client_for(outsider).get(theirs).status_code == 302
    importing.discard_old()
    Upload.objects.update(created_at=Upload.objects.get().created_at - timedelta(minutes=61))
    importing.discard_old()
    assert not File.objects.exists()
    Import(organiser, study, google(mood_of(person)))
    withdraw(person)
    assert not File.objects.exists()


@pytest.mark.parametrize(
    ("data", "words"), [(b"a,b\n1,2,3\n4,5\n6,7\n8,9\n", "row 2"), (google(), "no responses")], ids="ab"
)
def test_a_file_that_cannot_be_read_is_refused_and_not_kept(study, organiser, data, words):
    assert words in Import(organiser, study, data).page.text and not File.objects.exists()


def test_an_organiser_matches_and_imports_in_the_browser(open_page, study, organiser):
    one, two = finished(study), finished(study)
    page = open_page(organiser, phone=True, language="ko")
    page.goto(reverse("answers:listing", args=[study.public_id]))
    data = google(mood_of(one), [two.pseudonym, "그저 그렇다"])
    page.set_input_files("[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": data})
    page.check("[value=post]")
    page.click("main .primary")
    page.get_by_label("그저 그렇다").select_option("3")
    check_page(page, "answers-match")
    page.click("main .primary")
    page.click("[name=import]")
    page.wait_for_selector(".notice.success")
    check_page(page, "answers-listing")
    assert (answers(one), answers(two)["low"]) == (MOOD, 3)


def test_a_heading_may_repeat_and_an_item_is_not_guessed_from_one_that_does(study, organiser):
    person = finished(study)
    header = ["타임스탬프", "가명", KOREAN[0], "이유", "이유", KOREAN[1], KOREAN[1]]
    begun = Import(organiser, study, as_csv([header, ["2026", person.pseudonym, "2", "a", "b", "1", "5"]]))
    assert begun.fields == {"pseudonym": 1, "column.mood.low": 2}
    assert [name for _, name in begun.page.context["columns"]][3:5] == ["이유 (#4)", "이유 (#5)"]


def test_too_many_responses_are_refused_before_they_are_read(study, organiser):
    data = b"pseudonym,mood_low\n" + b"a,1\n" * 60 + b"too,many,cells\n" + b"a,1\n" * 20_000
    assert "The limit is 500 columns and 20,000 rows" in Import(organiser, study, data).page.text
