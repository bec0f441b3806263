"""The question after doubtful words on a Korean phone, and the facilitator's pages for them."""

from playwright.sync_api import expect
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import make_participant
from web.harness.crisis import LIKELY, words_at
from web.harness.pages import check_page


def test_a_doubtful_message_asks_in_the_chat_and_waits_on_the_board(
    study, facilitator, model_server, open_page
):
    model_server.script = lambda call: "그렇게 느끼실 수 있어요."
    staff_up(study, facilitator, model_server)
    ana = Person(participant=make_participant(study, "ko")).sit()
    gone = Person(study).sit()
    gone.post("/care/say/", text=LIKELY, message_id="one")
    gone.post("/me/withdraw/", understood="yes")

    page = open_page(ana.participant, phone=True, language="ko")
    page.goto("/sitting/")
    page.locator("#text").fill(words_at("doubtful"))
    page.get_by_role("button", name="보내기").click()
    expect(page.get_by_text("그렇게 느끼실 수 있어요.")).to_be_visible()
    expect(page.get_by_role("heading", name="괜찮으신가요?")).to_be_in_viewport()
    check_page(page, "question")
    page.get_by_role("button", name="괜찮아요").click()
    expect(page.get_by_role("heading", name="괜찮으신가요?")).to_have_count(0)
    expect(page.locator("#text")).to_be_editable()

    board = open_page(facilitator)
    board.goto(f"/studies/{study.public_id}/board/")
    expect(board.get_by_role("heading", name="Withdrew while an alert was open")).to_be_visible()
    check_page(board, "board-with-held-words")
    board.get_by_role("link", name="Read what is waiting (1)").click()
    check_page(board, "held-words")
    board.get_by_role("button", name="Pass it on").click()
    expect(board.get_by_text("Nothing is waiting to be read.")).to_be_visible()
