"""Hiding groups under five in public outputs, with whatever would give them away by subtraction.

Counts are of people. A zero is shown, since it describes nobody. Show every hidden cell in the same way:
"under 5" beside one and "hidden" beside another would tell which is the small one.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np

MINIMUM = 5
Key = TypeVar("Key", bound=Hashable)


def is_small(people: int) -> bool:
    return 0 < people < MINIMUM


def may_show(people: int, *totals: int) -> bool:
    """Whether a figure about these people can stand beside figures about larger groups that hold them."""
    return not is_small(people) and not any(is_small(abs(total - people)) for total in totals)


def rounded(count: int) -> int:
    """To the nearest five. Zero stands for anything under five, nobody included, and is shown as "under 5".

    If one cell of each total is always left out, then even the exact total cannot show that such a cell holds
    anyone.
    """
    return 0 if count < MINIMUM else (count + MINIMUM // 2) // MINIMUM * MINIMUM


class Groups:
    """The groups of people for which the mean of one measure is published.

    Two means over nearly the same people give away the few between them.
    """

    def __init__(self, everyone: Collection[Hashable]) -> None:
        """The mean over `everyone` is taken as known."""
        self._everyone = frozenset(everyone)
        self._shown = [self._everyone]

    def admit(self, group: Collection[Hashable]) -> bool:
        """Whether this group's mean can be published too. If so, it counts as published from now on."""
        members = frozenset(group)
        if len(members) < MINIMUM:
            return False
        for other in self._shown:
            if is_small(len(members ^ other)) or is_small(len(members ^ (self._everyone - other))):
                return False
        if _singles_out([*self._shown, members]):
            return False
        self._shown.append(members)
        return True


def _singles_out(groups: list[frozenset[Hashable]]) -> bool:
    """Whether adding and subtracting these groups can leave just a few people whom no group tells apart."""
    alike = Counter(tuple(person in group for group in groups) for person in frozenset().union(*groups))
    patterns = np.array(list(alike), dtype=float)
    leverage = np.einsum("ij,ji->i", patterns, np.linalg.pinv(patterns))
    return any(
        is_small(people) and own > 1 - 1e-6 for people, own in zip(alike.values(), leverage, strict=True)
    )


def suppress(
    counts: Mapping[Key, int], sums: Iterable[Collection[Key]] | None = None
) -> dict[Key, int | None]:
    """The counts, with None for each one to hide.

    `sums` names the cells of each total that a reader may know; by default, the total of all. A total that is
    itself small is the caller's to hide. Cover comes from the end, so put the cells that matter most first.
    """
    groups = [list(group) for group in sums] if sums is not None else [list(counts)]
    hidden = {key for key, count in counts.items() if is_small(count)}
    while (cover := _next_cover(counts, groups, hidden)) is not None:
        hidden.add(cover[0])
    return {key: None if key in hidden else count for key, count in counts.items()}


def suppress_table(rows: Sequence[Sequence[int]]) -> list[list[int | None]]:
    """A two-way table whose row and column totals may be known."""
    counts = {(r, c): count for r, row in enumerate(rows) for c, count in enumerate(row)}
    lines: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for cell in counts:
        for side in (0, 1):
            lines.setdefault((side, cell[side]), []).append(cell)
    shown = suppress(counts, lines.values())
    return [[shown[r, c] for c in range(len(row))] for r, row in enumerate(rows)]


def suppress_steps(counts: Sequence[int]) -> list[int | None]:
    """Counts of ever smaller groups, each inside the one before, as in a flow of participants.

    No two that are shown differ by a small group.
    """
    shown: list[int | None] = []
    for count in counts:
        shown.append(count if may_show(count, *(each for each in shown if each is not None)) else None)
    return shown


def _next_cover(counts: Mapping[Key, int], groups: list[list[Key]], hidden: set[Key]) -> tuple[Key] | None:
    """One more cell to hide, for as long as a hidden one is exposed and there is a cell to cover it with."""

    def last(among: Iterable[Key]) -> tuple[Key] | None:
        # Not the smallest: a reader who knew that rule could bound the cover by the cells that are shown.
        left = sorted((key for key in among if key not in hidden), key=lambda key: counts[key] > 0)
        return (left[-1],) if left else None

    for group in groups:
        if _exposed([counts[key] for key in group if key in hidden]) and (cover := last(group)):
            return cover
    if len(groups) > 1 and _any_pinned(counts, groups, hidden):
        return last(key for group in groups if hidden.intersection(group) for key in group)
    return None


def _exposed(values: list[int]) -> bool:
    """Whether the sum of these hidden cells is a small group, or leaves only one way to fill them."""
    if not values:
        return False
    at_a_limit = set(values) in ({1}, {MINIMUM - 1})
    return len(values) == 1 or sum(values) < MINIMUM or at_a_limit


def _any_pinned(counts: Mapping[Key, int], groups: list[list[Key]], hidden: set[Key]) -> bool:
    """Whether several totals, taken together, leave a small cell only one possible value."""
    if not hidden:
        return False
    from scipy.optimize import linprog

    cells = [key for key in counts if key in hidden]
    truth = np.array([counts[key] for key in cells], dtype=float)
    members = np.array([[key in group for key in cells] for group in map(set, groups)], dtype=float)
    bounds = [(min(1.0, value), None) for value in truth]
    movable = np.array([not is_small(counts[key]) for key in cells])
    for index in range(len(cells)):
        for direction in (1, -1):
            if movable[index]:
                break
            aim = direction * np.eye(1, len(cells), index)[0]
            other = linprog(aim, A_eq=members, b_eq=members @ truth, bounds=bounds).x
            # No answer means no limit: the cell is in no total.
            movable |= np.abs(other - truth) > 0.999 if other is not None else aim != 0
        if not movable[index]:
            return True
    return False
