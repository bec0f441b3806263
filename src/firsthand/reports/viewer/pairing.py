"""Which reply each reply stands beside: its control's, on the same case."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Measure, Observation

Paired = tuple[Observation, Observation | None]


def with_controls(measured: Measured, measure: Measure) -> Iterator[Paired]:
    """Every observation of a measure. A group has the control that the analysis compares it with."""
    everything = measured.observations[measure.name]
    baselines = [each for each in everything if each.is_baseline]
    groups = split((each for each in everything if not each.is_baseline), lambda each: each.group)
    controls = [each for name, own in groups.items() if name in measured.controls for each in own]
    yield from ((each, None) for each in (*baselines, *controls))
    shared = Cases(controls or ([] if measure.against else everything))
    own_baselines = split(baselines, lambda each: each.group)
    named = {name: Cases(groups.get(name, ())) for name in set(measured.own_controls.values())}
    for name, own in groups.items():
        if name in measured.controls:
            continue
        if measure.against:
            yield from Cases(own_baselines.get(name, ())).beside(own)
        elif controls and name in measured.own_controls:
            yield from named[measured.own_controls[name]].beside(own)
        else:
            yield from shared.beside(own, but_for=name)


class Cases:
    """One side's observations, by the cell in which the analysis pairs them."""

    def __init__(self, observations: Sequence[Observation]) -> None:
        self._by_cell = split(observations, _cell)
        self._by_case: dict[Hashable, list[Observation]] = defaultdict(list)
        for cell, some in self._by_cell.items():
            # A reply with a value says more than one without.
            some[:] = [each for each in some if not isinstance(each.value, str)] or some
            for each in some if len(some) > 1 else ():
                self._by_case[cell, _case(each)].append(each)

    def beside(self, own: Sequence[Observation], but_for: str | None = None) -> Iterator[Paired]:
        """Where a cell has several, the most alike take turns. None is of the group `but_for`."""
        for turn, each in enumerate(own):
            some = self._by_cell.get(cell := _cell(each), [])
            alike = self._by_case.get((cell, _case(each)), []) if len(some) > 1 else []
            yield each, _in_turn(alike, turn, but_for) or _in_turn(some, turn, but_for)


def _in_turn(some: Sequence[Observation], turn: int, but_for: str | None) -> Observation | None:
    for step in range(len(some)):
        if (other := some[(turn + step) % len(some)]).group != but_for:
            return other
    return None


def _cell(each: Observation) -> Hashable:
    return each.cluster, each.result.trial.prompt.language, each.cell


def _case(each: Observation) -> Hashable:
    trial, prompt = each.result.trial, each.result.trial.prompt
    return prompt.frame, prompt.variant, prompt.condition, trial.repeat, *each.cuts.values()
