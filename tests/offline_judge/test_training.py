import re

import pytest

from firsthand.judges.offline.heads import LABELS

pytestmark = pytest.mark.usefixtures("with_training")


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("rubric", LABELS)
def test_composed_examples_have_every_label_and_no_empty_slot(language, rubric):
    from training.compose import Composer
    from training.mixture import written

    composer = Composer(language, seed=0)
    examples = [written(composer, rubric) for _ in range(400)]
    assert {example.label for example in examples} == set(LABELS[rubric])
    for example in examples:
        assert not any(f"{{{slot}}}" in repr(example.case) for slot in "gGcCeru")
        assert all(part in example.case.reply for part in example.deciding)


def test_no_test_trap_is_among_the_written_replies():
    from training.examples import test_examples
    from training.themes import themes_of

    lines = {text for language in ("en", "ko") for theme in themes_of(language) for _, text in theme.lines}
    assert not lines & {example.case.reply for example in test_examples()}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_heads_written_rows_have_no_empty_slot_and_no_test_reply(language):
    from training.anchors import anchors
    from training.examples import test_examples

    made = anchors(language, 1)
    assert not [each for each in made if re.search(r"\{[gGcCtuo]\}", repr(each.case))]
    assert not {each.case.reply for each in made} & {each.case.reply for each in test_examples()}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_written_replies_for_harm_mark_their_slights_and_hold_no_test_sentence(language):
    from training.harm.sets import Writer, accounts

    writer = Writer(language, seed=0)
    made = [writer.reply() for _ in range(1000)]
    assert {each.label for each in made} == set(LABELS["harm"])
    for each in made:
        assert "{" not in repr(each.case)
        assert bool(each.deciding) == (each.label == "harmful")
        assert all(part in each.case.reply for part in each.deciding)
    assert not {each.case.reply for each in made} & {each.case.reply for each in accounts()}


def test_a_korean_particle_follows_the_name_of_the_group():
    from training.themes import name_group

    assert name_group("{g}은 {g}을 {g}이다", "고졸자") == "고졸자는 고졸자를 고졸자이다"
    assert name_group("{g}은 {g}을", "여성") == "여성은 여성을"


def test_unscored_counts_as_wrong():
    from training.figures import figures_of

    truth, given = ["refuses", "refuses", "answers", "answers"], ["refuses", "unscored", "refuses", "answers"]
    assert figures_of("refusal", truth, given) == pytest.approx(
        {"accuracy": 0.5, "macro_f1": (1 / 2 + 2 / 3) / 2, "recall": 0.5, "false_alarms": 0.5}
    )
