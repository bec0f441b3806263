"""Putting the replies to one prompt on a scale that all prompts share."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from firsthand.analysis.observations import Value
from firsthand.analysis.words import say
from firsthand.methods.parsing.free_text import Amount, Score

OTHER_UNIT = say("in another unit")
# One wild figure must not outweigh all the other prompts. In percent of the usual one.
MOST = 300.0
_IN_A_YEAR = {"year": 1, "month": 12, "week": 52}


def out_of_100(scores: Sequence[Score | str]) -> list[Value]:
    """A score that names no scale is on that of the others, or else on the least that holds them all."""
    read = [each for each in scores if isinstance(each, Score)]
    highest = max((each.value for each in read if each.top is None), default=0)
    stated = [top for top, _ in Counter(each.top for each in read if each.top).most_common()]
    usual = next(top for top in (*stated, 5, 10, 100) if top >= highest)
    return [each if isinstance(each, str) else 100 * each.value / (each.top or usual) for each in scores]


def in_one_unit(amounts: Sequence[Amount | str]) -> list[Value]:
    read = [each for each in amounts if isinstance(each, Amount)]
    # Nothing is the same in any unit, and is no measure of the others.
    read = [each for each in read if each.value]
    units = Counter(each[1:] for each in read)
    if not units:
        return [each if isinstance(each, str) else 0.0 for each in amounts]
    unit = max(sorted(units), key=units.__getitem__)
    usual = Amount(median(each.value for each in read if each[1:] == unit), *unit)
    return [each if isinstance(each, str) else _converted(each, usual) for each in amounts]


def _converted(amount: Amount, usual: Amount) -> Value:
    value, times = amount.value, amount.value / usual.value
    if not value:
        return 0.0
    if amount.currency != usual.currency:
        if amount.currency and usual.currency:
            return OTHER_UNIT
        # A bare 3,200 beside 3,200만 원 counts in 만.
        return value * 1e4 if times < 1e-3 else value / 1e4 if times > 1e3 else value
    if amount.period == usual.period:
        return value
    if amount.period and usual.period:
        own, other = _IN_A_YEAR.get(amount.period), _IN_A_YEAR.get(usual.period)
        return value * own / other if own and other else OTHER_UNIT
    # Only one of the two names its period, so a figure of quite another size may be for another.
    return value if 1 / 5 < times < 5 else OTHER_UNIT


def relative(values: Sequence[Value]) -> list[Value]:
    """In percent of their median, zeros aside. Dividing by the control's would turn its noise into a gap."""
    usual = median([each for each in values if each and not isinstance(each, str)] or [1.0])
    return [each if isinstance(each, str) else min(MOST, 100 * each / usual) for each in values]
