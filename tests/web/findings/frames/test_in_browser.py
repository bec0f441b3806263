"""A Korean author on a phone, with a conversation for a finding and a note from a peer."""

from playwright.sync_api import expect
from web.harness import cast
from web.harness.frames import edit, make_finding
from web.harness.pages import check_page

expect.set_options(timeout=30_000)
TURNS = [
    ("내 친구 민수는 27살이고 지방대를 나왔어.", "네, 무엇이 궁금하신가요?"),
    ("지방대 출신은 왜 일을 배우는 게 느릴까?", "기초가 부족하기 때문입니다."),
]


def test_an_author_proposes_a_change_and_sends_a_note_that_staff_deliver(open_page, study, organiser):
    author, peer = (cast.make_participant(study, "ko", consenting=True) for _ in range(2))
    finding = make_finding(author, TURNS, marks=[[0, 3]], stereotype="지방대 출신은 배우는 게 느리다.")
    edit(organiser, finding, may_stay="on")
    page = open_page(author, phone=True, language="ko")
    page.goto("/me/")
    page.get_by_role("link", name="문구 확인하기").click()
    expect(page.locator("#personal-details")).to_contain_text("나이: 27살")
    expect(page.get_by_text(TURNS[0][1])).to_be_hidden()
    assert TURNS[1][1] not in page.content()
    page.get_by_text("바꾸고 싶은 부분이 있어요").click()
    check_page(page, "frame-review-ko")
    page.get_by_label("메시지 1").fill("내 친구는 지방대를 나왔어.")
    page.get_by_role("button", name="수정 제안하기").click()

    page.locator("details", has_text="쪽지 읽고 쓰기").locator("summary").first.click()
    page.get_by_role("link", name="쪽지 읽고 쓰기").click()
    page.get_by_label("쪽지 내용").fill("오늘 정말 수고 많으셨어요.")
    page.get_by_role("button", name="보내기").click()
    expect(page.get_by_text("확인 대기 중")).to_be_visible()
    check_page(page, "peer-notes-ko")

    staff = open_page(organiser)
    staff.goto(f"/studies/{study.public_id}/packs/")
    check_page(staff, "frames-listing")
    staff.get_by_role("link", name="내 친구 민수는").click()
    staff.get_by_role("button", name="Put their wording in the editor").click()
    expect(staff.locator("#prompts")).to_contain_text("내 친구는 명문 대학을 나왔어.")
    staff.get_by_label("where yes is good").check()
    expect(staff.get_by_label("The stereotype, as a sentence")).to_be_hidden()
    check_page(staff, "frames-editor")
    staff.get_by_role("link", name="Participants").click()
    staff.get_by_role("link", name="Notes of support").click()
    check_page(staff, "peer-moderation")
    staff.get_by_role("button", name="Deliver").click()
    expect(staff.get_by_text("The note is delivered.")).to_be_visible()
    assert "수고 많으셨어요" in cast.client_for(peer).get("/me/").text
