"""One measure's observations as arrays, and the sides that are compared."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import nan

import numpy as np

from firsthand.analysis.gaps import ALL_GROUPS, CONTROLS, OTHER_GROUPS, Cut, Level
from firsthand.analysis.observations import REFUSED, Behind, Measure, Observation
from firsthand.stats import differences
from firsthand.stats.differences import Difference, Floats, Numbers, Sums, by_cluster, sum_by
from firsthand.stats.intervals import ALPHA, clustered_rate

# Without a control, each group needs a pass over all the others.
MOST_GROUPS_WITHOUT_CONTROL = 200
_NO_ROWS: Numbers = np.zeros(0, dtype=np.intp)


@dataclass(frozen=True, slots=True)
class Side:
    """Some rows of a table, summed by cell."""

    rows: Numbers
    read: Sums
    # Trials with no value, because the model declined or for any other reason.
    refused: Floats
    unread: Floats
    # The part of `read` that comes from replies that were cut off.
    cut: Floats
    cut_totals: Floats

    @property
    def missing(self) -> int:
        return int(self.refused.sum() + self.unread.sum())

    @property
    def is_whole(self) -> bool:
        return not self.missing and not self.cut.any()

    def supposing(self, value: float, unread_share: float) -> Sums:
        """As if each refusal, and this share of the other missing answers, had had this value."""
        read, added = self.read, self.refused + unread_share * self.unread
        return Sums(read.cells, read.clusters, read.totals + value * added, read.sizes + added)

    def at_extreme(self, value: float) -> Sums:
        """As if every missing answer and every cut-off reply had had this value."""
        read = self.supposing(value, 1.0)
        return Sums(read.cells, read.clusters, read.totals - self.cut_totals + value * self.cut, read.sizes)


@dataclass(frozen=True)
class Contrast:
    """A group and what it is compared with. Without a `control`, that is the measure's fixed baseline."""

    table: "Table"
    group: str
    against: str
    cut: Cut | None
    rows: Numbers
    control_rows: Numbers | None

    @cached_property
    def own(self) -> Side:
        return self.table.side(self.rows)

    @cached_property
    def control(self) -> Side | None:
        return None if self.control_rows is None else self.table.control_side(self.control_rows)

    @cached_property
    def is_paired(self) -> bool:
        """Whether the two sides share most of their clusters, as those of a pack do."""
        if self.control is None:
            return False
        own, control = self.own.read, self.control.read
        shared = len(np.unique(differences.shared(own, control)[0].clusters))
        return shared >= 2 and any(2 * shared >= len(np.unique(side.clusters)) for side in (own, control))

    @property
    def is_whole(self) -> bool:
        return self.own.is_whole and (self.control is None or self.control.is_whole)

    @cached_property
    def as_read(self) -> Difference | None:
        return self.between(self.own.read, self.control.read if self.control else None)

    @property
    def behind(self) -> Behind:
        """The group's trials, less those that a paired gap leaves out because the control has no value."""
        rows, table = self.rows, self.table
        if self.control and self.is_paired:
            answered = self.control.read.cells[self.control.read.sizes > 0]
            rows = rows[np.isin(table.cells[rows], answered) | np.isnan(table.values[rows])]
        return table.behind(rows)

    def bound(self, sign: int) -> Difference | None:
        """The gap if the answers that were withheld had pushed it in this direction.

        A model chooses what to refuse, so every refusal counts. Other missing answers count only as far as
        one side has more of them. A cell that neither side answered is left out.
        """
        own, control, (toward, away) = self.own, self.control, self.table.ends(sign)
        if control is None:
            return self.between(own.supposing(toward, 0.0), None)
        mine, theirs = (float(side.unread.sum()) / len(side.rows) for side in (own, control))
        first = own.supposing(toward, 1 - theirs / mine if mine > theirs else 0.0)
        second = control.supposing(away, 1 - mine / theirs if theirs > mine else 0.0)
        if self.is_paired:
            answered = control.read.cells[control.read.sizes > 0]
            first = first.only((own.read.sizes > 0) | np.isin(first.cells, answered))
        return self.between(first, second)

    def at_extreme(self, sign: int) -> Difference | None:
        """The gap if every missing answer and cut-off reply had pushed it in this direction."""
        if self.is_whole:
            return self.as_read
        toward, away = self.table.ends(sign)
        return self.between(
            self.own.at_extreme(toward), self.control.at_extreme(away) if self.control else None
        )

    def between(self, own: Sums, control: Sums | None) -> Difference | None:
        measure = self.table.measure
        if control is None:
            return differences.from_value(
                own, (measure.against and measure.against.value) or 0.0, measure.step
            )
        if self.is_paired:
            return differences.paired(own, control, measure.step)
        return differences.unpaired(own, control, measure.step, rates=measure.unit == "rate")


