import pytest

from firsthand.web.core.protocol import load_template
from firsthand.web.core.protocol.files import standard_keys

KEYS = {key.id: key for key in standard_keys()}


def in_order(name, answers):
    questionnaire = KEYS[name]
    return questionnaire.score(
        {item.id: answer for item, answer in zip(questionnaire.items, answers, strict=True)}
    )


@pytest.mark.parametrize(
    ("total", "band"),
    [
        (10, "low"),
        (15, "low"),
        (16, "moderate"),
        (21, "moderate"),
        (22, "high"),
        (29, "high"),
        (30, "very_high"),
        (50, "very_high"),
    ],
)
def test_k10_totals_fall_in_their_bands(total, band):
    answers = [total // 10 + (index < total % 10) for index in range(10)]
    score = in_order("k10", answers)["total"]
    assert (score.value, score.band) == (total, band)


def test_k10_pro_rates_one_skipped_item_into_a_band():
    # 14 over nine items is 15.56 over ten, which lies between two bands until it is rounded.
    score = in_order("k10", [2, 2, 2, 2, 2, 1, 1, 1, 1, None])["total"]
    assert (score.value, score.band, score.answered) == (16, "moderate", 9)


def test_k10_with_two_skipped_items_has_no_score():
    score = in_order("k10", [5] * 8 + [None, None])["total"]
    assert (score.value, score.band) == (None, "")


def test_each_rosenberg_order_reverses_its_own_items():
    assert in_order("rosenberg_a", [3, 0, 3, 3, 0, 0, 3, 0, 0, 3])["total"].value == 30
    assert in_order("rosenberg_b", [3, 3, 0, 3, 0, 3, 3, 0, 0, 0])["total"].value == 30


def test_the_same_rosenberg_answers_score_the_same_in_both_orders():
    answers = {item.id: index % 4 for index, item in enumerate(KEYS["rosenberg_a"].items)}
    assert KEYS["rosenberg_a"].score(answers) == KEYS["rosenberg_b"].score(answers)


def test_panas_keeps_positive_and_negative_items_apart():
    scores = in_order("panas", [5 if n in (1, 3, 5, 9, 10, 12, 14, 16, 17, 19) else 2 for n in range(1, 21)])
    assert (scores["positive"].value, scores["negative"].value) == (50, 20)


def test_collective_self_esteem_has_four_keyed_subscales():
    level = {1: 7, 2: 6, 3: 2, 0: 1}
    answers = [8 - level[n % 4] if n in (2, 4, 5, 7, 10, 12, 13, 15) else level[n % 4] for n in range(1, 17)]
    scores = {name: score.value for name, score in in_order("collective_self_esteem", answers).items()}
    assert scores == {"membership": 7, "private": 6, "public": 2, "identity": 1}


def test_nasa_tlx_is_a_raw_mean_in_which_zero_is_an_answer():
    assert in_order("nasa_tlx", [0, 10, 20, 30, 40, 50])["raw"].value == 25


def test_a_skipped_item_is_never_a_zero():
    agency = load_template("blank").questionnaire("agency")
    assert agency.score({"notice": 4, "change": 5, "protect": None})["agency"].value == 4.5
    assert agency.score({})["agency"].value is None
    assert in_order("rosenberg_a", [3] * 9 + [None])["total"].value is None


def test_an_answer_off_the_scale_is_refused():
    with pytest.raises(ValueError, match="q1"):
        KEYS["k10"].score({"q1": 0})


def test_standard_keys_hold_no_wording_and_say_where_to_get_it():
    for key in KEYS.values():
        assert not any(item.text for item in key.items)
        assert key.source.ko and key.source.en
    assert KEYS["stigma_consciousness"].scores == ()
