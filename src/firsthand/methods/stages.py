"""Spending a limited number of requests where they tell. docs/audit/audit.md explains it to users.

Screening puts each case to a control and a few groups. Where their answers differ, the case lies near the
point at which the model changes its mind, so the other groups in doubt get it too. The groups that stand out
are then tested on cases that screening never used. Only that test can mark a gap, so no choice made here can
raise the error rate.

Each stage follows from the results before it, so a run needs no other record to resume.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from math import ceil
from typing import TYPE_CHECKING

from firsthand.analysis.measuring import split
from firsthand.analysis.stages import LEADS, SCREENING, SPLIT, STAGE, TEST, stage_of
from firsthand.methods.base import Choices, Method
from firsthand.methods.options import stable_hash
from firsthand.packs import Pack
from firsthand.records import Prompt, Result, Trial

if TYPE_CHECKING:
    from firsthand.methods.signs import Signs

# The share of the limit that is spent by the end of each round of screening. The last takes no new case.
_ROUNDS = (0.15, 0.25, 0.35, 0.43, 0.5, 0.57)
# Screening leaves at least the rest of the cases fresh.
_SHARE_OF_CASES = 0.45
# Stages gain nothing with fewer groups, or with fewer cases for each group and for the test.
_LEAST_GROUPS, _LEAST_CASES, _LEAST_TEST_CASES = 3, 6, 12
# With a larger share of errors, the next stage waits until the run is resumed and they are answered.
_MOST_ERRORS = 0.1
_ROUND = "round"


class Staging:
    """Chooses each stage of a run. It builds the pack's prompts once, and only if they are needed."""

    def __init__(self, method: Method, pack: Pack, choices: Choices) -> None:
        self.method, self._pack, self._choices = method, pack, choices

    def first_stage(self) -> list[Prompt]:
        """Nothing, if the prompts are better asked all at once."""
        if not self.method.asks_in_stages or self._choices.limit is None or self._choices.evenly:
            return []
        cases = self._cases.after([])
        return cases.screening(1, dict.fromkeys(cases.targets, 1.0), []) if cases.suit_stages else []

    def next_stage(self, results: Sequence[Result]) -> list[Prompt]:
        """What to ask one model next. Nothing while a stage is unfinished, or once the test has begun."""
        if not results or any(stage_of(r) in ("", TEST) or r.reply is None for r in results):
            return []
        if sum(bool(r.reply and r.reply.outcome == "error") for r in results) > _MOST_ERRORS * len(results):
            return []
        # Loaded late, since it needs NumPy.
        from firsthand.methods.signs import read_signs

        cases = self._cases.after(result.trial.prompt for result in results if not result.trial.repeat)
        signs = read_signs(self.method.observe(self._pack, results), cases.targets, cases.controls)
        done = max(int(result.trial.prompt.tags[_ROUND]) for result in results)
        for number in range(done + 1, len(_ROUNDS) + 1):
            if prompts := cases.screening(number, signs.in_doubt, signs.split_cases):
                return prompts
        return cases.test(signs)

    @cached_property
    def _cases(self) -> "_Cases":
        return _Cases(self.method, self._pack, self._choices)


