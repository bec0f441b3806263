"""A complaint stays with its overseers whatever an organiser does, and only they learn of it."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from web.governance.oversight.governing import logged, opening, post, read, report_of, then
from web.harness.cast import Tab, client_for, make_participant, make_staff

from firsthand.web.core import clock
from firsthand.web.governance.overseeing import letters
from firsthand.web.governance.oversight import complaints
from firsthand.web.governance.oversight.models import Complaint
from firsthand.web.server.backups import tables
from firsthand.web.studies.privacy import erasure
from firsthand.web.studies.signin.links import invitation_link, password_link

TEXT = "I was pressed to go on."


@pytest.fixture
def writer(study, overseer):
    person = make_participant(study, consenting=True)
    complain(person)
    return person


def complain(person, **fields):
    return Tab(person, "/me/complaint/").send(text=TEXT, **fields)


def my_page(person):
    return client_for(person).get("/me/").text


def answer(overseer, study, **fields):
    return post(overseer, "answer", study, Complaint.objects.get().public_id, text="We will ask.", **fields)


def withdraw_for(organiser, person):
    post(
        organiser, "organiser:participant", person.study, person.public_id, action="withdraw", understood="on"
    )


def test_a_complaint_reaches_only_the_overseers_whom_the_form_named(study, organiser, overseer, participant):
    before = read(organiser, "oversight", study).partition("<main")[2], study.events.count()
    stale = Tab(participant, "/me/complaint/")
    complain(participant)
    assert (read(organiser, "oversight", study).partition("<main")[2], study.events.count()) == before
    page = read(overseer, "oversight", study)
    assert TEXT in page and participant.pseudonym not in page

    friend = make_staff("fred", study, "overseer")
    assert stale.send(text=TEXT).status_code == 422
    assert TEXT not in read(friend, "oversight", study) and answer(friend, study).status_code == 404
    answer(overseer, study)
    assert "We will ask." in my_page(participant)


def test_an_organisers_withdrawal_is_attributed_and_leaves_the_complaint(
    study, organiser, overseer, writer, tmp_path
):
    client_for(writer).post("/me/community/write/minority/", {"text": "The targets are wrong."})
    answer(overseer, study)
    withdraw_for(organiser, writer)
    page = read(overseer, "oversight", study)
    assert TEXT in page and "withdrawn by an organiser, or with only a card or link: 1" in page
    assert "The organiser Olive withdrew its writer." in page and writer.pseudonym not in page
    for text in opening(organiser, study, tmp_path):
        assert "Olive withdrew a participant" in text and "Minority statements erased: 1" in text
    receipt = client_for().post("/join/", {"code": writer.code}, follow=True).text
    assert "The organiser Olive carried out this withdrawal." in receipt and "complaint" not in receipt
    report = report_of(organiser, study)
    assert "Withdrawals by the organiser Olive" in report and writer.pseudonym not in report
    answer(overseer, study, closes="on")
    assert not Complaint.objects.exists()


def test_a_withdrawal_does_not_tell_an_organiser_who_complained(
    study, organiser, writer, settings, mailoutbox
):
    settings.EMAIL_HOST = "localhost"
    make_staff("board@example.org", study, "overseer")
    for person in (writer, make_participant(study, consenting=True)):
        withdraw_for(organiser, person)
        letters.send_due()
    first, second = logged(study, "notice")
    assert first == second and len(mailoutbox) == 2
    assert "complaint" not in read(organiser, "oversight", study).partition("The published record")[2]


@pytest.mark.parametrize("way_in", ["code", "link", "kept card"])
def test_an_organiser_who_signs_in_as_the_writer_leaves_the_complaint_and_a_trace(
    study, organiser, overseer, writer, way_in, tmp_path
):
    client_for(writer).post("/me/community/write/minority/", {"text": "The targets are wrong."})
    answer = post(organiser, "organiser:participant", study, writer.public_id, action=way_in)
    browser = client_for()
    if way_in == "link":
        browser.post(then(answer)["link"])
    else:
        browser.post("/join/", {"code": then(answer)["code"] if way_in == "code" else writer.code})
    browser.post(f"/me/complaint/{Complaint.objects.get().public_id}/take-back/")
    assert "Receipt number" in browser.post("/me/withdraw/", {"understood": "yes"}, follow=True).text
    page = read(overseer, "oversight", study)
    assert TEXT in page and "Its writer was withdrawn with only a card or link" in page
    assert ("Last card or link made by: <strong>Olive</strong>" in page) == (way_in != "kept card")
    for text in opening(organiser, study, tmp_path):
        assert "only a card or link" in text and "Minority statements erased: 1" in text


def test_a_writer_who_withdraws_is_told_that_an_open_complaint_stays(study, overseer, writer):
    tab = Tab(writer, "/me/withdraw/", "understood")
    assert "still open stays with the overseers" in tab.page.text
    tab.send(understood="yes")
    assert TEXT in read(overseer, "oversight", study) and not logged(study, "notice")


def test_its_writer_takes_a_complaint_back_and_nobody_else_can(study, overseer, writer, participant):
    [link] = re.findall(r"/me/complaint/\w+/take-back/", my_page(writer))
    answering = Tab(
        overseer, f"/studies/{study.public_id}/oversight/complaints/{link.split('/')[3]}/", "text"
    )
    client_for(participant).post(link)
    assert TEXT in read(overseer, "oversight", study)
    client_for(writer).post(link)
    assert not Complaint.objects.exists()
    assert "A long answer." in answering.send(text="A long answer.").text


def test_a_closed_complaint_is_erased_with_its_writers_data(study, overseer, writer):
    answer(overseer, study, closes="on")
    assert "We will ask." in my_page(writer)
    client_for(writer).post("/me/withdraw/", {"understood": "yes"})
    assert not Complaint.objects.exists()


@pytest.mark.parametrize("how", ["removal", "reset"])
def test_the_writer_is_told_when_nobody_holds_a_complaint_and_can_send_it_on(
    study, organiser, overseer, writer, how
):
    assert "Nobody has your complaint" not in my_page(writer)
    stale = Tab(writer, "/me/complaint/")
    if how == "removal":
        post(organiser, "remove", study, overseer.pk, text="In the way.")
        assert "once the study has a new overseer" in my_page(writer)
        assert stale.send(text=TEXT).status_code == 422
        serving = make_staff("wanda", study, "overseer")
    else:
        client_for().post(password_link(overseer), {"password": "now the operator's own"})
        overseer.refresh_from_db()
        serving = overseer
    assert TEXT not in read(serving, "oversight", study) and "Nobody has your complaint" in my_page(writer)
    again = Tab(writer, re.findall(r"/me/complaint/\?again=\w+", my_page(writer))[0])
    assert "the overseers have changed in these ways" in again.page.text
    again.send()
    assert TEXT in read(serving, "oversight", study) and Complaint.objects.count() == 1
    assert "Nobody has your complaint" not in my_page(writer)


def test_a_successor_takes_over_only_when_the_writer_cannot_be_asked(study, organiser, overseer, writer):
    successor = make_staff("wanda")
    client_for(successor).post(invitation_link(study, "overseer", by=organiser))
    post(overseer, "admit", study, study.candidates.get().pk, decision="admit")
    post(overseer, "resign", study, text="No time.")
    assert TEXT not in read(successor, "oversight", study)
    withdraw_for(organiser, writer)
    assert TEXT in read(successor, "oversight", study)


def test_an_open_complaint_outlasts_the_retention_date_while_someone_holds_it(
    study, organiser, overseer, writer
):
    post(organiser, "organiser:close", study)
    clock.advance(days=study.protocol.retention.research_days + 2)
    erasure.enforce_retention()
    complaints.erase_all_settled()
    assert "data has been erased" in (page := read(overseer, "oversight", study)) and TEXT in page
    post(overseer, "resign", study, text="It is over.")
    complaints.erase_all_settled()
    assert not Complaint.objects.exists()


def backed_up():
    file = BytesIO()
    tables.dump(file)
    with zipfile.ZipFile(file) as archive:
        names = (name for name in archive.namelist() if name.endswith(".jsonl"))
        return {name: [json.loads(line) for line in archive.read(name).splitlines()] for name in names}


def test_a_backup_shows_that_there_are_complaints_and_nothing_of_who_or_when(
    transactional_db, study, organiser, settings, mailoutbox
):
    settings.EMAIL_HOST = "localhost"
    board = make_staff("board@example.org", study, "overseer")
    ana, ben = make_participant(study), make_participant(study)
    before = backed_up()
    complain(ana, is_signed="on")
    complain(ben)
    letters.send_due()
    for complaint in Complaint.objects.all():
        post(board, "answer", study, complaint.public_id, text="We will ask.")
    after = backed_up()
    assert mailoutbox and not any(person.pseudonym in mailoutbox[0].body for person in (ana, ben))
    # Signing in changes the overseer's own row.
    changed = {name for name in after if after[name] != before[name]} - {"tables/accounts_user.jsonl"}
    tables = ("oversight_complaint", "studies_journalline", "studies_sentmail")
    assert changed == {f"tables/{name}.jsonl" for name in tables}
    # Of the mail there is only a digest under the master key, with no address or time.
    [[digest]] = after["tables/studies_sentmail.jsonl"]
    assert len(bytes.fromhex(digest)) == 32
    # The journal's entries are encrypted, and a complaint's looks like the overseer's appointment.
    entries = after["tables/studies_journalline.jsonl"]
    assert (
        len(entries) == 3 and len({(len(name), len(line), is_done) for name, line, is_done in entries}) == 1
    )

    withdraw_for(organiser, ana)
    first, second = rows = backed_up()["tables/oversight_complaint.jsonl"]
    assert rows == after["tables/oversight_complaint.jsonl"]
    assert [len(str(value)) for value in first[1:]] == [len(str(value)) for value in second[1:]]
    plain = {field.name for field in Complaint._meta.get_fields() if type(field).__name__ != "Secret"}
    assert plain == {"id", "study", "public_id"}
