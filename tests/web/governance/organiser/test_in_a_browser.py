"""An organiser goes from a template to a closed study by clicking alone. Each page passes axe on the way."""

from playwright.sync_api import expect
from web.governance.organiser.helpers import url
from web.harness.cast import make_participant
from web.harness.pages import check_page

from firsthand.web.studies.models import Study


def test_an_organiser_sets_up_opens_amends_and_closes_a_study(open_page, organiser, model_server):
    page = open_page(organiser)

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()
        page.wait_for_load_state()

    def follow(name):
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()

    page.goto("/new-study/")
    check_page(page, "new")
    press("Create the study")
    study = Study.objects.latest("pk")
    check_page(page, "overview-draft")

    follow("About the study")
    page.get_by_label("Who runs the study, 한국어").fill("연구팀 02-000-0000")
    check_page(page, "about")
    press("Save")
    follow("Protocol")
    check_page(page, "protocol")
    follow("Crisis lines and alerts")
    press("+ Add crisis line")
    press("Save")
    expect(page.locator(".field-error")).to_contain_text("This cannot be empty.")
    check_page(page, "care")
    page.get_by_label("Phone number").last.fill("02-111-1111")
    page.get_by_label("I have checked").check()
    page.get_by_label("Phone number").last.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert len(study.protocol.care.crisis_lines) == 4

    page.goto(url("models", study))
    follow("Add a model")
    page.get_by_label("Provider").select_option("openai-like")
    page.get_by_label("The model's name").fill("scripted")
    page.get_by_label("Address of the server").fill(model_server.url)
    check_page(page, "model")
    press("Save")
    expect(page.get_by_text("Hello.")).to_be_visible()
    check_page(page, "models")

    follow("Overview")
    follow("Open the study")
    check_page(page, "open")
    press("Freeze the protocol and open")
    page.get_by_label("How many codes?").fill("4")
    press("Make codes")
    check_page(page, "codes")

    page.goto(url("section", study, "limits"))
    page.get_by_label("Minutes in a sitting").fill("30")
    press("Save")
    follow("Review and record the amendment")
    page.get_by_label("Reason").fill("The ethics board asked for shorter sittings.")
    check_page(page, "amendments")
    press("Record the amendment")
    expect(page.get_by_role("heading", name="Version 2")).to_be_visible()

    follow("Overview")
    follow("Close the study")
    press("Close the study")
    expect(page.get_by_text("Research data kept until")).to_be_visible()


def test_the_other_pages_work_in_korean_on_a_phone(open_page, study, organiser, facilitator):
    person = make_participant(study, consenting=True)
    page = open_page(organiser, phone=True, language="ko")
    for name, *arguments in (
        ("questionnaires",),
        ("questionnaire", "workload"),
        ("wording", "workload"),
        ("section", "screening"),
        ("team",),
        ("participants",),
        ("participant", person.public_id),
    ):
        page.goto(url(name, study, *arguments))
        check_page(page, f"phone-{name}")
    page.get_by_role("link", name="공유", exact=True).click()
    page.get_by_role("link", name="자료", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="전체를 ZIP 하나로 내려받기").click()
    assert download.value.suggested_filename == "research.zip"
    page.reload()
    check_page(page, "phone-data")