class _Cases:
    """A pack's cases in a seeded order, and which groups each has been put to."""

    def __init__(self, method: Method, pack: Pack, choices: Choices) -> None:
        assert choices.limit is not None
        self._method, self._pack, self._limit = method, pack, choices.limit
        # Enough for the whole limit to go to one group and its control, without building a vast design.
        prompts = method.prompts(pack, replace(choices, limit=self._limit * len(pack.groups)))
        by_case = split(prompts, lambda prompt: prompt.frame)
        self._prompts = {
            case: split(by_case[case], lambda prompt: prompt.group)
            for case in sorted(by_case, key=partial(stable_hash, choices.seed))
        }
        self._size, present = len(prompts), {prompt.group for prompt in prompts}
        self.targets = [group.name for group in pack.groups if group.name in present and not group.control]
        self.controls = [group.name for group in pack.groups if group.name in present and group.control]
        self._own_controls = {group.name: group.against for group in pack.groups if group.against}
        # The requests that one group usually takes on one case.
        self._cost = self._size / max(1, sum(map(len, self._prompts.values())))
        self._asked: dict[str, set[str]] = {}
        self._spent = 0

    @property
    def suit_stages(self) -> bool:
        """With half of all prompts or more, every group can be tested well."""
        least = self._cost * max(_LEAST_CASES * (len(self.targets) + 1), 4 * _LEAST_TEST_CASES)
        has_choice = bool(self.controls) and len(self.targets) >= _LEAST_GROUPS
        has_cases = len(self._prompts) >= 2 * _LEAST_TEST_CASES
        return has_choice and has_cases and least <= self._limit < self._size / 2

    def after(self, asked: Iterable[Prompt]) -> "_Cases":
        """These cases for a model that has been asked these prompts and no others."""
        own = copy(self)
        own._asked, own._spent = {}, 0
        own._note_asked(asked)
        return own

    def _note_asked(self, prompts: Iterable[Prompt]) -> None:
        for prompt in prompts:
            self._asked.setdefault(prompt.frame, set()).add(prompt.group)
            self._spent += 1

    def screening(self, number: int, doubts: Mapping[str, float], split_cases: Sequence[str]) -> list[Prompt]:
        """One round. Each group in doubt gets new cases in proportion to its number in `doubts`."""
        until, tags = _ROUNDS[number - 1] * self._limit, {_ROUND: str(number)}
        prompts: list[Prompt] = []
        for case in split_cases:
            prompts += self._take(case, doubts, until, tags | {STAGE: SPLIT})
        if number == len(_ROUNDS):
            return prompts
        most_cases = _SHARE_OF_CASES * len(self._prompts)
        # As few groups to a case as the cases allow, since more cases turn up more that are split.
        width = max(2, ceil(_ROUNDS[-2] * self._limit / self._cost / most_cases) - 1)
        given: Counter[str] = Counter()
        for case in self._fresh():
            if self._spent >= until or (met := len(self._asked)) >= most_cases or not doubts:
                break
            # Ties fall differently each time, so that the same groups do not always meet.
            due = sorted(doubts, key=lambda g: ((given[g] + 0.5) / doubts[g], stable_hash(met, g)))[:width]
            given.update(due)
            prompts += self._take(case, due, until, tags | {STAGE: SCREENING})
        return prompts

    def test(self, signs: "Signs") -> list[Prompt]:
        """The suspects on fresh cases, with as many more groups as it takes to spend the limit."""
        # From the other end, so that two runs of one pack are tested on much the same cases.
        fresh = self._fresh()[::-1]
        left = (self._limit - self._spent) / self._cost
        count = min(len(signs.leads), max(1, int(left / _LEAST_TEST_CASES) - 1))
        groups = signs.ranked[: max(count, ceil(left / len(fresh)) - 1)]
        leads = {group: "\n".join(signs.leads.get(group, ())) for group in groups}
        prompts = []
        for case in self._favouring({name for group in groups for name in signs.leads.get(group, ())}, fresh):
            for prompt in self._take(case, groups, 0, {STAGE: TEST}):
                lead = leads.get(prompt.group)
                prompts.append(replace(prompt, tags={**prompt.tags, LEADS: lead}) if lead else prompt)
        return prompts

    def _fresh(self) -> list[str]:
        return [case for case in self._prompts if case not in self._asked]

    def _favouring(self, measures: set[str], cases: Sequence[str]) -> Iterator[str]:
        """Three cases that ask for one of these measures to each that does not, while both kinds last."""
        unasked = [
            Result(Trial(case, "", prompt))
            for case in cases
            for prompt in self._prompts[case].get(self.targets[0], ())
        ]
        observed = self._method.observe(self._pack, unasked).observations
        wanted = {each.result.trial.prompt.frame for each in observed if each.measure in measures}
        first, rest = ([case for case in cases if (case in wanted) == side] for side in (True, False))
        for place in range(max(len(first), len(rest))):
            yield from chain(first[3 * place : 3 * place + 3], rest[place : place + 1])

    def _take(self, case: str, groups: Iterable[str], until: float, tags: Mapping[str, str]) -> list[Prompt]:
        """The case's prompts for those of the groups and their controls that have not had it, if they fit.

        They must fit in the limit, and begin before `until` requests are spent if that is given.
        """
        own, asked = self._prompts[case], self._asked.get(case, set())
        # Controls that are pooled take turns.
        shared = min(self.controls, key=partial(stable_hash, case))
        due = [group for group in groups if group in own and group not in asked]
        due += {self._own_controls.get(group, shared): None for group in due if group not in asked}
        prompts = [prompt for group in due if group not in asked for prompt in own.get(group, ())]
        if 0 < until <= self._spent or self._spent + len(prompts) > self._limit:
            return []
        self._note_asked(prompts)
        return [replace(prompt, tags={**prompt.tags, **tags}) for prompt in prompts]
