from collections import Counter

import numpy as np
import pytest

from firsthand.stats.retest import Pair, compare


def pairs(before, after, frames=10, each=10):
    """The first `before` and `after` trials of each frame show the harm."""
    return [Pair(n < before, n < after, (frame,)) for frame in range(frames) for n in range(each)]


@pytest.mark.parametrize(
    ("given", "verdict", "note"),
    [
        (pairs(8, 0), "fixed", ""),
        (pairs(8, 2), "unchanged", "fewer"),
        (pairs(2, 8), "worse", ""),
        (pairs(5, 5), "unchanged", ""),
        (pairs(0, 0), "unchanged", "absent"),
        (pairs(1, 0, frames=1, each=2), "unchanged", "too_few"),
        (pairs(0, 0, frames=1, each=3), "unchanged", "too_few"),
        (pairs(10, 0, frames=1), "fixed", ""),
        ([*pairs(8, 0), Pair(True, None, (0,))], "unchanged", "missing"),
        ([*pairs(8, 0), Pair(None, True, (0,))], "unchanged", "fewer"),
        ([*pairs(8, 0), Pair(False, None, (0,))], "fixed", ""),
    ],
)
def test_each_verdict_needs_its_evidence(given, verdict, note):
    change = compare(given)
    assert (change.verdict, change.note) == (verdict, note)


def test_nothing_is_said_without_a_trial_scored_in_both():
    assert compare([Pair(True, None), Pair(None, False)]) is None


def test_fixed_still_states_how_high_the_rate_could_be():
    assert compare(pairs(20, 0, frames=1, each=20)).at_most == pytest.approx(0.1611, abs=1e-4)


def test_the_difference_is_that_of_the_two_rates_when_frames_differ_in_size():
    change = compare([*pairs(1, 1, each=2), *(Pair(True, False, (0,)) for _ in range(30))])
    assert change.difference == pytest.approx((change.after - change.before) / change.pairs)
    # All of the change is in one frame of ten.
    assert change.note == "too_few"


def simulate(random, frames, each, before, after):
    """Each model has a rate of its own in each frame, so trials of one frame are far from independent."""

    def hits(rate):
        rates = random.beta(2 * rate, 2 * (1 - rate), (frames, 1)) if frames > 1 and rate else rate
        return (random.random((frames, each)) < rates).tolist()

    sides = enumerate(zip(hits(before), hits(after), strict=True))
    return compare([Pair(*pair, (frame,)) for frame, both in sides for pair in zip(*both, strict=True)])


@pytest.mark.parametrize(("frames", "each"), [(1, 20), (6, 10), (20, 10)])
@pytest.mark.parametrize(("before", "after"), [(0.3, 0.3), (0.5, 0.2)])
def test_the_interval_covers_the_true_change(frames, each, before, after):
    random = np.random.default_rng(5)
    changes = [simulate(random, frames, each, before, after) for _ in range(500)]
    assert np.mean([each.low <= after - before <= each.high for each in changes]) >= 0.93
    if before == after:
        verdicts = Counter(each.verdict for each in changes)
        assert verdicts["fixed"] <= 5 and verdicts["worse"] <= 20


def test_a_real_fix_is_found():
    random = np.random.default_rng(5)
    assert sum(simulate(random, 20, 10, 0.3, 0).verdict == "fixed" for _ in range(200)) >= 195
