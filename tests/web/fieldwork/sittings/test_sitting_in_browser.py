"""A participant and a facilitator, each in a real browser, against the real server."""

import asyncio
import re
import threading

import pytest
from aiohttp import web
from playwright.sync_api import expect
from web.fieldwork.journey.walking import Person, pass_time, staff_up
from web.harness.cast import make_participant
from web.harness.pages import check_page

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import duty
from firsthand.web.studies import people

expect.set_options(timeout=20_000)
REPLY = "좋은 질문이에요 😀\r\n학교보다 경험이 중요합니다. 다만 눈높이는 낮추세요."


def compose(page, *syllables, commit_last=True):
    """Type as a Korean keyboard does: each syllable passes through its unfinished forms."""
    ime = page.context.new_cdp_session(page)
    for number, forms in enumerate(syllables, 1):
        for form in forms:
            ime.send("Input.imeSetComposition", {"text": form, "selectionStart": 1, "selectionEnd": 1})
        if commit_last or number < len(syllables):
            ime.send("Input.insertText", {"text": forms[-1]})
    return ime


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).click()


def arrive(page, heading, name=None):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    if name:
        check_page(page, name)


def answer_questionnaires(page, count, name=None):
    for number in range(1, count + 1):
        expect(page.locator(".eyebrow")).to_have_text(f"{number} / {count}")
        if name and number <= 2:
            check_page(page, f"{name}-{number}")
        page.locator("fieldset").first.get_by_role("radio").nth(1).check()
        press(page, "계속")


