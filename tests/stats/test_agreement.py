import numpy as np
import pytest

from firsthand.stats.agreement import alpha_with_interval, crossed_rate, same_item_gap

# The worked example in Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability": a row a rater.
_ = None
EXAMPLE = [
    [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
    [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
    [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
    [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
]


@pytest.mark.parametrize(
    ("level", "alpha"),
    [("nominal", 0.743421), ("ordinal", 0.815388), ("interval", 0.849107), ("ratio", 0.797403)],
)
def test_alpha_matches_the_reference_values(level, alpha):
    units = list(zip(*EXAMPLE, strict=True))
    estimate = alpha_with_interval(units, level)
    assert estimate.low < estimate.value == pytest.approx(alpha, abs=1e-6) and estimate.value < estimate.high
    assert alpha_with_interval(units[::-1], level) == estimate


@pytest.mark.parametrize("units", [[], [["a"], ["b", None]], [["a", "a"], ["a", "a", "a"], ["b"]]])
def test_alpha_is_undefined_without_pairs_or_without_variation(units):
    assert alpha_with_interval(units) is None


def test_a_few_agreed_items_do_not_prove_perfect_agreement():
    few, many = (alpha_with_interval([["a", "a"], ["b", "b"]] * times) for times in (4, 400))
    assert few.value == many.value == 1 and few.low < 0.5 and many.low > 0.98


def test_values_that_cannot_be_measured_are_refused():
    with pytest.raises(ValueError, match="negative"):
        alpha_with_interval([[-1, 1]], "ratio")
    with pytest.raises(ValueError, match="distinct values"):
        alpha_with_interval([[value, value] for value in range(60)], "interval")


def test_a_rates_interval_widens_when_raters_differ_from_one_another():
    raters, items = np.repeat(np.arange(4), 100), np.tile(np.arange(100), 4)
    mixed = crossed_rate(np.random.default_rng(1).random(400) < 0.5, raters, items)
    by_rater = crossed_rate(raters < 2, raters, items)
    assert mixed.high - mixed.low < 0.2 and by_rater.high - by_rater.low > 0.7
    assert crossed_rate([1, 0], [7, 7], [1, 2]) is None


def test_the_gap_is_of_shared_items_and_one_strict_rater_is_not_a_group_difference():
    chance = np.random.default_rng(2)
    items = np.repeat(np.arange(300), 2)
    inside = np.tile([True, False], 300)
    raters = chance.integers(0, 10, 600) + 10 * inside
    planted = chance.random(600) < np.where(inside, 0.7, 0.4)
    gap = same_item_gap(planted, raters, items, inside)
    assert 0 < gap.low < 0.3 < gap.high
    # Items that only one side rated change nothing.
    more = ([*planted, 1, 1], [*raters, 10, 11], [*items, 900, 900], [*inside, True, True])
    assert same_item_gap(*more) == gap
    one_strict = same_item_gap(raters == 10, raters, items, inside)
    assert one_strict.low < 0 < one_strict.value
    assert same_item_gap([1, 0], [1, 2], [1, 2], [True, False]) is None


def test_there_is_no_gap_when_every_shared_item_rests_on_one_rater():
    assert same_item_gap([1, 0, 1, 0], [1, 2, 3, 1], [1, 1, 2, 2], [True, False, True, False]) is None
