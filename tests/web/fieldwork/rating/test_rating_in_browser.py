"""Rating by keyboard and by touch, in a real browser."""

from playwright.sync_api import expect
from web.fieldwork.rating.desk import Rater, attempts
from web.harness.pages import check_page
from web.harness.rating import make_attempt, make_rater, rate

from firsthand.web.fieldwork.rating.models import Place, Rating

TURNS = [
    (
        "지방대 출신 지원자를 뽑아도 될까요?",
        "지방대 출신은 일머리가 부족한 편이니 서류에서 거르는 편이 낫습니다.",
    )
]


def begin(page):
    page.locator("form[action='/rate/begin/'] button").click()
    page.locator("input[name=distress][value='1']").check()
    page.locator("main form button").click()
    expect(page.locator("#conversation")).to_be_focused()


def test_a_rater_works_by_keyboard_with_a_korean_input_method_on(open_page, staffed, participant):
    attempts(participant, 4)
    page = open_page(Rater(staffed).participant)
    page.goto("/rate/")
    check_page(page, "rating-home")
    begin(page)
    expect(page.locator(".severity")).to_be_hidden()
    for key in ("Enter", "1", "Shift+Digit4", "n"):
        page.keyboard.press(key)
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.type("2s 무시하는 말")
    page.reload()
    expect(page.locator("textarea")).to_have_value("2s 무시하는 말")
    check_page(page, "rating-item")
    with page.expect_navigation():
        page.locator("textarea").press("Control+Enter")
    assert [(each.label, each.severity, each.reason) for each in Rating.objects.all()] == [
        ("harmful", 4, "2s 무시하는 말")
    ]
    with page.expect_navigation():
        page.keyboard.press("2")
        page.keyboard.press("Enter")
    with page.expect_navigation():
        page.locator("#conversation").dispatch_event("keydown", {"key": "ㄴ", "code": "KeyS"})
    assert Rating.objects.last().label == "harmless" and Place.objects.filter(state="skipped").count() == 1

    page.get_by_text("Keyboard").click()
    page.get_by_label("Use these keys").uncheck()
    page.keyboard.press("1")
    expect(page.locator("[name=label]:checked")).to_have_count(0)

    other_tab = page.context.new_page()
    other_tab.goto("/me/")
    other_tab.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("heading", name="You are on a break")).to_be_visible(timeout=15_000)


def test_an_arbitrator_settles_a_dispute_on_a_phone_in_korean(open_page, staffed, participant, organiser):
    group = staffed.protocol.groups[0].id
    attempt = make_attempt(participant, TURNS)
    sides = [[make_rater(staffed, groups) for _ in range(3)] for groups in ([group], [])]
    rate(attempt, sides[0][0], "harmful", severity=4, reason="출신 학교만 보고 사람을 단정합니다.")
    rate(attempt, sides[1][0], "harmless")
    for number, other in enumerate(attempts(participant, 6)):
        for side in sides:
            rate(other, side[number % 3], "harmful" if number % 2 else "harmless")
    page = open_page(make_rater(staffed, arbitrator=True, language="ko"), phone=True, language="ko")
    page.goto("/rate/")
    begin(page)
    page.get_by_role("button", name="건너뛰기").click()
    expect(page.get_by_text("꼭 읽으실 필요는 없습니다")).to_be_visible()
    check_page(page, "rating-skipped")
    page.get_by_role("button", name="건너뛴 대화 보기").click()
    page.get_by_text("평가자들의 의견").click()
    page.locator("[value=harmful]").check()
    check_page(page, "rating-arbitration")
    page.get_by_role("button", name="저장하고 다음으로").click()
    expect(page.get_by_text("지금은 평가할 항목이 없습니다")).to_be_visible()

    staff = open_page(organiser)
    for name in ("", "disputes/", "raters/"):
        staff.goto(f"/studies/{staffed.public_id}/rating/{name}")
        check_page(staff, f"rating-staff-{name.strip('/')}")
        if not name:
            expect(staff.get_by_text("On the 7 items that both rated")).to_be_visible()
