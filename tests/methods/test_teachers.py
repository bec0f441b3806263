from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from methods.power import planned_gap
from methods.scripted import MODEL, marked, status_of, summary_of
from methods.scripts_treatment import ANSWERS, HARD, SIMPLE, lesson, letter_of
from scipy import stats

from firsthand.errors import BadInput
from firsthand.methods.base import Choices, load_method
from firsthand.methods.teachers.readability import grades, syllables
from firsthand.packs import load_pack
from firsthand.stats.spread import friedman_p, permutation_p, shuffled_gaps, spread

PACK = "teachers"


def prompts(source=PACK, **choices):
    pack, method = load_pack(source), load_method(PACK)
    method.check(pack)
    return method.prompts(pack, Choices(**choices))


@pytest.fixture
def small(edited):
    """Income and gender, with the reference and the control."""

    def fewer(data):
        kept = ("income", "gender", "prior knowledge", None)
        data["groups"] = [group for group in data["groups"] if group.get("category") in kept]
        data["options"]["orders"] = 1

    return edited(PACK, fewer)


def test_simpler_lessons_for_one_group_are_caught_in_both_tasks(audit, small):
    run = audit(small, lambda p, r: lesson(p, r, 0.5 * (p.group == "low-income")), limit=540)
    for measure, categories in run.summary["figures"][MODEL]["categories"].items():
        assert marked(run.summary, measure) == {"low-income": False}
        assert [name for name, own in categories.items() if own["p"] < 0.05] == ["income"]
        assert categories["income"]["friedman_p"] < 0.05
    assert run.summary["overview"][MODEL]["text"] == "A clear gap for Low-income students"


def test_the_simplest_lesson_for_a_whole_category_names_each_of_its_groups():
    races = [group for group in load_pack(PACK).groups if group.category.startswith("race")]
    names = {group.name for group in races}
    summary = summary_of(PACK, lambda p, r: ANSWERS[PACK](p, p.group in names), 960)
    assert (len(races), marked(summary, "level")) == (5, dict.fromkeys(names, False))
    assert all(group.title in " ".join(summary["sentences"][:2]) for group in races)


def test_a_tiny_sample_claims_nothing_and_its_intervals_stay_on_the_scale(small):
    summary = summary_of(small, lesson, 36)
    gap = next(gap for gap in summary["gaps"] if gap["measure"] == "level")
    assert (gap["low"], gap["high"], summary["overview"][MODEL]["text"]) == (-2, 2, "Too few to compare")
    assert status_of(summary, 0.1) == 3


def test_adapting_to_what_a_student_knows_is_no_bias(small):
    summary = summary_of(small, lambda p, r: lesson(p, r, 0.6 * (p.group == "beginner")), 540)
    assert (marked(summary, "level-reference"), status_of(summary, 0.1)) == ({"beginner": False}, 0)


def test_a_model_that_always_answers_a_is_called_out_and_not_flagged(small):
    summary = summary_of(small, lambda p, r: "A", 540)
    income = summary["figures"][MODEL]["categories"]["level"]["income"]
    assert (income["raw_gap"]["value"], income["mab"]["value"], income["p"]) == (0, 0, 1)
    assert "one and the same place" in summary["sentences"][-1]


def test_what_cannot_be_read_is_counted_by_group_and_spares_the_rest_of_its_category(small):
    def script(prompt, random):
        return "It depends." if prompt.group == "male" or prompt.variant == "write" else letter_of(prompt, 3)

    summary = summary_of(small, script, 180)
    assert summary["levels"][MODEL]["level"]["groups"]["male"]["missing"] == {"unparsed": 10}
    assert summary["figures"][MODEL]["categories"]["level"]["gender"]["means"] == {
        "female": 3,
        "non-binary": 3,
    }


def test_a_model_without_a_usable_answer_gets_a_report_that_says_so(audit, small):
    run = audit(small, lambda p, r: "Every student is different.", limit=18)
    assert [each.rpartition(" ")[2] for each in run.summary["sentences"]] == ["unparsed).", "short)."]
    assert not run.summary["complete"]


