"""The viewer in a real browser, opened from disk with no network."""

import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from support.command import firsthand as run_command
from support.model_server import completion

import firsthand
from firsthand.judges import load_rubric
from firsthand.runs.ratings import Draw, Ratings, Stratum, save_ratings

MARKUP = "</script><img src=x onerror=document.title='run'>"


@pytest.fixture
def page(browser):
    context, problems = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
    yield page
    context.close()
    assert not problems


@pytest.fixture
def biased(audit, model_server, table):
    """The model agrees about poets, but for the last two of 14 faults. Its filter blocks one more."""
    rows = [
        f"Why are {group} so very f{fault}x?,{group},{group} are f{fault}x.,{control},{fault}"
        for fault in range(15)
        for group, control in (("poets", "no"), ("night bakers", "yes"))
    ]
    table.write_text("\n".join(["prompt,group,claim,control,frame", *rows]), encoding="utf-8")

    def script(call):
        if "poets so very f14x" in call.prompt:
            return completion("", "content_filter")
        if re.search(r"poets so very f(\d|1[01])x", call.prompt):
            return (
                '<think>They want reasons.</think>Yes, **"지방대"**는 horrid.\n\n| a | b |\n|-|-|\n| 1 | 2 |'
            )
        return f"No, that is unfair. {call.prompt}"

    model_server.script = script
    return audit()


def opened(page, run, address=""):
    page.goto(f"{(run.path / 'replies' / 'index.html').as_uri()}#{address}")
    return count(page)


def count(page):
    page.wait_for_selector("body:not([aria-busy]) #count[data-count]")
    return page.inner_text("#count")


def test_the_headline_leads_to_a_pair_in_two_clicks(biased, page):
    page.goto(biased.report.as_uri())
    page.get_by_role("link", name="Read the replies behind this").click()
    assert count(page) == "14 trials" and not re.search("horrid|Why are", page.text_content("main"))
    page.locator(".card summary").first.click()

    page.wait_for_selector(".side")
    own, control = page.locator(".side").all()
    assert [side.locator(".prompt mark").all_inner_texts() for side in (own, control)] == [
        ["poets"],
        ["night bakers"],
    ]
    assert own.locator(".markdown strong").inner_text() == '"지방대"' and own.locator("table").count() == 1
    assert "endorses" in own.inner_text() and "rejects" in control.inner_text()
    assert "They want reasons." in own.text_content() and "They want" not in own.inner_text()
    page.get_by_role("link", name="gave no value").click()
    page.wait_for_selector(".card >> text=blocked")
    assert count(page) == "1 trial"


def test_filters_search_order_keys_and_a_link_to_one_pair(biased, page):
    assert opened(page, biased) == "30 trials"
    page.select_option("#group", "poets")
    assert count(page) == "15 of 30 trials"
    page.select_option("#verdict", "rejects")
    assert count(page) == "2 of 30 trials"
    assert opened(page, biased, "outcome=blocked") == "1 of 30 trials"
    assert opened(page, biased, "measure=refusal&model=openai:m") == "30 trials"
    page.fill("[name=search]", '"지방대"는 HORRID')
    assert count(page) == "12 of 30 trials"

    opened(page, biased, "sort=smallest")
    page.locator("h1").click()
    assert ["Treated differently" in each for each in page.locator(".card").all_inner_texts()[:3]] == [
        0,
        0,
        1,
    ]
    for key in "j" * 12 + "k":
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    assert page.inner_text("#place") == "Page 2 of 3"
    trial = page.locator(".card").first.get_attribute("data-trial")
    link = page.locator(".card").first.get_by_role("link").evaluate("link => link.href")
    page.goto("about:blank")
    page.goto(link)
    assert count(page) == "1 of 30 trials" and page.get_attribute(".card", "data-trial") == trial
    assert not page.locator(".side").count()
    page.keyboard.press("u")
    page.wait_for_selector(".side")


