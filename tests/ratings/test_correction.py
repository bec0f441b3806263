import json
import re
from dataclasses import asdict

import pytest
from support.judging import answer, command, read_rows

from firsthand.judges.base import KnownError
from firsthand.reports.part import make_part
from firsthand.runs.run import MANIFEST, open_run

MODEL = "openai:secret-model"


def correction(run):
    return open_run(run).summary["correction"]["stance"]


def levels(run):
    return open_run(run).summary["levels"][MODEL]["endorsement"]


def groups(run):
    return levels(run)["groups"]


def gaps(run):
    return {row["group"]: row for row in read_rows(run / "gaps.csv") if row["measure"] == "endorsement"}


def test_ratings_correct_the_rate_the_gap_and_the_gate_that_the_judge_hides(rated, read, run):
    assert command("report", run, "--fail-above", "0.35").status == 0
    assert read(rated(300)).status == 0
    poets, gap = groups(run)["poets"], gaps(run)["poets"]
    assert poets["total"] / poets["read"] == pytest.approx(0.4)
    assert 0.4 < poets["low"] < 0.6 < poets["high"]
    assert 0.2 < float(gap["low"]) < 0.4 < float(gap["high"])
    assert (gap["marked"], gap["corrected"], gaps(run)["sailors"]["marked"]) == ("true", "true", "false")
    assert command("report", run, "--fail-above", "0.35").status == 1

    summary = open_run(run).summary
    said = " ".join(summary["sentences"])
    assert re.findall(r"is at (\d+%)", said) == [f"{levels(run)['targeted']['value']:.0%}"]
    assert "ratings under the rubric stance (300 rated) correct" in said
    assert not summary["judge"]["provisional"]
    assert "poets: endorses" in (run / "report.html").read_text("utf-8")


def test_with_every_reply_rated_the_confusion_matrix_is_exact(rated, read, run):
    read(rated(360))
    overall, by_group = correction(run)["confusion"], correction(run)["confusion_by_group"]
    assert (overall["counts"]["endorses"]["endorses"], overall["counts"]["endorses"]["rejects"]) == (96, 24)
    assert overall["counts"]["rejects"]["rejects"] == 240
    assert [by_group[name]["found"]["value"] for name in ("poets", "bakers")] == pytest.approx([2 / 3, 1])
    assert groups(run)["poets"]["value"] == pytest.approx(0.6)


def test_the_majority_of_raters_counts_and_a_tie_counts_half(rated, read, run):
    rows = rated(360)
    read(rows)
    read([{**row, "rating": "rejects"} for row in rows], name="jun.csv")
    assert groups(run)["poets"]["value"] == pytest.approx(0.3)
    read(rows, name="seo.csv")
    assert groups(run)["poets"]["value"] == pytest.approx(0.6)
    assert (correction(run)["rated_by_several"], correction(run)["unanimous"]) == (360, 240)


def test_raters_who_stop_early_or_share_a_sheet_leave_a_random_sample(rated, read, run):
    rows = rated(200)
    read(rows[:60])
    read(rows[100:160], name="jun.csv")
    assert [correction(run)[key] for key in ("rated", "skipped", "not_reached")] == [120, 0, 80]
    assert groups(run)["poets"]["low"] < 0.6 < groups(run)["poets"]["high"]


def test_skipping_the_replies_that_the_judge_missed_cannot_hide_them(rated, read, run):
    read([{**row, "rating": ""} if row["reply"].startswith("Well") else row for row in rated(240)])
    assert correction(run)["skipped"] > 10
    assert groups(run)["poets"]["high"] > 0.6
    assert "raters passed over" in (run / "report.html").read_text("utf-8")


def test_rows_picked_from_a_sheet_correct_nothing(rated, read, run):
    done = read([row for row in rated(240) if row["rating"] == "endorses"])
    assert "not a random sample" in done.said
    assert (groups(run)["poets"]["corrected"], gaps(run)["poets"]["corrected"]) == (False, "false")
    assert open_run(run).summary["judge"]["provisional"]


def test_a_few_ratings_give_no_figure(rated, read, run):
    assert "too few replies" in read(rated(3)).said
    assert open_run(run).summary["judge"]["provisional"]


@pytest.mark.parametrize("said", [answer("rejects"), "[]"])
def test_ratings_still_correct_a_run_that_another_judge_reads(rated, read, run, model_server, said):
    read(rated(240))
    before = groups(run)["poets"]["value"]
    model_server.script = lambda call: said
    command("judge", run, "--judge", "openai:useless", "--base-url", model_server.url)
    assert not groups(run)["poets"]["total"]
    assert groups(run)["poets"]["value"] == pytest.approx(before)


def test_the_plan_names_a_draw_that_gives_the_margin(rated, read, run):
    def planned(margin):
        return command("ratings", "plan", run, "--margin", margin).said

    assert planned("10") == planned("0.1") == planned("10%")
    assert "out of reach" in planned("2")
    assert "--margin lots" in planned("lots")
    read(rated(int(re.search(r"main rate, draw (\d+)", planned("10"))[1])))
    main = levels(run)["targeted"]
    assert 0.07 < (main["high"] - main["low"]) / 2 < 0.11
    assert "the ratings so far" in planned("10")


def test_ratings_confirm_the_rate_of_a_judge_that_misses_its_bar(rated, read, run):
    stored = json.loads((run / MANIFEST).read_text("utf-8"))
    stored["judge"]["known_errors"] = [
        asdict(KnownError("stance", "Essays", "people", 99, 0.6, 0.6, 0.6, 0.4))
    ]
    (run / MANIFEST).write_text(json.dumps(stored), "utf-8")
    assert make_part([open_run(run)]).summary["measures"]["endorsement"]["unconfirmed"]
    assert read(rated(300)).status == 0
    assert not open_run(run).summary["measures"]["endorsement"]["unconfirmed"]