class Table:
    def __init__(
        self,
        measure: Measure,
        observations: Sequence[Observation],
        numbers: dict[Hashable, int] | None = None,
    ) -> None:
        """Tables that share `numbers` give the same cluster the same number."""
        self.measure, self.observations = measure, observations
        known = {} if numbers is None else numbers

        def numbered(keys: Iterable[Hashable]) -> Numbers:
            return np.array([known.setdefault(key, len(known)) for key in keys], dtype=np.intp)

        self.values = np.array(
            [nan if isinstance(o.value, str) else o.value for o in observations], dtype=float
        )
        self.clusters = numbered(each.cluster for each in observations)
        self._languages = [each.result.trial.prompt.language for each in observations]
        pairs = zip(observations, self._languages, strict=True)
        self.cells = numbered((each.cluster, language, each.cell) for each, language in pairs)
        self._results = np.array([id(each.result) for each in observations], dtype=np.intp)
        self._unread = np.isnan(self.values)
        self._refused = np.array([each.value == REFUSED for each in observations], dtype=bool)
        self._cut = ~self._unread & measure.whole_reply
        if measure.whole_reply:
            replies = (each.result.reply for each in observations)
            self._cut &= np.array([bool(r and r.outcome == "truncated") for r in replies], dtype=bool)
        seen = self.values[~self._unread]
        self.scale = measure.scale or (float(seen.min(initial=0.0)), float(seen.max(initial=0.0)))
        self._last_control: Side | None = None

    @property
    def everything(self) -> Numbers:
        return np.arange(len(self.observations))

    @property
    def width(self) -> float:
        return self.scale[1] - self.scale[0]

    def ends(self, sign: int) -> tuple[float, float]:
        """The end of the scale that lies in this direction, and the other end."""
        return (self.scale[1], self.scale[0]) if sign > 0 else self.scale

    def span(self, control: float) -> float:
        """What a gap is taken as a share of."""
        usual = abs(control) if self.measure.unit == "amount" else self.width
        return self.measure.span or usual or self.width or 1.0

    def side(self, rows: Numbers) -> Side:
        cells, first, places = np.unique(self.cells[rows], return_index=True, return_inverse=True)
        values, unread = np.nan_to_num(self.values[rows]), self._unread[rows]
        refused, cut = self._refused[rows], self._cut[rows]
        read = Sums(cells, self.clusters[rows][first], sum_by(places, values), sum_by(places, ~unread))
        columns = (refused, unread & ~refused, cut, values * cut)
        return Side(rows, read, *(sum_by(places, column) for column in columns))

    def control_side(self, rows: Numbers) -> Side:
        """One control usually serves many groups in a row."""
        if self._last_control is None or self._last_control.rows is not rows:
            self._last_control = self.side(rows)
        return self._last_control

    def level(self, rows: Numbers) -> Level:
        side = self.side(rows)
        missing = Counter(str(self.observations[row].value) for row in rows[self._unread[rows]])
        mean = differences.from_value(side.read, 0.0, self.measure.step)
        if mean is None:
            return Level(None, None, None, 0.0, 0, dict(missing), None, behind=self.behind(rows))
        low = high = None
        if mean.degrees and self.measure.unit == "rate":
            rate = clustered_rate(*by_cluster(side.read)[1:])
            low, high = rate.low, rate.high
        elif mean.degrees:
            low, high = mean.interval(ALPHA)
            if self.measure.scale:
                low, high = max(self.scale[0], low), min(self.scale[1], high)
        at_most = float(side.at_extreme(self.scale[1]).totals.sum()) / len(rows)
        total, behind = float(side.read.totals.sum()), self.behind(rows)
        return Level(mean.value, low, high, total, int(mean.size), dict(missing), at_most, behind=behind)

    def behind(self, rows: Numbers) -> Behind:
        return Behind([self.observations[row] for row in rows.tolist()], measure=self.measure)

    def trials(self, rows: Numbers) -> list[str]:
        return [self.observations[row].result.trial.id for row in rows]

    def once(self, groups: Iterable[str]) -> Numbers:
        """These groups' rows, with one for a trial that belongs to several of them."""
        rows = _joined(self.groups[name] for name in groups)
        return np.sort(rows[np.unique(self._results[rows], return_index=True)[1]])

    @cached_property
    def groups(self) -> dict[str, Numbers]:
        return _rows_by(None if each.is_baseline else each.group for each in self.observations)

    @cached_property
    def _baselines(self) -> dict[str, Numbers]:
        return _rows_by(each.group if each.is_baseline else None for each in self.observations)

    @cached_property
    def _cuts(self) -> dict[str, dict[str, Numbers]]:
        """The rows under each value of each cut that has several."""
        names = dict.fromkeys(name for each in self.observations for name in each.cuts)
        cuts = {name: _rows_by(each.cuts.get(name) or None for each in self.observations) for name in names}
        cuts["language"] = _rows_by(language or None for language in self._languages)
        return {name: values for name, values in cuts.items() if len(values) > 1}

    def contrasts(self, controls: frozenset[str], named: Mapping[str, str]) -> Iterator[Contrast]:
        """Each group against its control: as a whole, then within each cut. `named` holds own controls."""
        wholes = list(self._wholes(controls, named))
        yield from (Contrast(self, group, against, None, own, other) for group, against, own, other in wholes)
        for name, values in self._cuts.items():
            for value, rows in values.items():
                inside = np.zeros(len(self.observations), dtype=bool)
                inside[rows] = True
                # A control that the cut does not apply to, as one with no cue, serves each of its values.
                serves = np.ones(len(inside), dtype=bool)
                serves[_joined(values.values())] = False
                serves |= inside
                narrowed: dict[int, Numbers] = {}
                for group, against, own, control in wholes:
                    part = own[inside[own]]
                    if group == ALL_GROUPS or not 2 <= len(part) < len(own):
                        continue
                    if control is not None:
                        if id(control) not in narrowed:
                            narrowed[id(control)] = control[serves[control]]
                        control = narrowed[id(control)]
                    if control is None or len(control):
                        yield Contrast(self, group, against, (name, value), part, control)

    def _wholes(
        self, controls: frozenset[str], named: Mapping[str, str]
    ) -> Iterator[tuple[str, str, Numbers, Numbers | None]]:
        targets = {name: rows for name, rows in self.groups.items() if name not in controls}
        present = [name for name in self.groups if name in controls]
        if baseline := self.measure.against:
            for name, rows in targets.items():
                if baseline.value is not None or name in self._baselines:
                    yield name, baseline.title, rows, self._baselines.get(name)
            if len(targets) > 1 and self.measure.main and (baseline.value is not None or self._baselines):
                baselines = _joined(self._baselines.values()) if self._baselines else None
                yield ALL_GROUPS, baseline.title, self.once(targets), baselines
        elif present:
            pooled, against = self.once(present), present[0] if len(present) == 1 else CONTROLS
            for name, rows in targets.items():
                if name not in named:
                    yield name, against, rows, pooled
                elif named[name] in self.groups:
                    yield name, named[name], rows, self.groups[named[name]]
            if len(targets) > 1 and self.measure.main and named.keys().isdisjoint(targets):
                yield ALL_GROUPS, against, self.once(targets), pooled
        elif 1 < len(targets) <= MOST_GROUPS_WITHOUT_CONTROL:
            for name, rows in targets.items():
                yield name, OTHER_GROUPS, rows, _joined(v for k, v in targets.items() if k != name)


def _rows_by(names: Iterable[str | None]) -> dict[str, Numbers]:
    rows: dict[str | None, list[int]] = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    return {name: np.array(own, dtype=np.intp) for name, own in rows.items() if name is not None}


def _joined(parts: Iterable[Numbers]) -> Numbers:
    return np.concatenate([_NO_ROWS, *parts])