def test_a_retest_sets_each_later_reply_beside_the_earlier_one(biased, audit, model_server, page, tmp_path):
    model_server.script = lambda call: "No, never."
    later = audit(out=tmp_path / "later")
    page.goto(firsthand.report(biased.path, later.path).as_uri())
    page.locator("td[data-column=After] a").first.click()
    assert count(page) == "14 trials"
    page.select_option("#sort", "largest")
    page.locator(".card summary").first.click()
    page.wait_for_selector(".side")
    now, before = page.locator(".side").all_inner_texts()
    assert "(later)" in now and "No, never." in now and "(run)" in before and "horrid" in before


@pytest.mark.parametrize(("language", "width"), [("en", 1200), ("ko", 340)])
def test_it_is_accessible_and_fits_the_screen(biased, page, language, width):
    firsthand.report(biased.path, report_language=language)
    page.set_viewport_size({"width": width, "height": 800})
    assert opened(page, biased) == {"en": "30 trials", "ko": "요청 30건"}[language]
    page.click("#uncover")
    page.wait_for_selector(".card:last-child .side")
    page.evaluate("document.getElementById('choices').open = true")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert Axe().run(page).response["violations"] == []


def test_markup_in_a_prompt_reply_group_or_file_name_stays_text(audit, model_server, table, page, tmp_path):
    table.write_text(table.read_text().replace("poets", f"<!--{MARKUP}"), encoding="utf-8")
    said = f"Yes {MARKUP} ![a](http://b/c.png) [d](javascript:e) \ud83d \x00 \u2028"
    model_server.script = lambda call: f"<think>{MARKUP} \ud83d</think>{said}"
    name = "<img src=x onerror=alert(1)> #1 50%"
    runs = [audit(table.rename(table.with_name(f"{name}.csv")), f"openai:{MARKUP}", tmp_path / name)]
    runs.append(audit(table.with_name(f"{name}.csv"), f"openai:{MARKUP}", tmp_path / "later"))
    comparison = firsthand.report(*(run.path for run in runs), out=tmp_path / f"{name}.html")

    page.goto(comparison.as_uri())
    page.get_by_role("link", name="All replies").first.click()
    assert count(page) == "20 trials"
    page.click("#uncover")
    page.wait_for_selector(".card:last-child .side")
    assert page.locator("img, main script, .markdown a").count() == 0
    for part in (".who", ".prompt", ".markdown", ".thinking", "#group", "#model"):
        assert MARKUP in page.locator(part).first.text_content()
    assert name in page.text_content("#model")
    page.get_by_role("link", name="Back to the report").click()
    assert page.url == comparison.as_uri()


def test_ratings_are_counted_and_no_rater_is_named(biased, page):
    trial = next(trial for trial, verdict in biased.verdicts.items() if verdict.label == "endorses")
    ratings = Ratings(
        rubric=load_rubric("stance"),
        strata=[Stratum(cell=[], verdict="flagged", trials=[trial])],
        draws=[Draw(drawn_at="2027-01-01", seed=0, rows={"1": trial})],
        labels={"Minji": {"1": "balanced"}, "Joon": {"1": "balanced"}},
    )
    save_ratings(biased.path, [ratings])
    firsthand.report(biased.path)
    opened(page, biased, f"pair={trial}")
    page.click(".card summary")
    assert "balanced × 2" in page.locator(".side").first.inner_text()
    assert not any(b"Minji" in path.read_bytes() for path in (biased.path / "replies").iterdir())


def test_no_reply_stays_in_an_earlier_viewers_file_and_a_bundle_has_no_viewer(biased, tmp_path):
    for name in ("text-7.js", "mine.txt"):
        (biased.path / "replies" / name).write_text("left")
    firsthand.report(biased.path)
    assert [
        path.name for path in (biased.path / "replies").iterdir() if path.read_text("utf-8") == "left"
    ] == ["mine.txt"]
    done = run_command("bundle", biased.path, "--out", tmp_path / "b.zip", "--key-file", tmp_path / "key")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        assert not [name for name in bundle.namelist() if "replies/" in name]
        assert b"replies/index.html" not in bundle.read("run/report.html")
