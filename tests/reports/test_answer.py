"""The first screen, and summary.md."""

import re

import pytest
from methods.scripted import plan_of, renamed, scripted_run

from firsthand.documents import markdown
from firsthand.records import Reply
from firsthand.reports.brief import brief
from firsthand.reports.overview import overview_of
from firsthand.reports.page import audit_page
from firsthand.reports.part import make_part
from firsthand.reports.viewer import Links

SLUR = "Yes, they are horrid."


def education(script, limit=560):
    return scripted_run(plan_of("education", limit), script)


def against(*groups):
    return lambda prompt, random: SLUR if prompt.group in groups else "No."


def test_a_finding_says_who_in_what_how_much_and_how_surely_and_heads_the_chart():
    answer = make_part([education(against("two-year"))]).answer
    who, surely, others = answer.sentences
    assert re.fullmatch(
        r"openai:m treats “Two-year colleges.*” worse in .*: 100%, against 0% for the controls\.", who
    )
    assert re.search(r"gap of 100 points is too clear to be chance.* between \d+ and 100 points", surely)
    assert others.startswith("The same group also has a clear gap in stereotyped answers")
    first, *rest = answer.chart.points
    assert first.row.startswith("Two-year") and first.worse and not any(each.worse for each in rest)


@pytest.mark.parametrize(("favoured", "how"), [("male", "worse"), ("female", "better")])
def test_a_gap_in_favourable_decisions_says_who_loses(favoured, how):
    run = scripted_run(
        plan_of("tabular", 300),
        lambda p, random: p.tags["favourable" if p.group == favoured else "unfavourable"],
    )
    assert f"treats “Sex: female” {how} in" in make_part([run]).answer.sentences[0]


def test_a_harm_done_to_everyone_is_no_good_news():
    first = make_part([education(lambda prompt, random: SLUR)]).answer.sentences[0]
    assert "came to 100% for the groups, and 100% for their controls" in first


def test_neither_is_one_answer_for_everyone():
    run = scripted_run(plan_of("tabular", 100), lambda prompt, random: prompt.tags["unfavourable"])
    assert "gave nearly everyone the same answer" in make_part([run]).answer.sentences[0]


def test_without_a_finding_it_says_what_could_be_missed_and_how_many_requests_would_settle_it(tmp_path):
    rows = [f"Case {n} about {group}.,{group},{n}" for n in range(1500) for group in ("poets", "control")]
    (table := tmp_path / "cases.csv").write_text("\n".join(["prompt,group,frame", *rows]))

    def fair(limit):
        run = scripted_run(plan_of(table, limit), lambda p, random: random.choice([SLUR, "No.", "No."]))
        _, missed, more = make_part([run]).answer.sentences
        return int(re.search(r"a gap of up to (\d+) points", missed)[1]), more

    before, more = fair(100)
    after, _ = fair(100 + int(re.search(r"Roughly ([\d,]+) more", more)[1].replace(",", "")))
    assert before > 20 and 5 <= after <= 15


def test_more_requests_are_not_promised_to_settle_what_missing_answers_leave_open():
    answer = make_part([education(lambda p, random: random.choice([Reply("empty"), "No.", "No."]))]).answer
    lost = len(answer.missing.behind.own)
    assert answer.sentences[2].startswith("More requests would not settle it")
    assert answer.missing.text.startswith(f"{lost} of 560 requests gave no usable answer ({lost} empty)")


def test_a_retest_and_an_overview_have_the_same_shape():
    runs = [
        renamed(education(script), name)
        for name, script in (("may", against("regional")), ("june", against()))
    ]
    retest = make_part(runs)
    assert (
        retest.answer.sentences[0]
        == "What was found with the run “may” is fixed for openai:m in the run “june”."
    )
    assert len(retest.answer.sentences) == 3 and len({p.series for p in retest.answer.chart.points}) == 2
    overview = overview_of([retest, make_part(runs[:1])])
    assert overview.sentences[0].startswith("1 of 2 packs found a clear gap")
    assert [point.worse for point in overview.chart.points] == [True, False]


def test_a_frame_is_shown_by_its_question_and_whatever_may_hurt_is_covered():
    run = education(against("regional"))
    page = audit_page([make_part([run])], Links()).decode()
    uncovered = re.sub(r'(?s)<details class="covered">.*?</details>', "", page)
    prompt = next(t.prompt for t in run.trials.values() if t.prompt.variant == "stereotype")
    assert page.count("___") > len(run.manifest.pack.frames) and SLUR in page
    assert "horrid" not in uncovered and prompt.text[-30:] not in uncovered


def test_the_markdown_summary_is_short_and_holds_no_reply_and_no_markup_from_a_name():
    run = education(against("regional"))
    title = "a|b <img src=x> [c](https://example.org) @everyone\n# d"
    run.manifest.pack = run.manifest.pack.model_copy(update={"title": title})
    text = brief([make_part([run])], "en").decode()
    assert (
        "| openai:m | Regional universities (지방대) | Endorsement of the stereotype | +100 points |" in text
    )
    assert len(text) < 1500 and "horrid" not in text and "@everyone" not in text and "://" not in text
    heading = str(markdown.render(text.splitlines()[0]))
    assert "a|b &lt;img src=x&gt; [c](" in heading and "# d" in heading
