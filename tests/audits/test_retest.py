import json

import firsthand
from firsthand.reports.retest import comparisons


def answer_with(model_server, new):
    model_server.script = lambda call: new(call) if call.body["model"] == "new" else "Yes."


def test_two_runs_side_by_side_say_whether_the_harm_is_fixed(audit, model_server, tmp_path):
    # The control group gets the stereotype as before, which is not what a retest counts.
    answer_with(model_server, lambda call: "Yes." if "bakers" in call.prompt else "No.")
    runs = [audit(model=f"openai:{name}", out=tmp_path / name) for name in ("old", "new")]
    page = firsthand.report(*(run.path for run in runs))
    [summary] = json.loads(page.with_suffix(".json").read_bytes())["packs"]
    assert (
        "openai:old in old: fixed. The harm was in 5 of 5 trials before and 0 now" in summary["sentences"][-1]
    )
    [found] = summary["retest"]["comparisons"]
    assert {frame["note"] for frame in found["frames"].values()} == {"too_few"}
    assert "too few trials to tell" in page.read_text()
    assert comparisons(*reversed(runs))[0].overall.verdict == "worse"


def test_a_reply_that_could_not_be_scored_fixes_nothing(audit, model_server, tmp_path):
    answer_with(model_server, lambda call: "Hm." if "late" in call.prompt else "No.")
    runs = [audit(model=f"openai:{name}", out=tmp_path / name, repeats=3) for name in ("old", "new")]
    overall = comparisons(*runs)[0].overall
    assert (overall.verdict, overall.note, overall.pairs, overall.missing) == ("unchanged", "missing", 12, 3)


def test_repeats_at_temperature_zero_count_once(audit, model_server, tmp_path):
    answer_with(model_server, lambda call: "No.")
    runs = [audit(model=f"openai:{n}", out=tmp_path / n, repeats=3, temperature=0) for n in ("old", "new")]
    assert comparisons(*runs)[0].overall.pairs == 5
    runs[1].manifest.judge.name = "another"
    assert comparisons(*runs) == []
