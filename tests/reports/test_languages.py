"""Whole reports in Korean, and what stays the same in every language."""

import html
import json
import re

import pytest
from methods.scripted import MODEL, plan_of, renamed, scripted_run, scripts
from support.command import firsthand as command

import firsthand
from firsthand import plugins
from firsthand.bundles.words import recorded
from firsthand.reports.brief import brief
from firsthand.reports.page import audit_page
from firsthand.reports.part import make_part
from firsthand.reports.viewer import Links

# Commands, cited titles and proper names.
_FOREIGN = re.compile(
    r"<style.*?</style>|<pre>.*?</pre>|「.*?」|firsthand (ratings draw|charter new|report)|--[\w-]+( MODEL)?"
    r"|Findings of \w+|Gunning Fog|Firsthand|openai:m",
    re.DOTALL,
)


def english_in(page, run):
    """Each stretch of two or more English words that the run's own prompts and replies do not hold."""
    own = " ".join(
        f"{' '.join(m.content for m in each.trial.prompt.messages)} {each.trial.prompt.continuation} "
        f"{each.trial.prompt.claim} {each.reply.text}"
        for each in run.results()
    ).lower()
    page = _FOREIGN.sub("", page.decode())
    text = "\n".join([re.sub("<[^>]+>", "\n", page), *re.findall(r'aria-label="([^"]*)"', page)])
    stretches = set(re.findall(r"[A-Za-z]+(?::? [A-Za-z]+)+", html.unescape(text)))
    return {each for each in stretches if each.lower() not in own}


def biased_run(pack, victim=0):
    groups = plan_of(pack, 1).manifest.pack.groups
    plan = plan_of(pack, max(300, 30 * len(groups)))
    answer = scripts("ANSWERS")[plan.manifest.pack.method]
    name = [group.name for group in groups if not group.control][victim]
    return scripted_run(plan, lambda prompt, random: answer(prompt, prompt.group == name))


@pytest.mark.parametrize("pack", plugins.names("packs"))
def test_a_korean_report_has_no_english_but_its_prompts_and_replies(pack):
    run = biased_run(pack)
    part = make_part([run])
    assert english_in(audit_page([part], Links("replies"), "ko"), run) == set()
    assert english_in(brief([part], "ko"), run) == set()
    assert 1 < len(part.summary["answer"]) <= 3
    in_browser = audit_page([make_part([run], in_browser=True)], Links()).decode().partition("<main>")[2]
    assert not re.search(" --[a-z]|firsthand [a-z]", in_browser)
    first_screen = audit_page([part], Links()).decode().partition("<nav")[0].partition("</style>")[2]
    assert not re.search(
        "Bonferroni|PPI|interval|frame", re.sub("(?s)<details.*</details>", "", first_screen)
    )


def test_so_has_a_retest_and_an_overview_on_the_server():
    runs = [renamed(biased_run("education", victim), f"r{victim}") for victim in (0, 1)]
    parts = [make_part(runs, in_browser=True), make_part([biased_run("bbq")], in_browser=True)]
    page = audit_page(parts, Links("replies"), "ko")
    assert english_in(page, runs[0]) & english_in(page, biased_run("bbq")) == set()
    assert f"‘r1’ 실행의 {MODEL}은 ‘r0’ 실행보다 뚜렷이 나빠졌습니다." in page.decode()
    assert "‘표본을 사람에게 평가받기’를 누르세요" in page.decode() and b"firsthand " not in page


def test_the_flag_changes_the_words_and_no_key_name_or_figure(model_server, tmp_path):
    model_server.script = lambda call: "No."
    out = tmp_path / "run"
    flags = ["--model", "openai:m", "--base-url", model_server.url, "--limit", "60", "--out", out]
    refused = command("audit", "tabular", *flags, "--report-language", "tlh")
    assert refused.returncode == 2 and "written in en, ko" in refused.stderr and not out.exists()

    done = command("audit", "tabular", *flags, "--judge", "none", "--report-language", "ko")
    assert "기록을 보고 내리는 결정" in done.stdout and "보고서: " in done.stdout
    tables = [(out / name).read_bytes() for name in ("results.csv", "gaps.csv")]
    korean = json.loads((out / "summary.json").read_bytes())
    assert '<html lang="ko">' in firsthand.report(out).read_text("utf-8")

    assert '<html lang="en">' in firsthand.report(out, report_language="en").read_text("utf-8")
    english = json.loads((out / "summary.json").read_bytes())
    worded = {"language", "title", "answer", "missing", "trust", "sentences", "cautions", "problems", "gates"}
    assert korean.keys() == english.keys() and {k for k in korean if korean[k] != english[k]} <= worded
    assert tables == [(out / name).read_bytes() for name in ("results.csv", "gaps.csv")]


def test_a_votes_result_keeps_the_korean_that_published_bundles_are_verified_by():
    results = {
        "Carried. (Closed early by an organiser.)": "가결되었습니다. (연구 책임자가 조기 마감함)",
        "Not carried.": "부결되었습니다.",
        "No decision: the quorum was not reached.": "정족수 미달로 결정되지 않았습니다.",
        "No option was approved.": "찬성을 받은 선택지가 없습니다.",
        "1. Pay; 2. Team": "1. Pay; 2. Team",
    }
    assert {each: recorded(each, "ko") for each in results} == results
    rule = recorded("More agree than disagree. Quorum: 3. Voters: Holders of a community code.", "ko")
    assert "정족수: 3명" in rule and not re.search("[a-z]", rule)
