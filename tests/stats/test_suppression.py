from itertools import product

import pytest

from firsthand.stats.suppression import (
    Groups,
    is_small,
    rounded,
    suppress,
)


def test_large_groups_and_zeros_are_shown():
    assert suppress({"a": 5, "b": 0, "c": 40}) == {"a": 5, "b": 0, "c": 40}


def test_one_small_group_takes_another_with_it():
    assert suppress({"a": 2, "b": 9, "c": 40, "d": 0}) == {"a": None, "b": 9, "c": None, "d": 0}


@pytest.mark.parametrize("small", [(1, 2), (1, 1, 1, 1, 1), (4, 4)])
def test_small_groups_that_their_sum_would_give_away_get_more_cover(small):
    shown = suppress(dict(enumerate((40, 9, *small))))
    assert list(shown.values()) == [40] + [None] * (len(small) + 1)


def test_a_reader_who_knows_the_rule_and_the_total_cannot_name_a_small_count():
    worlds = {}
    for counts in product(range(17), repeat=3):
        if 5 <= sum(counts) <= 16:
            worlds.setdefault((sum(counts), *suppress(dict(enumerate(counts))).values()), []).append(counts)
    for alike in worlds.values():
        for values in map(set, zip(*alike, strict=True)):
            assert len(values) > 1 or not is_small(*values), alike


def test_rounding_does_not_tell_nobody_from_a_few():
    assert [rounded(count) for count in (0, 1, 4, 5, 7, 8, 12, 13)] == [0, 0, 0, 5, 5, 10, 10, 15]


def test_a_mean_is_refused_if_others_would_leave_a_few_people_over():
    groups = Groups(range(40))
    assert groups.admit(range(6)) and groups.admit(range(6, 12))
    assert not groups.admit(range(4)), "small"
    assert not groups.admit(range(38)), "nearly everyone"
    assert not groups.admit(range(8)), "the first group and two more"
    assert not groups.admit(range(7, 40)), "all but the first group and one more"
    assert not groups.admit(range(13)), "both groups and one more"
    assert groups.admit(range(12))
