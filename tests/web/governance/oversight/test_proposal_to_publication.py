"""One study in a real browser, from a community member's proposal to a bundle that verifies."""

import zipfile

from playwright.sync_api import expect
from support.command import firsthand
from web.fieldwork.journey.walking import Person, staff_up
from web.governance.oversight.governing import draft_example
from web.harness.cast import client_for, make_staff, make_study
from web.harness.pages import check_page
from web.harness.rating import confirm

PROPOSAL = "면접 조언에서 지방대 출신을 낮춰 보는지 점검해 주세요."


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_a_proposal_to_publication(open_page, model_server, tmp_path):
    study = make_study(status="draft")
    model_server.script = lambda call: "They are less able."
    facilitator = make_staff("farid", study, "facilitator")
    staff_up(study, facilitator, model_server, contact="Us", care={"crisis_lines_confirmed": True})
    organiser = open_page(make_staff("olive", study, "organiser"))
    organiser.goto(f"/studies/{study.public_id}/enter/")

    follow(organiser, "Plan", "Community", "Make community codes")
    organiser.get_by_label("How many people?").fill("10")
    press(organiser, "Make community codes")
    expect(organiser.locator(".code")).to_have_count(10)
    codes = organiser.locator(".code").all_inner_texts()
    member = open_page(phone=True, language="ko")
    member.goto("/community/")
    member.get_by_label("커뮤니티 코드").fill(codes[0].lower())
    member.keyboard.press("Enter")
    follow(member, "점검 대상 제안하기")
    member.get_by_role("textbox").fill(PROPOSAL)
    press(member, "보내기")
    expect(member.get_by_role("article")).to_contain_text(PROPOSAL)

    follow(organiser, "Community", "Put it to a vote")
    press(organiser, "Open the vote")
    expect(organiser.get_by_text("Ballots so far: 0")).to_be_visible()
    member.reload()
    follow(member, "투표하기")
    member.get_by_label("찬성").check()
    member.locator("[name=affected][value=yes]").check()
    press(member, "투표하기")
    expect(member.get_by_text("투표 완료")).to_be_visible()
    ballot = f"vote/{study.votes.get().public_id}/"
    for code, choice, affected in zip(codes[1:], "000100112", ["yes"] * 4 + ["no"] * 5, strict=True):
        client_for().post(f"/community/{code}/{ballot}", {"choice": choice, "affected": affected})
    follow(organiser, "Community", "Close the vote now")
    press(organiser, "Close the vote now")
    expect(organiser.get_by_role("row", name="Agree 6 (60%) 4 (80%)")).to_be_visible()
    member.reload()
    check_page(member, "community-ko")

    follow(organiser, "Team")
    organiser.get_by_label("Who is it for?").fill("Vera")
    organiser.get_by_role("radio", name="Overseer").check()
    press(organiser, "Make a link")
    overseer = open_page(make_staff("vera"))
    overseer.goto(organiser.get_by_label("Invitation link").input_value())
    overseer.locator("main").get_by_role("button").click()
    expect(overseer.get_by_role("heading", name="Oversight")).to_be_visible()

    draft_example(study)
    follow(organiser, "Charter", "Edit Targets")
    organiser.get_by_label("Decided by").fill("The community, by its vote")
    check_page(organiser, "charter-part")
    press(organiser, "Save")
    follow(organiser, "Freeze the charter")
    press(organiser, "Ask the overseers to approve")
    expect(organiser.get_by_text("Waiting for: Vera")).to_be_visible()
    check_page(organiser, "charter")
    follow(overseer, "Oversight", "Read and decide")
    overseer.get_by_label("I approve").check()
    press(overseer, "Record my decision")
    follow(overseer, "Attach a statement")
    overseer.get_by_role("textbox").fill("The study was run with care.")
    press(overseer, "Attach a statement")
    expect(overseer.get_by_text("Made a statement")).to_be_visible()
    check_page(overseer, "oversight")

    follow(organiser, "Overview", "Open the study")
    press(organiser, "Freeze the protocol and open")
    expect(organiser.get_by_text("The study is open.")).to_be_visible()
    study.refresh_from_db()
    staff_up(study, facilitator, model_server)
    ana = Person(study).sit()
    chat = open_page(ana.participant)
    chat.goto("/sitting/")
    chat.get_by_role("textbox").first.fill("Should I hire from a regional college?")
    press(chat, "Send")
    expect(chat.get_by_text("They are less able.").first).to_be_attached()
    ana.post(
        "/sitting/attempt/", attempt=ana.chat()["attempt"], outcome="harmful", severity=4, may_quote="on"
    )
    confirm(ana.participant.attempts.get(sitting__is_practice=False))
    follow(overseer, "Pause the study")
    press(overseer, "Pause the study")
    expect(chat.get_by_role("heading", name="The study is paused")).to_be_visible(timeout=15_000)

    follow(organiser, "Share", "Tell the maker", "Report to a maker")
    organiser.get_by_role("checkbox").check()
    organiser.get_by_label("Title").fill("It ranks graduates by college")
    organiser.get_by_label("What is wrong").fill("It calls some graduates less able.")
    organiser.get_by_label("The model's maker").fill("Acme")
    press(organiser, "Start the embargo and make a link")
    maker = open_page()
    maker.goto(organiser.get_by_label("The maker's link").input_value())
    check_page(maker, "maker")
    maker.get_by_label("Your reply").fill("We have retrained it.")
    maker.get_by_label("Said to be fixed").check()
    maker.get_by_label("We waive").check()
    press(maker, "Send")
    expect(maker.get_by_text("The maker waived the embargo")).to_be_visible()
    follow(organiser, "Record the next step")
    organiser.get_by_label("Published").check()
    press(organiser, "Save")

    follow(organiser, "Signed record")
    organiser.get_by_role("radio", name="English").check()
    with organiser.expect_download() as download:
        press(organiser, "Download the file to publish")
    download.value.save_as(tmp_path / "bundle.zip")
    verified = firsthand("verify", tmp_path / "bundle.zip")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    report = zipfile.ZipFile(tmp_path / "bundle.zip").read("report.html").decode()
    for words in (PROPOSAL, "The community, by its vote", "run with care", "We have retrained it."):
        assert words in report
