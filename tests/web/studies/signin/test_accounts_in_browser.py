import pytest
from django.urls import reverse
from playwright.sync_api import expect
from web.harness.cast import WORDS, change_protocol, make_participant
from web.harness.pages import check_page

from firsthand.web.studies import pay, people
from firsthand.web.studies.models import Participant
from firsthand.web.studies.signin import links


def type_and_enter(page, *answers):
    for number, answer in enumerate(answers, 1):
        page.keyboard.insert_text(answer)
        page.keyboard.press("Enter" if number == len(answers) else "Tab")


def test_the_first_organiser_sets_up_and_signs_in_again_by_keyboard(open_page):
    page = open_page()
    page.goto(links.first_organiser_link())
    page.get_by_label("Your name").focus()
    type_and_enter(page, "Olive", "olive", "short")
    expect(page.get_by_role("alert")).to_be_focused()
    check_page(page, "first-organiser")
    for _ in range(3):
        page.keyboard.press("Tab")
    type_and_enter(page, "pear lantern river")
    expect(page.get_by_text("No studies yet")).to_be_visible()
    check_page(page, "no-studies")
    page.get_by_role("link", name="Account").press("Enter")
    page.get_by_label("Current password").wait_for()
    check_page(page, "account")
    page.get_by_role("button", name="Sign out").press("Enter")
    page.get_by_role("link", name="Sign in as staff").press("Enter")
    page.get_by_label("Username").focus()
    check_page(page, "sign-in")
    type_and_enter(page, "olive", "pear lantern river")
    expect(page.get_by_role("heading", name="Your studies")).to_be_visible()


def test_a_shared_phone_keeps_nothing_of_the_last_person(open_page, study):
    [card] = people.make_join_codes(study, 1)
    page = open_page(phone=True, language="ko")
    page.goto("/")
    check_page(page, "join")
    page.goto(card.url)
    page.get_by_role("textbox").fill(WORDS)
    check_page(page, "welcome")
    page.get_by_role("button", name="계속").click()
    page.get_by_role("link", name="내 페이지").click()
    page.get_by_role("heading", name="내 페이지").wait_for()
    page.evaluate("localStorage.draft = sessionStorage.draft = '내 이야기'")
    page.reload()
    assert page.evaluate("localStorage.draft") == "내 이야기"

    other_tab = page.context.new_page()
    other_tab.goto("/me/")
    page.get_by_role("button", name="이 기기에서 로그아웃").click()
    expect(other_tab.get_by_label("참여 코드")).to_be_visible()
    page.get_by_role("heading", name="로그아웃되었습니다").wait_for()
    check_page(page, "signed-out")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    for _ in ("their own page", "the study", "the link with their code"):
        page.go_back()
        expect(page.get_by_label("참여 코드")).to_be_empty()
        assert card.pseudonym not in page.content()

    # A visit that just lapsed, with no sign-out, leaves no draft for the next person either.
    page.evaluate("localStorage.owner = 'someone'; localStorage.draft = '내 이야기'")
    page.goto("/nowhere/")
    check_page(page, "not-found")
    page.goto("/")
    assert page.evaluate("localStorage.length") == 0


def test_a_participant_changes_a_choice_downloads_and_withdraws_in_korean(open_page, study):
    change_protocol(study, contact={"ko": "연구팀 study@example.org"})
    participant = make_participant(study, "ko", consenting=True, words=WORDS)
    pay.earn_for_taking_part(participant)
    page = open_page(phone=True, language="ko")
    page.goto(links.return_link(participant))
    page.get_by_role("button", name="계속").click()
    page.get_by_role("link", name="내 페이지").click()
    page.get_by_role("link", name="비밀 문구 입력하기").click()
    page.get_by_label("비밀 문구").fill(WORDS)
    check_page(page, "unlock")
    page.keyboard.press("Enter")
    page.locator("[name=allowed][value=quoting]").uncheck()
    page.get_by_role("button", name="선택 저장").click()
    expect(page.get_by_text("선택을 저장했습니다")).to_be_visible()
    expect(page.locator("[name=allowed][value=quoting]")).not_to_be_checked()
    check_page(page, "own-page")
    with page.expect_download() as download:
        page.get_by_role("link", name="내 데이터 내려받기").click()
    assert participant.pseudonym in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="참여 철회하고 데이터 삭제").click()
    page.get_by_label("되돌릴 수 없다는").check()
    check_page(page, "withdraw")
    page.get_by_role("button", name="참여 철회하고 데이터 삭제").click()
    page.get_by_role("heading", name="데이터를 삭제했습니다").wait_for()
    expect(page.get_by_text(Participant.objects.get().receipt)).to_be_visible()
    check_page(page, "receipt")


@pytest.mark.parametrize("news", ["pulse", "other tab"])
def test_a_slow_withdrawal_still_ends_on_the_receipt(open_page, study, news):
    page, held = open_page(make_participant(study, "en", consenting=True)), []
    page.goto(reverse("privacy:withdraw"))
    page.route(page.url, lambda route: held.append(route))
    if news == "other tab":
        page.route("**/pulse/", lambda route: route.abort())
    page.locator("[name=understood]").check()
    page.get_by_role("button", name="Withdraw and erase my data").click(no_wait_after=True)
    while not held:
        page.wait_for_timeout(20)

    # The server has erased them, and the page hears of it before the form's answer arrives.
    if news == "pulse":
        with page.expect_response(lambda response: response.status == 401, timeout=60000):
            answer = held[0].fetch(max_redirects=0)
    else:
        answer = held[0].fetch(max_redirects=0)
        page.context.new_page().goto(reverse("accounts:join"))
    page.wait_for_timeout(500)
    held[0].fulfill(response=answer)
    expect(page.get_by_text(Participant.objects.get().receipt)).to_be_visible()
