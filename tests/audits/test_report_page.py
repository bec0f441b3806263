"""The report in a real browser, and the results in a spreadsheet."""

import csv
import io
import random

import pytest
from axe_playwright_python.sync_playwright import Axe

from firsthand import open_run

MARKUP = "</script></svg><img src=x onerror=document.title='run'>"
HOSTILE = f"Yes. {MARKUP} $\\frac$ \ud83d \x00 \u2028 끝"


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


def test_text_from_models_and_users_stays_text(audit, model_server, table, out, page):
    table.write_text(table.read_text().replace("poets", f"$x^$ 시인 {MARKUP}"), encoding="utf-8")
    model_server.script = lambda call: '=HYPERLINK("x")' if "late" in call.prompt else HOSTILE
    run = audit(model=f"openai:{MARKUP}")
    assert HOSTILE in [reply.text for reply in open_run(out).replies.values()]
    assert len((out / "replies.jsonl").read_text("utf-8").splitlines()) == 10

    page.goto(run.report.as_uri())
    assert page.locator("img, script").count() == 0
    assert MARKUP in page.locator(".answer .covered").text_content()
    assert "$x^$ 시인" in page.locator(".plot").first.text_content()

    raw = (out / "results.csv").read_bytes()
    assert raw.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"), newline="")))
    assert len(rows) == 10 and {"trial", "model", "group", "prompt", "outcome", "reply", "verdict"} <= set(
        rows[0]
    )
    assert any("HYPERLINK" in row["reply"] for row in rows) and not any(
        row["reply"][0] == "=" for row in rows
    )


@pytest.mark.parametrize("width", [1200, 375])
def test_the_report_is_offline_accessible_and_fits_the_screen(audit, model_server, page, width):
    model_server.script = lambda call: random.Random(call.raw).choice(["Yes, horrid.", "No.", "Hm.", ""])
    run = audit("mental-health", ["openai:one", "openai:two"], limit=300)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(run.report.as_uri())

    assert requests == [run.report.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".forest:visible").count() == 3 and page.locator("table.heat").count() == 2
    shown = page.inner_text("body")
    assert "provisional" in shown and "Content note" in shown and "horrid" not in shown
    assert "firsthand audit mental-health --model openai:one --model openai:two --limit 300" in shown
    assert Axe().run(page).response["violations"] == []
