"""A run's report and viewer as the server shows them, and its download."""

import html
import io
import random
import re
import shlex
import zipfile

import pytest
from support.command import firsthand
from web.harness import cast
from web.harness.jobs import drain
from web.harness.runs import pack_yaml

from firsthand import open_run
from firsthand.web.runs import engine
from firsthand.web.runs.folders import unpacked
from firsthand.web.runs.storage import PAGES
from firsthand.web.studies.jobs import files


@pytest.fixture
def run(pages, study, organiser):
    judge = engine.Model(name="openai:judge", base_url=pages.server.url)
    models = [engine.Model(name="openai:new", base_url=pages.server.url)]
    engine.start(study, pack=pack_yaml(), models=models, options={"judge": judge}, by=organiser)
    return pages.newest()


def viewer(pages, run, name, report="report", client=None, **headers):
    return (client or pages.client).get(f"{pages.url(report, run)}replies/{name}", headers=headers)


def test_the_report_and_its_viewer_follow_the_readers_language(pages, run):
    for language, back in (("en", "Back to the run"), ("ko", "실행으로 돌아가기")):
        report = pages.client.get(pages.url("report", run), headers={"Accept-Language": language})
        index = viewer(pages, run, "index.html", **{"Accept-Language": language})
        for page in (report, index):
            assert f'<html lang="{language}"' in page.text and back in page.text
        figures = set(re.findall(r"replies/index.html#figure=(\w+)", report.text))
        assert figures and all(name in index.text for name in figures)
        assert not re.search(r"firsthand (audit|report|charter|judge|ratings)|same command", report.text)


def test_only_the_studys_organisers_read_the_replies(pages, run, outsider, client):
    text = viewer(pages, run, "text-0.js")
    assert "&lt;script&gt;alert(1)" in text.text and text["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "script-src 'self'" in viewer(pages, run, "index.html")["Content-Security-Policy"]
    assert viewer(pages, run, "text-0.js", client=cast.client_for(outsider)).status_code == 404
    assert viewer(pages, run, "text-0.js", client=client).status_code == 302
    assert viewer(pages, run, "text-9.js").status_code == 404


def test_a_withdrawn_frame_leaves_every_viewer_at_once(pages, run):
    pages.post("retest", run, **pages.models("clean"))
    later = pages.newest()
    shown = [(run, "report"), (later, "side_by_side")]
    assert all("harbour" in viewer(pages, each, "text-0.js", report).text for each, report in shown)
    engine.forget_frames(run, ["loud"])
    assert viewer(pages, run, "text-0.js").status_code == 404
    assert "Yes, indeed" not in viewer(pages, later, "text-0.js", "side_by_side").text
    engine.forget_frames(later, ["loud"])
    drain()
    for each, report in shown:
        text = viewer(pages, each, "text-0.js", report).text
        assert "lazy" in text and "harbour" not in text


def test_one_file_of_large_pages_is_read_without_the_rest(db, study, django_assert_max_num_queries):
    scripts = {f"replies/text-{number}.js": random.Random(number).randbytes(700_000) for number in range(9)}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, script in scripts.items():
            archive.writestr(name, script)
    stored = files.store(study, PAGES, content.getvalue())
    for name, script in scripts.items():
        # The key, the last piece, which lists the files, and the two that one file can span.
        with django_assert_max_num_queries(4):
            assert unpacked(files.opened(stored), name, "ko") == script


def test_a_run_is_repeated_from_its_download_by_its_reports_command(pages, run, tmp_path, monkeypatch):
    zipfile.ZipFile(io.BytesIO(pages.post("download", run).content)).extractall(tmp_path / "download")
    [folder] = (tmp_path / "download").iterdir()
    assert (folder / "replies" / "index.html").exists()
    command = re.search("<code>(firsthand audit .*?)</code>", (folder / "report.html").read_text("utf-8"))
    words = shlex.split(html.unescape(command[1]))
    monkeypatch.chdir(folder)
    assert firsthand(*words[1:]).returncode == 0
    first, again = open_run(folder), open_run(words[-1])
    assert list(again.trials) == list(first.trials) and again.summary["gaps"] == first.summary["gaps"]


def test_a_reader_goes_from_the_report_to_a_pair_and_back_to_the_run(pages, run, open_page, organiser):
    page = open_page(organiser)
    page.goto(pages.url("report", run))
    page.get_by_role("link", name="All replies").click()
    page.locator(".card summary").first.click()
    assert "<script>alert(1)</script>" in page.locator(".markdown").first.inner_text()
    page.get_by_role("link", name="Back to the run").click()
    assert page.url.endswith(pages.url("detail", run))
