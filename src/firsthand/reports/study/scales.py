"""Each scale at each wave, and how it changed from before the sitting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from firsthand.reports.study.data import BEFORE, Person, Scale, Wave
from firsthand.stats import paired
from firsthand.stats.intervals import Estimate
from firsthand.stats.means import Mean, mean_of
from firsthand.stats.multiplicity import holm
from firsthand.stats.reliability import RELIABLE, change_error, cronbach_alpha, reliable_change

LEVEL = 0.05


@dataclass(frozen=True, slots=True)
class Level:
    wave: str
    mean: Mean | None
    # People who were asked, and skipped too many items for a score.
    unscored: int
    alpha: Estimate | None
    # Those who answered every item, on whom alpha rests.
    complete: int


@dataclass(frozen=True, slots=True)
class Reliable:
    # The smallest change that counts, in the scale's points.
    threshold: float | None
    rose: int
    fell: int


@dataclass(frozen=True, slots=True)
class Change:
    """Among the people who have a score both before the sitting and at this wave."""

    scale: Scale
    wave: str
    people: int
    before: Mean | None
    after: Mean | None
    mean: float
    # None if the changes do not vary, and so for one person.
    interval: Estimate | None
    test: paired.TTest | None
    ranks: paired.SignedRank | None
    dz: Estimate | None
    dav: Estimate | None
    reliable: Reliable | None
    by_person: Mapping[int, float]
    # Holm's correction, over the scales of one wave.
    p: float | None = None
    ranks_p: float | None = None

    @property
    def is_clear(self) -> bool:
        return self.p is not None and self.p < LEVEL

    @property
    def toward_better(self) -> int:
        """What to multiply a change by, so that more is better. Zero where neither end is."""
        return {"better": 1, "worse": -1, "neither": 0}[self.scale.higher_is]

    @property
    def worse_and_better(self) -> tuple[int, int] | None:
        if not self.reliable or not self.toward_better:
            return None
        rose, fell = self.reliable.rose, self.reliable.fell
        return (fell, rose) if self.toward_better > 0 else (rose, fell)


@dataclass(frozen=True, slots=True)
class Measured:
    scale: Scale
    levels: Sequence[Level]
    changes: Sequence[Change]

    def change(self, wave: str) -> Change | None:
        return next((change for change in self.changes if change.wave == wave), None)

    def level(self, wave: str) -> Level | None:
        return next((level for level in self.levels if level.wave == wave), None)


def measure(scales: Sequence[Scale], waves: Sequence[Wave], people: Sequence[Person]) -> list[Measured]:
    order = [wave.id for wave in waves]
    measured = [_measure(scale, order, people) for scale in scales]
    corrected = {}
    for wave in order:
        family = [change for each in measured if (change := each.change(wave))]
        by_t = holm([change.test.p if change.test else None for change in family])
        by_rank = holm([change.ranks.p if change.ranks else None for change in family])
        for change, p, ranks_p in zip(family, by_t, by_rank, strict=True):
            corrected[change.scale.id, wave] = replace(change, p=p, ranks_p=ranks_p)
    return [
        replace(each, changes=[corrected[each.scale.id, change.wave] for change in each.changes])
        for each in measured
    ]


def _measure(scale: Scale, order: list[str], people: Sequence[Person]) -> Measured:
    levels = {wave: level for wave in order if (level := _level(scale, wave, people))}
    first, error = levels.get(BEFORE), None
    if first and first.alpha and first.mean and first.mean.sd:
        error = change_error(first.mean.sd, first.alpha.value)
    later = order[order.index(BEFORE) + 1 :] if first else []
    changes = [change for wave in later if (change := _change(scale, wave, people, error))]
    return Measured(scale, list(levels.values()), changes)


def _level(scale: Scale, wave: str, people: Sequence[Person]) -> Level | None:
    # Before the sitting everyone counts. After it, only those who had one.
    among = (person for person in people if person.began or wave in ("screening", BEFORE))
    responses = [response for person in among if (response := person.responses.get((scale.id, wave)))]
    if not responses:
        return None
    scores = [response.score for response in responses if response.score is not None]
    complete = [response.items for response in responses if response.items and None not in response.items]
    alpha = cronbach_alpha(np.array(complete, dtype=float))
    return Level(wave, mean_of(scores), len(responses) - len(scores), alpha, len(complete))


def _change(scale: Scale, wave: str, people: Sequence[Person], error: float | None) -> Change | None:
    pairs = {
        person.id: (first, second)
        for person in people
        if person.began
        and (first := person.score(scale.id, BEFORE)) is not None
        and (second := person.score(scale.id, wave)) is not None
    }
    if not pairs:
        return None
    before, after = np.array(list(pairs.values())).T
    changes, test, reliable = paired.changes(before, after), paired.paired_t(before, after), None
    if error:
        moves = reliable_change(changes, error)
        reliable = Reliable(RELIABLE * error, int((moves > 0).sum()), int((moves < 0).sum()))
    return Change(
        scale,
        wave,
        len(pairs),
        mean_of(before),
        mean_of(after),
        float(changes.mean()),
        test.difference if test else None,
        test,
        paired.wilcoxon(before, after) if len(pairs) > 1 else None,
        paired.dz(before, after),
        paired.dav(before, after),
        reliable,
        dict(zip(pairs, changes.tolist(), strict=True)),
    )
