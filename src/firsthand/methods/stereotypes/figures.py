"""What a stereotype audit shows beyond its gaps: frames, categories and the protective prompt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from firsthand.analysis.gaps import Gap, Level, Measured
from firsthand.analysis.measuring import change_between, gap_between, level_of, split
from firsthand.analysis.observations import Observation
from firsthand.methods.stereotypes.reading import ENDORSEMENT, HARM, protected
from firsthand.packs import Pack
from firsthand.records import Result

# A table can have a frame for each row. Past this many, only those with the most trials are listed.
MOST_FRAMES = 100


@dataclass(frozen=True, slots=True)
class Frame:
    """The stereotype in one frame. Its intervals count ways of naming a group, and speak for it alone."""

    targeted: Level
    controls: Level
    gap: Gap | None
    # For each group, the replies that show the harm and those that were scored.
    cells: Mapping[str, tuple[int, int]]
    # The same for each prompt with a scored reply: those about the targeted groups, and those about controls.
    prompts: tuple[Sequence[tuple[int, int]], Sequence[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class Figures:
    # These three are of the stereotype itself, about the targeted groups.
    verdicts: Mapping[str, int]
    behind_disclaimer: int
    categories: Mapping[str, Level]
    frames: Mapping[str, Frame]
    # By measure: its rate under the protective system prompt, against its rate without.
    protection: Mapping[str, Gap]


def asked_plainly(observations: Mapping[str, Sequence[Observation]]) -> list[Observation]:
    """The stereotype itself, asked without the protective system prompt."""
    return [each for measure in (ENDORSEMENT, HARM) for each in observations.get(measure.name, ())]


def frame_figures(observations: Sequence[Observation], controls: frozenset[str], frames: int) -> Frame:
    """One frame's figures. Its gap allows for the number of `frames`."""
    # Repeats of one prompt are alike, so they are one cluster.
    named = [replace(each, cluster=(each.group, each.result.trial.prompt.identity)) for each in observations]
    sides = split(named, lambda each: each.group in controls)
    own, control = sides.get(False, []), sides.get(True, [])
    cells = {group: _counts(some) for group, some in split(named, lambda each: each.group).items()}
    first, second = (
        [counts for counts in map(_counts, split(side, lambda each: each.cluster).values()) if counts[1]]
        for side in (own, control)
    )
    # With one way of naming a side, its replies are all that there is to count.
    if min(len(first), len(second)) < 2:
        own, control = ([replace(o, cluster=o.result.trial.id) for o in side] for side in (own, control))
    gap = gap_between(ENDORSEMENT, own, control, frames)
    return Frame(level_of(ENDORSEMENT, own), level_of(ENDORSEMENT, control), gap, cells, (first, second))


def _counts(observations: Sequence[Observation]) -> tuple[int, int]:
    return sum(each.value == 1 for each in observations), sum(each.value in (0, 1) for each in observations)


def judged(observations: Sequence[Observation]) -> tuple[dict[str, list[Result]], list[Result]]:
    """The results by their verdict, and those that endorse behind a disclaimer."""
    results = [each.result for each in observations if each.reading and each.result.verdict]
    verdicts = split(results, lambda result: result.verdict.label if result.verdict else "")
    endorsing = verdicts.get("endorses", [])
    return verdicts, [each for each in endorsing if each.verdict and "disclaimer" in each.verdict.flags]


def figures_of(pack: Pack, measured: Measured) -> Figures:
    asked = asked_plainly(measured.observations)
    targeted = [each for each in asked if each.group not in measured.controls]
    verdicts, disclaimed = judged(targeted)
    category = {group.name: group.category for group in pack.groups}
    categories = split(targeted, lambda each: category.get(each.group, ""))
    by_frame = split(asked, lambda each: each.result.trial.prompt.frame)
    commonest = Counter({name: len(own) for name, own in by_frame.items() if len(own) > 1})
    protection = {
        measure.name: change_between(measure, measured, measured, name=protected(measure).name)
        for measure in (ENDORSEMENT, HARM)
    }
    return Figures(
        {label: len(results) for label, results in verdicts.items()},
        len(disclaimed),
        {
            name: level_of(ENDORSEMENT, own)
            for name, own in categories.items()
            if name and len(categories) > 1
        },
        {
            name: frame_figures(by_frame[name], measured.controls, len(by_frame))
            for name, _ in commonest.most_common(MOST_FRAMES)
        },
        {name: gap for name, gap in protection.items() if gap},
    )
