import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from web.harness import cast
from web.harness.jobs import drain
from web.harness.pages import PHONE, check_page
from web.harness.report import fill_study

from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies import consent
from firsthand.web.studies.jobs.models import File
from firsthand.web.studies.privacy.erasure import withdraw


def build(client, study, kind="report", language="en"):
    return client.post(reverse("report:build", args=[study.public_id]), {"kind": kind, "language": language})


def address(study):
    return reverse("report:read", args=[study.public_id, study.packages.get().public_id])


@pytest.fixture
def client(transactional_db, organiser):
    return cast.client_for(organiser)


def test_a_report_is_built_by_a_job_and_each_view_and_download_is_logged(client, study, organiser):
    for _ in range(2):
        build(client, study, "public-report", "ko")
    assert "Being prepared" in client.get(reverse("report:copies", args=[study.public_id])).text
    assert client.get(address(study)).status_code == 302
    drain()
    assert not study.exports.exists()
    viewed, saved = client.get(address(study)), client.post(address(study))
    assert "연구 보고서 · 공개용" in viewed.text and "sandbox" in viewed["Content-Security-Policy"]
    assert saved["Content-Disposition"] == 'attachment; filename="public-report-ko.html"'
    assert list(study.exports.values_list("what", "by")) == [("public-report", organiser.pk)] * 2


@pytest.mark.parametrize(
    "leave", [withdraw, lambda person: consent.record(person, {"sensitive_data": False})]
)
def test_a_stored_report_does_not_outlive_a_withdrawal_or_a_change_of_consent(client, study, leave):
    person = cast.make_participant(study, consenting=True)
    build(client, study)
    drain()
    assert File.objects.count() == 1
    leave(person)
    assert not File.objects.exists()
    assert "no longer kept" in client.get(address(study), follow=True).text
    assert not study.exports.exists()


def test_another_studys_report_and_an_unknown_kind_or_language_are_refused(
    client, study, other_study, outsider
):
    assert (
        build(client, study, "research").status_code == build(client, study, language="fr").status_code == 404
    )
    build(client, study)
    drain()
    elsewhere = address(study).replace(study.public_id, other_study.public_id)
    assert cast.client_for(outsider).get(elsewhere).status_code == 302
    assert not study.exports.exists() and Package.objects.get().state == "ready"


def test_an_organiser_builds_downloads_and_reads_the_report_in_a_browser(open_page, browser, tmp_path):
    study = fill_study(12, 3)
    page = open_page(cast.make_staff("olive", study, "organiser"))
    page.goto(reverse("report:listing", args=[study.public_id]))
    page.click("#build-report-ko")
    page.wait_for_selector("#view-report-ko", timeout=120_000)
    check_page(page, "report-listing")
    with page.expect_download() as download:
        page.click("#download-report-ko")
    assert download.value.suggested_filename == "simulated-report-ko.html"
    download.value.save_as(tmp_path / "report.html")
    page.click("#view-report-ko")
    assert "모의 자료입니다" in page.inner_text(".unreal")

    with browser.new_context(offline=True, bypass_csp=True, **PHONE) as phone:
        saved = phone.new_page()
        saved.goto((tmp_path / "report.html").as_uri())
        results = Axe().run(saved, options={"resultTypes": ["violations"]})
        assert not results.violations_count, results.generate_report()
        assert saved.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
