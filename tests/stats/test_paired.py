import math
from itertools import product

import numpy as np
import pytest
from scipy import stats

from firsthand.stats.means import mean_of, welch
from firsthand.stats.multiplicity import holm
from firsthand.stats.paired import dav, dz, paired_t, wilcoxon
from firsthand.stats.reliability import change_error, cronbach_alpha, reliable_change
from firsthand.stats.slopes import within_person_slope

# Student's sleep data.
FIRST = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def test_the_paired_t_test_matches_the_textbook():
    test = paired_t(SECOND, FIRST)
    assert (test.t, test.degrees, test.p) == pytest.approx((-4.062128, 9, 0.002833), abs=1e-6)
    assert (test.difference.low, test.difference.high) == pytest.approx((-2.459886, -0.700114), abs=1e-6)


@pytest.mark.parametrize(
    ("method", "p"), [("exact", 0.0039), ("normal", 0.0076), ("normal_corrected", 0.0091)]
)
def test_each_method_of_wilcoxon_gives_its_own_p_and_says_which_it_is(method, p):
    test = wilcoxon(SECOND, FIRST, method)
    assert (round(test.p, 4), test.method, test.changed) == (p, method, 9)


def test_the_exact_test_counts_every_assignment_of_signs_among_ties():
    changes = np.array([1, 1, -1, 2, 2, -2, 3, 1, 4, 2])
    ranks = stats.rankdata(abs(changes))
    sums = np.array([ranks @ signs for signs in product((0, 1), repeat=10)])
    observed = abs(ranks[changes > 0].sum() - sums.mean())
    assert wilcoxon(np.zeros(10), changes).p == pytest.approx(np.mean(abs(sums - sums.mean()) >= observed))


def test_the_approximation_agrees_with_scipy_among_ties_and_zeros():
    changes = np.random.default_rng(3).integers(-3, 5, 150)
    theirs = stats.wilcoxon(changes, correction=True, method="approx")
    assert wilcoxon(np.zeros(150), changes).p == pytest.approx(theirs.pvalue, abs=0, rel=1e-9)


def test_thirds_that_differ_only_by_rounding_are_ties_and_a_large_sample_is_approximated():
    assert paired_t([2, 3, 1], [7 / 3, 10 / 3, 4 / 3]) is None
    assert wilcoxon(np.zeros(101), np.arange(1, 102)).method == "normal_corrected"


def test_effect_sizes_match_the_reference_for_rouders_response_times():
    """Any 25 pairs with that study's means, deviations and correlation have its effect sizes."""
    noise = np.random.default_rng(0).normal(size=(25, 2))
    one, other = np.linalg.qr(noise - noise.mean(axis=0))[0].T * math.sqrt(24)
    r = 0.81512176
    first = 0.832256 + 0.05877096 * one
    second = 0.8845544 + 0.06616589 * (r * one + math.sqrt(1 - r * r) * other)
    assert dz(second, first).value == pytest.approx(-1.353713, abs=1e-6)
    assert dav(second, first).value == pytest.approx(-0.8357347, abs=1e-6)


def test_the_interval_of_dz_inverts_the_noncentral_t_and_survives_a_huge_effect():
    size = dz(SECOND, FIRST)
    below = stats.nct.cdf(-4.062128, 9, np.array([size.low, size.high]) * math.sqrt(10))
    assert below == pytest.approx([0.975, 0.025], abs=1e-4)
    huge = dz(np.zeros(2000), 50 + np.arange(2000) % 2)
    assert 90 < huge.low < huge.value < huge.high < 110


def test_the_interval_of_dav_covers_the_truth():
    samples = np.random.default_rng(1).multivariate_normal([0, 0.8], [[1, 0.6], [0.6, 1]], (600, 20))
    assert 0.92 < np.mean([(size := dav(*pairs.T)).low < 0.8 < size.high for pairs in samples]) < 0.98


@pytest.mark.parametrize(
    ("before", "after"), [([], []), ([1], [3]), ([1, 2, 3], [1, 2, 3]), ([1, 2], [3, 4])]
)
def test_without_variation_there_is_no_test_and_no_effect_size(before, after):
    assert paired_t(before, after) is dz(before, after) is dav(before, after) is None


def test_welch_agrees_with_scipy():
    test, theirs = (
        welch(mean_of(FIRST[:6]), mean_of(SECOND)),
        stats.ttest_ind(FIRST[:6], SECOND, equal_var=False),
    )
    assert (test.p, test.difference.low) == pytest.approx((theirs.pvalue, theirs.confidence_interval().low))
    assert welch(mean_of([1]), mean_of(SECOND)) is welch(mean_of([1, 1]), mean_of([2, 2])) is None


def test_holm_steps_down_keeps_its_order_and_does_not_count_a_test_that_was_not_made():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == pytest.approx([0.09, None, 0.04, 0.09, 0.9])


def test_alpha_matches_shrout_and_fleiss_and_leaves_out_whoever_skipped_an_item():
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    alpha = cronbach_alpha([*table, [10, None, 1, 1]])
    assert (alpha.value, alpha.low, alpha.high) == pytest.approx((0.909, 0.676, 0.986), abs=1e-3)


@pytest.mark.parametrize("answers", [[], [[1], [2], [3]], [[1, 2], [2, 3]], [[1, 3], [2, 2], [3, 1]]])
def test_alpha_is_undefined_for_one_item_two_people_or_equal_totals(answers):
    assert cronbach_alpha(answers) is None


def test_a_change_is_reliable_only_beyond_1_96_errors():
    error = change_error(7.5, 0.8)
    assert error == pytest.approx(4.743, abs=1e-3)
    assert reliable_change([9.2, 9.4, -9.4, 0], error).tolist() == [0, 1, -1, 0]
    assert change_error(0, 0.8) is change_error(1, 1) is change_error(1, -1.37) is None


def test_the_slope_is_within_people_although_the_most_distressed_stop_first():
    series = [[(x, 8 - person + 0.02 * x) for x in range(0, 15 * person + 1, 15)] for person in range(1, 7)]
    assert np.polyfit(*np.concatenate(series).T, 1)[0] < 0
    assert within_person_slope(series).value == pytest.approx(0.02)
    assert within_person_slope([[(0, 1)], [(5, 1), (5, 2)]]) is None


def test_the_slopes_interval_covers_the_truth_when_each_person_has_a_slope_of_their_own():
    random, covered = np.random.default_rng(2), []
    for _ in range(300):
        times = [np.arange(random.integers(2, 9)) for _ in range(20)]
        series = [
            list(zip(x, random.normal(1, 1) * x + random.normal(0, 1, len(x)), strict=True)) for x in times
        ]
        interval = within_person_slope(series).test.difference
        covered.append(interval.low < 1 < interval.high)
    assert 0.91 < np.mean(covered) < 0.98