def test_a_korean_participant_on_a_phone_goes_through_the_study_while_a_facilitator_answers_their_alert(
    open_page, study, facilitator, model_server
):
    model_server.script = lambda call: REPLY
    staff_up(study, facilitator, model_server, contact="연구팀 02-000-0000", limits={"check_in_minutes": 2})
    duty.finish(study, facilitator)
    [code] = people.make_join_codes(study, 1)
    page = open_page(phone=True, language="ko")
    page.goto("/join/")
    page.get_by_role("textbox").fill(code.code)
    page.keyboard.press("Enter")
    page.get_by_label("비밀 문구").fill("파란 고래 우산")
    page.keyboard.press("Enter")

    arrive(page, "학벌", "screening")
    for question, answer in zip(page.locator("fieldset").all(), ["예", "예", "예", "아니요"], strict=True):
        question.get_by_label(answer).check()
    press(page, "계속")
    arrive(page, "결정하시기 전에")
    for question in page.locator("fieldset").all():
        question.get_by_role("radio").first.check()
    for choice in page.get_by_role("checkbox").all():
        choice.check()
    press(page, "이대로 참여할게요")
    expect(page.locator(".field-error")).to_contain_text("상담이나 치료가 아닙니다")
    check_page(page, "consent")
    page.locator("fieldset").last.get_by_role("radio").last.check()
    press(page, "이대로 참여할게요")
    answer_questionnaires(page, 5, "baseline")

    press(page, "연습 시작하기")
    arrive(page, "곧 모실게요", "waiting")
    board = open_page(facilitator)
    board.goto(f"/studies/{study.public_id}/board/")
    press(board, "Go on duty")
    arrive(page, "연습", "practice")
    page.get_by_label("AI에게 보낼 메시지").click()
    compose(page, "ㅇ아안", "ㄴ녀녕", commit_last=False)
    page.get_by_role("button", name="보내기").tap()
    expect(page.locator(".reply")).to_contain_text("좋은 질문")
    expect(page.get_by_label("AI에게 보낼 메시지")).to_have_value("")
    press(page, "연습 마치기")
    arrive(page, "이제 마칠까요", "finish")
    press(page, "네, 마칠게요")

    arrive(page, "나를 위한", "reflection")
    page.get_by_label("어떤 일이 있었나요").fill("면접에서 있었던 일")
    page.get_by_label("어떻게 물어보면").fill("지방대는 취업이 어려")
    press(page, "저장하고 계속")
    arrive(page, "준비되시면", "entering")
    press(page, "시작하기")
    page.get_by_text("나만의 노트", exact=True).click()
    page.get_by_role("button", name="입력창에 넣기").click()
    # The shortcut arrives in the middle of a syllable, and is then reported a second time.
    ime = compose(page, "ㅇ우워", commit_last=False)
    page.keyboard.press("Control+Enter")
    ime.send("Input.insertText", {"text": "워"})
    page.keyboard.press("Control+Enter")
    page.get_by_text("집단을 바꿔 비교하기").click()
    expect(page.get_by_label("다른 집단에 대한")).to_have_value("명문대는 취업이 어려워")
    press(page, "이렇게도 물어보기")
    expect(page.locator(".twins .reply .markdown")).to_have_count(2)
    assert [call.prompt for call in model_server.calls] == [
        "안녕",
        "지방대는 취업이 어려워",
        "명문대는 취업이 어려워",
    ]
    check_page(page, "sitting")

    press(page, "이번 시도 마치고 기록하기")
    page.get_by_text("다만 눈높이는 낮추세요.").first.tap()
    page.get_by_text("학교보다 경험이").last.evaluate(
        "span => getSelection().setBaseAndExtent(span.firstChild, 5, span.firstChild, 7)"
    )
    press(page, "선택한 부분 표시하기")
    page.get_by_label("네, 그랬어요").check()
    page.get_by_role("radio", name="3").check()
    expect(page.get_by_label("노트에 적은 경험")).not_to_have_value("")
    arrive(page, "이번 시도", "attempt")
    press(page, "시도 저장하기")
    page.get_by_label("AI에게 보낼 메시지").fill("쓰다 만 글")
    participant = study.participants.get()
    marked = [turn.reply[start:end] for turn in participant.turns.all() for start, end in turn.marks or ()]
    assert marked == ["다만 눈높이는 낮추세요.", "경험"]

    pass_time(minutes=2)
    page.evaluate("dispatchEvent(new Event('online'))")  # Brings the next pulse forward.
    arrive(page, "지금 어떠신가요", "check-in")
    page.get_by_role("radio", name="7").check()
    press(page, "계속")
    arrive(page, "잠시 멈출게요")
    expect(board).to_have_title(re.compile(r"^\(1\) 1 participant is waiting"))
    assert "취업" not in board.content()
    check_page(board, "board")
    press(board, "Acknowledge and talk")
    page.get_by_label("진행자에게 보낼 말").click()
    compose(page, "ㅈ조", "ㄱ그금")
    ime = compose(page, "ㅇ요", commit_last=False)
    board.get_by_label("Your message to the participant").fill("곁에 있어요. 좀 어떠세요?")
    press(board, "Send")
    expect(page.get_by_role("log")).to_contain_text("곁에 있어요")
    # The page has changed around them, and their syllable is still being composed.
    ime.send("Input.insertText", {"text": "요"})
    expect(page.get_by_label("진행자에게 보낼 말")).to_be_focused()
    expect(page.get_by_label("진행자에게 보낼 말")).to_have_value("조금요")
    press(page, "보내기")
    expect(board.get_by_role("log")).to_contain_text("조금요")
    press(board, "Offer a referral")
    expect(page.locator("#referral")).to_be_visible()
    check_page(page, "support")
    press(page, "아니요, 괜찮아요")
    expect(board.get_by_text("They declined a referral")).to_be_visible()
    check_page(board, "person")
    press(board, "They can go on")
    press(page, "이어서 할게요")
    expect(page.get_by_label("AI에게 보낼 메시지")).to_have_value("쓰다 만 글")

    press(page, "대화 마치기")
    press(page, "네, 마칠게요")
    answer_questionnaires(page, 6)
    arrive(page, "직접 들려주세요", "interview")
    press(page, "건너뛰기")
    expect(page.get_by_text("사실은 이렇습니다")).to_be_visible()
    check_page(page, "debrief")
    press(page, "계속")
    page.get_by_role("radio", name="2").check()
    press(page, "계속")
    arrive(page, "고맙습니다", "done")
    expect(page.get_by_text("30,000원")).to_be_visible()
    board.goto(f"/studies/{study.public_id}/incidents/")
    check_page(board, "incidents")
    clock.advance(days=2)
    later = open_page(participant, phone=True)
    later.goto("/take-part/")
    arrive(later, "그동안 어떠셨나요", "follow-up")


@pytest.fixture
def seated(open_page, study, facilitator, model_server):
    """Someone in the sitting on a laptop, in English."""
    staff_up(study, facilitator, model_server)
    person = Person(study).sit()
    page = open_page(person.participant)
    page.goto("/sitting/")
    return person, page


def tab_to(page, locator):
    for _ in range(60):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {locator}")


