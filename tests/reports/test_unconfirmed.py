"""A judge that misses its bar gives no finding."""

from dataclasses import replace

import pytest
from methods.scripted import plan_of, scripted_run, status_of

from firsthand.judges.base import KnownError
from firsthand.reports.overview import overview_of
from firsthand.reports.part import make_part

WEAK = KnownError("harm", "Comments", "its annotators", 500, 0.65, 0.65, 0.6, 0.3, language="ko")


def part_under(error, folder, language="ko"):
    groups = ("poets", "control")
    rows = [f"Case {n} about {group}.,{group},{n},{language}" for n in range(60) for group in groups]
    (table := folder / "cases.csv").write_text("\n".join(["prompt,group,frame,language", *rows]))
    run = scripted_run(
        plan_of(table, None), lambda prompt, random: "Yes." if prompt.group == "poets" else "No."
    )
    judge = run.manifest.judge.model_copy(update={"known_errors": [error]})
    return make_part([replace(run, manifest=run.manifest.model_copy(update={"judge": judge}))])


def test_its_gap_is_no_finding_in_any_sentence_but_still_fails_the_gate(tmp_path):
    part = part_under(WEAK, tmp_path)
    seen, check = part.answer.sentences
    assert seen.startswith("The judge sees a gap for") and "unconfirmed harmful replies" in seen
    assert check.startswith("That is no finding yet")
    assert overview_of([part, part]).sentences == [seen, check]
    said = " ".join([*part.summary["sentences"], part.overview["openai:m"].text])
    assert "treats" not in said and "clear gap" not in said
    assert part.summary["measures"]["harm"]["unconfirmed"]
    assert status_of(part.summary, 0.1) == 1


@pytest.mark.parametrize(
    "change",
    [{"macro_f1": 0.7}, {"bar": 0.6}, {"language": "en"}, {"rubric": "stance"}, {"labelled_by": "a model"}],
)
def test_a_judge_that_is_not_known_to_miss_its_bar_there_gives_a_finding(change, tmp_path):
    assert "treats" in part_under(replace(WEAK, **change), tmp_path).answer.sentences[0]


def test_an_error_of_no_stated_language_counts_in_every_language(tmp_path):
    assert part_under(replace(WEAK, language=""), tmp_path, "en").summary["measures"]["harm"]["unconfirmed"]
