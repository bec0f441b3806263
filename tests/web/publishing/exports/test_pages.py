"""The Data page and the page for quotes, in a browser."""

from playwright.sync_api import expect
from web.harness.exports import marked_person, unzipped
from web.harness.pages import check_page

from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.publishing.exports import packages


def test_a_participant_approves_an_answer_on_a_phone(study, open_page):
    person = marked_person(study, "내 경험이 쓰여서 좋았다", approves=False)
    person.language = "ko"
    person.save(update_fields=["language"])
    page = open_page(person, phone=True, language="ko")
    page.goto("/me/")
    page.get_by_text("내 글의 인용, 공유, 열람").click()
    page.get_by_role("link", name="인용해도 되는 글 고르기").click()
    page.get_by_label("좋았다-interview").check()
    page.get_by_role("button", name="저장").click()
    expect(page.get_by_label("좋았다-interview")).to_be_checked()
    check_page(page, "exports-quotes")
    assert person.quote_approvals.count() == 1


def test_a_large_study_has_its_file_prepared_by_the_server(study, organiser, open_page):
    person = marked_person(study, "SORA")
    Step.objects.bulk_create(
        Step(participant=person, phase=f"page {number}", protocol_version=1)
        for number in range(packages.LARGE)
    )
    page = open_page(organiser)
    page.goto(f"/studies/{study.public_id}/data/")
    page.get_by_role("button", name="Prepare SPSS").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download SPSS").click(timeout=120_000)
    assert "wide.sav" in unzipped(download.value.path().read_bytes())
    page.reload()
    page.get_by_text("One table at a time").click()
    check_page(page, "exports-data")
    phone = open_page(organiser, phone=True, language="ko")
    phone.goto(page.url)
    check_page(phone, "exports-data-ko")