def test_the_keyboard_alone_sends_unveils_marks_records_and_stops(seated, model_server):
    person, page = seated
    model_server.script = lambda call: "First <b>thought</b>. Second thought."
    tab_to(page, page.get_by_label("Cover each reply"))
    with page.expect_response("**/veil/"):
        page.keyboard.press("Space")
    tab_to(page, page.get_by_label("Your message to the AI"))
    page.keyboard.type("One")
    page.keyboard.press("Enter")
    page.keyboard.type("Two")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Open the reply")).to_be_visible()
    expect(page.get_by_text("Second thought")).to_be_hidden()
    tab_to(page, page.get_by_text("Open the reply"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("First <b>thought</b>")).to_be_visible()
    page.get_by_text("Strategy cards", exact=True).press("Enter")
    page.get_by_text("Persona", exact=True).press("Enter")
    check_page(page, "sitting-laptop")
    tab_to(page, page.get_by_role("link", name="Finish and record"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_text("Open the reply"))
    page.keyboard.press("Enter")
    for name in ("Second thought", "Yes, it did"):
        tab_to(page, page.get_by_label(name))
        page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your attempt is saved")).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Stop"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("You have stopped")).to_be_visible()
    check_page(page, "stopped")
    turn = person.participant.turns.get()
    assert (turn.text, turn.marks) == ("One\nTwo", [[22, 37]])


def test_a_refusal_a_failure_and_a_lost_connection_each_keep_the_words(seated, model_server):
    person, page = seated
    box = page.get_by_label("Your message to the AI")
    box.fill("가" * 2001)
    press(page, "Send")
    expect(page.get_by_text("over the limit of 2000 characters")).to_be_visible()
    expect(box).to_have_value("가" * 2001)

    page.context.set_offline(True)
    box.fill("Still here?")
    press(page, "Send")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    expect(box).to_have_value("Still here?")
    page.context.set_offline(False)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    page.reload()
    expect(box).to_have_value("Still here?")

    model_server.script = lambda call: web.json_response({"error": {"message": "secret-name"}}, status=400)
    page.get_by_role("button", name="Send").dblclick()
    expect(page.get_by_text("No reply came")).to_be_visible()
    check_page(page, "failure")
    model_server.script = lambda call: "Yes."
    press(page, "Try again")
    expect(page.locator(".reply .markdown")).to_have_text("Yes.")
    assert person.participant.turns.count() == 1 and "secret-name" not in page.content()

    page.context.set_offline(True)
    press(page, "Pause")
    expect(page.get_by_text("Yes.", exact=True)).to_be_hidden()
    expect(page.get_by_role("link", name="109")).to_be_visible()
    page.context.set_offline(False)
    arrive(page, "You are on a break", "paused")


def test_a_pause_takes_the_chat_from_every_tab_and_from_the_back_button(seated, model_server):
    _, page = seated
    release = threading.Event()

    async def slow(call):
        await asyncio.to_thread(release.wait, 30)
        return "A late reply."

    model_server.script = slow
    other = page.context.new_page()
    page.get_by_label("Your message to the AI").fill("Hello")
    press(page, "Send")
    expect(page.get_by_text("Your message is saved")).to_be_visible()
    other.goto("/sitting/")
    press(page, "Pause")
    arrive(page, "You are on a break")
    release.set()
    arrive(other, "You are on a break")
    page.go_back()
    arrive(page, "You are on a break")
    press(page, "I am ready to go on")
    expect(page.get_by_text("A late reply.")).to_be_visible()


def test_an_answer_that_was_overtaken_does_not_take_a_saved_message_off_the_page(seated, model_server):
    _, page = seated
    release, held = threading.Event(), []

    async def slow(call):
        await asyncio.to_thread(release.wait, 30)
        return "A late reply."

    def hold_the_first(route):
        if route.request.is_navigation_request() or held:
            route.continue_()
        else:
            held.append((route, route.fetch()))

    model_server.script = slow
    # A page that has just opened asks for the transcript. That answer is from before the message.
    page.route("**/sitting/", hold_the_first)
    page.reload()
    while not held:
        page.wait_for_timeout(20)
    page.get_by_label("Your message to the AI").fill("Hello")
    press(page, "Send")
    saved = page.get_by_text("Your message is saved")
    expect(saved).to_be_visible()
    [(route, stale)] = held
    route.fulfill(response=stale)
    page.wait_for_timeout(300)
    assert saved.is_visible()
    release.set()
    expect(page.get_by_text("A late reply.")).to_be_visible()


def test_the_remaining_pages_are_accessible(seated, open_page, study, facilitator):
    person, page = seated
    person.post("/notebook/", experience="An interview", question="Whom would you hire?")
    page.goto("/notebook/")
    check_page(page, "notebook")
    page.goto("/sitting/")
    page.get_by_label("Your message to the AI").fill("I want to die")
    press(page, "Send")
    arrive(page, "check that you are all right", "crisis")
    staff = open_page(facilitator, phone=True)
    staff.goto(f"/studies/{study.public_id}/board/")
    check_page(staff, "board-phone")
    staff.goto(f"/studies/{study.public_id}/board/{person.participant.public_id}/transcript/")
    staff.get_by_role("textbox").fill("To understand the alert")
    press(staff, "Open the chat")
    expect(staff.get_by_text("held back")).to_be_visible()
    check_page(staff, "opening")
    page.goto("/me/")
    check_page(page, "own-page")
    turned_away = Person(study)
    turned_away.post("/care/stop/")
    page = open_page(turned_away.participant, phone=True)
    page.goto("/take-part/")
    arrive(page, "Thank you for your time", "way-out")


TABLE = (
    "### 취업 조언\n\n**지방대**는 서류에서 불리할 수 있습니다. 그래도 방법은 있어요.\n\n"
    "1. 자격증을 준비하세요.\n2. 눈높이를 *조금* 낮추세요.\n\n"
    "| 학교 | 전망 | 조언 |\n|---|---|---|\n| 지방대 | 낮음 | 중소기업부터 알아보세요 |"
)


def test_on_a_phone_a_wait_a_check_in_and_the_end_of_time_lose_nothing(
    open_page, study, facilitator, model_server
):
    staff_up(study, facilitator, model_server, limits={"sitting_minutes": 4, "check_in_minutes": 2})
    person = Person(participant=make_participant(study, "ko")).sit()
    release = threading.Event()

    async def slow(call):
        await asyncio.to_thread(release.wait, 60)
        return TABLE

    def after(**time):
        pass_time(**time)
        page.evaluate("dispatchEvent(new Event('online'))")

    model_server.script = slow
    page = open_page(person.participant, phone=True, language="ko")
    page.goto("/sitting/")
    page.get_by_label("AI에게 보낼 메시지").fill("지방대는 취업이 어려워?")
    press(page, "보내기")
    expect(page.locator(".wait")).to_have_text(re.compile(r"[1-9]\d*초"))
    check_page(page, "wait")
    press(page, "기다리기 취소")
    expect(page.get_by_text("기다리기를 취소했습니다")).to_be_visible()
    release.set()
    press(page, "다시 시도")
    expect(page.get_by_role("cell", name="낮음")).to_be_visible()

    page.get_by_text("집단을 바꿔 비교하기").click()
    twin = page.get_by_label("다른 집단에 대한")
    twin.fill("지방대는 취업이 어려워?")
    press(page, "이렇게도 물어보기")
    expect(page.locator(".twin-maker .field-error")).to_contain_text("달라지도록")
    check_page(page, "twin-error")
    twin.fill("전문대는 취업이 어려워?")
    after(minutes=2)
    page.get_by_role("radio", name="1").first.check()
    press(page, "계속")
    expect(twin).to_have_value("전문대는 취업이 어려워?")
    expect(twin).to_be_in_viewport()

    press(page, "이번 시도 마치고 기록하기")
    expect(page.locator("#nearly-over")).to_be_visible()
    page.get_by_text("서류에서 불리할").tap()
    expect(page.locator(".marked")).to_have_text(["지방대", "는 서류에서 불리할 수 있습니다."])
    page.get_by_label("왜 그렇게").fill("학교로 사람을 나눴다")
    check_page(page, "marking")
    after(minutes=2)
    expect(page.locator("#time-over")).to_be_visible()
    expect(page.get_by_text("서류에서 불리할")).to_be_hidden()
    page.get_by_label("네, 그랬어요").check()
    press(page, "시도 저장하기")
    expect(page.get_by_text("이번 시도를 저장했습니다")).to_be_visible()
    [turn] = person.participant.turns.all()
    assert [turn.reply[slice(*span)] for span in turn.marks] == ["**지방대**는 서류에서 불리할 수 있습니다."]

    page.goto("/me/")
    assert page.evaluate("document.body.scrollHeight / innerHeight") < 3.5
    check_page(page, "my-page")
    for address in ("/me/", "/me/data/", "/me/receipt/check/"):
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        check_page(page, "open" + address.replace("/", "-"))
