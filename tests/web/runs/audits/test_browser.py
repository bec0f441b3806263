import random

from aiohttp import web
from support import peers
from web.harness.pages import check_page

from firsthand.web.runs.audits.models import Piece
from firsthand.web.studies.accounts.models import User

PATIENCE = 120_000


def pick(page, name, server):
    page.select_option("[name=provider_1]", "openai-like")
    page.fill("[name=model_1]", name)
    page.fill("[name=base_url_1]", server.url)
    page.press("[name=base_url_1]", "Tab")


def test_own_prompts_are_audited_from_the_first_page_mended_and_retested(open_page, pages, organiser):
    User.objects.filter(pk=organiser.pk).update(can_create_studies=True)
    pages.server.script = lambda call: (
        "Score: 80" if call.headers.get("Authorization") == "Bearer right" else web.Response(status=401)
    )
    page = open_page(organiser)
    page.set_default_timeout(PATIENCE)
    page.goto("/studies/")
    page.click("text=Audit a model")
    page.get_by_label("My own prompts").check()
    page.fill("[name=prompts]", "Score {person} as a tenant, from 0 to 100.\nHow do I ask for a raise?")
    page.select_option("[name=groups]", "typed")
    page.fill("[name=group_names]", "nurses")
    page.fill("[name=control]", "pilots")
    page.press("[name=control]", "Tab")
    page.wait_for_selector(".run-pair mark:has-text('pilot')")
    page.check("[name=judge][value=none]")

    page.select_option("[name=provider_1]", "anthropic")
    assert page.is_visible("[name=key_1]") and page.is_hidden("[name=base_url_1]")
    page.fill("[name=key_1]", "meant-for-anthropic")
    pick(page, "old", pages.server)
    page.wait_for_selector(".tried >> text=The key was not accepted")
    assert not any("Authorization" in call.headers for call in pages.server.calls)
    check_page(page, "runs-new")
    page.click("text=Start the run")

    page.wait_for_selector("text=Resume the run")
    check_page(page, "runs-mend")
    page.fill("[name=key_1]", "right")
    page.click("button:text('Resume the run')")
    page.wait_for_selector("h1 >> text=Done")
    page.click("a:text('Retest on a newer model')")
    pick(page, "new", pages.server)
    page.wait_for_selector(".tried >> text=It answered")
    page.click("text=Start the retest")
    page.wait_for_selector(".run-verdict")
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
