import zipfile

from playwright.sync_api import expect
from web.harness.cast import make_staff
from web.harness.pages import check_page

from firsthand.bundles import held
from firsthand.bundles.verifying import verify
from firsthand.charters import example
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Cosignature, Log

expect.set_options(timeout=20_000)


def saved(page, path, action):
    with page.expect_download() as download:
        action()
    download.value.save_as(path)
    return path


def test_an_overseer_cosigns_with_a_key_file_and_notices_a_rewritten_history(
    open_page, study, organiser, tmp_path
):
    commit(study, "charter", {"version": 1, "charter": example().model_dump(mode="json")})
    commit(study, "export", {"what": "table"})
    url = f"/studies/{study.public_id}/ledger/"
    page, sent = open_page(make_staff("하나 김", study, "overseer")), []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    page.goto(url)
    key_file = saved(page, tmp_path / "key.txt", page.get_by_role("button", name="Make a key").click)
    choose = page.get_by_label("Choose your newest key file").set_input_files
    for more in (0, 3, 4):
        for _ in range(more):
            commit(study, "export", {"what": "table"})
        saved(page, key_file, lambda: choose(key_file))
    expect(page.locator("#cosignatures td.number")).to_have_text("11")
    expect(page.locator("#latest dd").first).to_have_text("11")
    assert not any("PRIVATE" in each for each in sent)
    check_page(page, "ledger-overseer")

    desk = open_page(organiser, language="ko", phone=True)
    desk.goto(url)
    check_page(desk, "ledger-organiser")
    bundle = saved(
        desk, tmp_path / "bundle.zip", desk.get_by_role("button", name="공개할 파일 내려받기").click
    )
    found = verify(bundle, keys=[held.read_key(str(key_file))], checkpoints=[held.read_checkpoint(key_file)])
    assert found.passed and "co-signed the first 11 of 12 entries" in " ".join(found.proved)
    assert "독립 감독" in zipfile.ZipFile(bundle).read("report.html").decode()

    study.events.filter(position=1).delete()
    study.events.update(position=None)
    study.checkpoints.all().delete()
    Log.objects.all().delete()
    commit(study, "export", {"what": "padding"})
    choose(key_file)
    expect(page.get_by_role("status").filter(has_text="Nothing was signed")).to_be_visible()
    assert not Cosignature.objects.exists()