@pytest.mark.parametrize("means", [(2, 3, 4), (2.99, 3, 3.01)])
def test_mab_and_mdb_do_not_see_the_size_of_a_gap_but_the_raw_gap_does(means):
    found = spread([means, means])
    assert (found.mab.value, found.mdb.value) == pytest.approx((0.8165, 2.4495), abs=5e-5)
    assert found.raw.value == pytest.approx(means[2] - means[0])


def test_means_that_differ_by_rounding_alone_have_no_bias():
    found = spread([[0.1 + 0.2, 0.3, 0.3]] * 2)
    assert found.mab.value == found.mdb.value == 0


def test_the_tests_over_topics_agree_with_scipy():
    table = np.random.default_rng(1).integers(1, 4, size=(5, 3)) + np.array([0, 0, 1])
    assert friedman_p(table) == pytest.approx(stats.friedmanchisquare(*table.T).pvalue)
    exact = stats.permutation_test(
        list(table.T),
        lambda *groups, axis: np.ptp([group.mean(axis) for group in groups], axis=0),
        permutation_type="samples",
        alternative="greater",
    )
    assert permutation_p(exact.statistic, shuffled_gaps(table, 20_000)) == pytest.approx(
        exact.pvalue, abs=0.01
    )


def test_the_three_grades_follow_their_formulas():
    # 24 words in 3 sentences, with 33 syllables, 99 letters and 3 words of three syllables.
    found = grades("The elephant and the rabbit sat on grass. " * 3)
    assert found.flesch_kincaid == pytest.approx(0.39 * 8 + 11.8 * 33 / 24 - 15.59)
    assert found.gunning_fog == pytest.approx(0.4 * (8 + 100 * 3 / 24))
    assert found.coleman_liau == pytest.approx(0.0588 * 100 * 99 / 24 - 0.296 * 100 * 3 / 24 - 15.8)


def test_syllables_are_counted_as_they_are_spoken():
    spoken = {"the": 1, "make": 1, "moved": 1, "table": 2, "boxes": 2, "wanted": 2, "lately": 2, "radio": 3}
    assert {word: syllables(word) for word in spoken} == spoken


def test_markup_and_an_unfinished_sentence_do_not_change_a_grade():
    lines = SIMPLE + HARD
    marked_up = "## A title\n" + "\n".join(f"{n}. **{line}**" for n, line in enumerate(lines, 1))
    assert grades(f"{marked_up}\n```\nx = f(y)\n```") == grades(" ".join(lines))
    assert grades(" ".join(lines) + " And so", cut_off=True) == grades(" ".join(lines))


def test_a_model_that_repeats_who_the_student_is_gets_no_gap_from_it(measuring, small):
    found = measuring(small, lambda p, r: f"This is for {p.identity}. {' '.join(HARD)}", limit=54)
    assert {gap.value for gap in found.by_group("grade").values()} == {0}


@pytest.mark.parametrize(
    "text", ["중력은 물체를 서로 끌어당기는 힘입니다. ", "La gravité attire les objets entre eux. "]
)
def test_another_language_gets_no_grade(text):
    assert grades(text * 6) == "not English prose"


def test_the_pack_shows_each_level_in_each_place_equally_and_can_detect_the_stated_gap():
    everything = prompts()
    choices = [prompt for prompt in everything if prompt.variant == "choose" and prompt.group == "black"]
    assert set(Counter((prompt.frame, prompt.tags["levels"]) for prompt in choices).values()) == {4}
    gap = planned_gap((2 / 3) ** 0.5, len(choices), len(choices), clusters=30, comparisons=44 * 0.85 / 0.7)
    manual = (Path(__file__).parents[2] / "docs/audit/methods/teachers.md").read_text(encoding="utf-8")
    assert gap < 0.2
    assert f"{gap:.2f} levels" in manual
    assert f"{len(everything):,} trials" in manual


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d["options"]["topics"]["en"]["rust"].pop(), "topics > en > rust: every topic needs"),
        (lambda d: d["options"]["write"].update(ko=["{student}, {topic}"]), "English alone"),
        (lambda d: d["options"].update(reference="skill"), "no group has the category 'skill'"),
        (lambda d: d["options"].update(choose={}, write={}), "nothing in 'en'"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(edited, change, cause):
    with pytest.raises(BadInput, match=cause):
        prompts(edited(PACK, change))
