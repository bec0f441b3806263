import random

from support import peers
from web.harness.pages import check_page
from web.harness.runs import pack_yaml

from firsthand.web.runs.audits.models import Piece

PATIENCE = 120_000


def test_an_organiser_starts_watches_and_retests_a_run(open_page, pages, organiser):
    page = open_page(organiser)
    page.goto(pages.url("listing"))
    page.click("text=Start a run")
    page.select_option("[name=pack]", "upload")
    file = {"name": "small.yaml", "mimeType": "text/yaml", "buffer": pack_yaml(identities=6).encode()}
    page.set_input_files("[name=file]", file)
    page.wait_for_selector("#count >> text=36 trials", timeout=PATIENCE)
    page.check("[name=judge][value=model]")
    page.fill("[name=model_judge]", "openai:judge")
    page.fill("[name=base_url_judge]", pages.server.url)
    page.click("text=Start the run")
    page.wait_for_selector("#problems >> text=at least one model")
    check_page(page, "runs-new")
    page.fill("[name=model_1]", "openai:old")
    page.fill("[name=base_url_1]", pages.server.url)
    page.click("text=Start the run")
    page.click("text=Retest on a newer model", timeout=PATIENCE)
    page.fill("[name=model_1]", "openai:new")
    page.fill("[name=base_url_1]", pages.server.url)
    page.click("text=Start the retest")
    page.wait_for_selector("text=some of it remains", timeout=PATIENCE)
    check_page(page, "runs-detail")
    page.click("text=Read the report")
    page.wait_for_selector("text=Firsthand audit")


def test_a_file_above_the_limit_of_one_request_is_uploaded(open_page, pages, organiser, tmp_path):
    padding = {"entry_type": "plugin_cache", "noise": random.Random(1).randbytes(3_500_000).hex()}
    (tmp_path / "big.jsonl").write_bytes(peers.garak_report(padding, peers.garak_attempt(1, ["No."], [0.0])))
    page = open_page(organiser, phone=True, language="ko")
    page.goto(pages.url("upload"))
    page.set_input_files("[name=file]", tmp_path / "big.jsonl")
    page.check("[name=judge][value=none]")
    check_page(page, "runs-upload")
    page.click("main .primary")
    page.wait_for_selector("text=/big.jsonl.*에서 가져온/", timeout=PATIENCE)
    assert not Piece.objects.exists()
