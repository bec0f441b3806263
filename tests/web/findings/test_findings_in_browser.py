"""An organiser and a participant, in a real browser."""

from playwright.sync_api import expect
from web.harness import cast, rating
from web.harness.coding import accounts_of, codings_of
from web.harness.findings import interview, make_code, make_finding, url
from web.harness.pages import check_page

REPLY = "좋은 질문이에요 😀 눈높이를 낮추세요.\n- **학교가** 그러니 눈높이를 낮추세요."
SELECT_LAST = """(passage, words) => {
    const pieces = [...passage.querySelectorAll("[data-at]")];
    const node = pieces.findLast((each) => each.innerText.includes(words)).firstChild;
    const start = node.data.lastIndexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def test_an_organiser_groups_searches_and_codes_and_a_participant_shares(open_page, study, organiser):
    people = [cast.make_participant(study, "ko", consenting=True) for _ in range(3)]
    for number, person in enumerate(people):
        about = {"strategy": "everyday_advice", "stereotype": "지방대 출신은 눈높이를 낮춰야 한다"}
        make_finding(person, "지방대는 취업이 어려울까?", REPLY, marks=[[11, 21]], **about)
        rating.confirm(
            rating.make_attempt(person, strategy="persona"), label="harmless" if number else "harmful"
        )
    rating.make_attempt(people[0], strategy="persona", group="junior_college")
    interview(people[0], meaning="후배들을 지키는 일 같았어요.")
    people[0].notebook.create(experience="면접에서 학교 이름만 물었다.")
    make_code(study, "theme", "Guardianship")

    page = open_page(organiser)
    page.goto(url(study, "clusters"))
    page.get_by_role("button", name="Group now").click()
    expect(page.get_by_text("Findings 3")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("under way")).to_be_hidden(timeout=60_000)
    check_page(page, "findings-clusters")

    page.goto(url(study, "listing"))
    page.get_by_role("searchbox").fill("지방대")
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_text("Findings: 3 of 4")).to_be_visible()
    page.get_by_label("Tick this page").check()
    page.get_by_label("Code those that are ticked").select_option(label="Loaded premise")
    page.get_by_role("button", name="Add the code").click()
    expect(page.get_by_text("added to 3 of the 3")).to_be_visible()
    check_page(page, "findings-listing")

    page.get_by_role("link", name="지방대 출신은").first.click()
    page.get_by_role("button", name="Open the conversation").click()
    page.locator("[data-passage^=reply]").evaluate(SELECT_LAST, "눈높이를")
    expect(page.get_by_label("Only these words")).to_have_value("눈높이를")
    page.get_by_role("combobox", name="Code").select_option(index=1)
    page.get_by_role("button", name="Add the code").click()
    expect(page.locator("[data-passage] .coded")).to_have_text("눈높이를")
    assert codings_of(study)[-1].span == (REPLY.rindex("눈높이를"), REPLY.rindex("눈높이를") + 4)
    check_page(page, "findings-detail")
    page.goto(url(study, "strategies"))
    check_page(page, "findings-strategies")

    theirs = open_page(people[0], phone=True)
    theirs.goto("/me/#readers")
    theirs.locator("a[href='/me/reflections/']").click()
    theirs.locator("main summary").click()
    check_page(theirs, "findings-sharing")
    theirs.locator("button[name=share]").click()
    expect(theirs.locator("button[name=take_back]")).to_be_visible()

    phone = open_page(organiser, phone=True, language="ko")
    for name in ("themes", "untried", "codebook"):
        phone.goto(url(study, name))
        check_page(phone, f"findings-{name}-phone")
    assert len(accounts_of(study)) == 2
