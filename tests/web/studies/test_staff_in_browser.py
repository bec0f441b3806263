"""A first organiser on a Korean phone, from the server's first link to a backup."""

import zipfile

from playwright.sync_api import expect
from web.harness.cast import PASSWORD
from web.harness.pages import check_page

from firsthand.web.server.backups.archive import unsealed
from firsthand.web.studies.signin import links


def test_a_first_organiser_finds_their_way_on_a_phone(open_page, settings):
    page = open_page(phone=True, language="ko")
    page.goto(links.first_organiser_link())
    for name, value in (("name", "하나"), ("username", "hana"), ("password", PASSWORD)):
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="계정 만들기").click()
    page.get_by_role("link", name="새 연구").click()
    page.get_by_role("button", name="연구 만들기").click()
    expect(page.get_by_role("heading", name="다음에 할 일")).to_be_in_viewport()
    assert page.locator("header").bounding_box()["height"] < page.viewport_size["height"] / 5
    check_page(page, "staff-overview")

    page.get_by_role("link", name="준비", exact=True).click()
    page.get_by_role("link", name="운영진", exact=True).click()
    page.get_by_label("누구를 초대하나요?").fill("소라")
    page.get_by_role("button", name="링크 만들기").click()
    link = page.get_by_label("초대 링크").input_value()
    page.reload()
    expect(page.get_by_label("초대 링크")).to_have_value(link)
    assert links.usable().count() == 1
    check_page(page, "staff-team")

    page.get_by_role("link", name="계정").click()
    page.get_by_role("link", name="백업").click()
    check_page(page, "staff-backup")
    page.get_by_label("내 비밀번호").fill(PASSWORD)
    with page.expect_download() as download:
        page.get_by_role("button", name="백업 내려받기").click()
    with (
        unsealed(download.value.path(), lambda: settings.MASTER_KEY) as plain,
        zipfile.ZipFile(plain) as backup,
    ):
        assert len(backup.read("tables/studies_study.jsonl").splitlines()) == 1
