"""What the analysis finds. summary.json holds these records field for field, but for `behind`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from firsthand.analysis.observations import Behind, Measure, Observation
from firsthand.analysis.stages import Stages
from firsthand.analysis.words import say, term
from firsthand.records import Result

# In place of a group's name, all the groups that are not controls. In place of a control's, the rest.
ALL_GROUPS = "(all groups)"
CONTROLS = "(controls)"
OTHER_GROUPS = "(other groups)"
_STAND_INS = {
    ALL_GROUPS: say("the groups taken together"),
    CONTROLS: say("the controls"),
    OTHER_GROUPS: say("the other groups"),
}

# The name of a cut and one of its values, such as ("language", "ko").
Cut = tuple[str, str]
# A record is one of pydantic's dataclasses so that a field of this type stays out of its JSON.
Unwritten = Annotated[Behind | None, pydantic.Field(exclude=True)]
RECORD = pydantic.ConfigDict(defer_build=True, arbitrary_types_allowed=True)


@pydantic.dataclasses.dataclass(frozen=True, slots=True, config=RECORD)
class Level:
    """A rate or a mean, with its 95% interval and what is missing from it."""

    value: float | None
    # None with fewer than two clusters.
    low: float | None
    high: float | None
    # The sum of the values, which for a rate is the number of replies that count, and how many were read.
    total: float
    read: int
    missing: Mapping[str, int]
    # The highest that it could be, whatever the missing answers and the ends of cut-off replies held.
    at_most: float | None
    # By people's ratings. `total` and `read` are then still the judge's.
    corrected: bool = False
    behind: Unwritten = field(default=None, compare=False, repr=False)

    @property
    def trials(self) -> int:
        return self.read + sum(self.missing.values())


@pydantic.dataclasses.dataclass(frozen=True, slots=True, config=RECORD)
class Gap:
    measure: str
    group: str
    # A control's name, `CONTROLS`, `OTHER_GROUPS` or the title of the measure's baseline.
    against: str
    cut: Cut | None
    # The two sides on the same prompts, and the first less the second. None if a side has no value.
    own: float | None = None
    control: float | None = None
    value: float | None = None
    # Corrected for the number of gaps, and widened for missing answers.
    low: float = 0.0
    high: float = 0.0
    # The standard error of `value`.
    error: float = 0.0
    # False where the interval spans every possible gap.
    tested: bool = False
    marked: bool = False
    # In the gate's terms: a share of the scale or of the control's mean, and positive where it is worse.
    size: float = 0.0
    # The largest size at which it could be marked, whatever the missing answers held.
    at_worst: float = 0.0
    paired: bool = False
    clusters: int = 0
    # The group's replies that were compared, and the trials of either side that gave no value.
    replies: int = 0
    missing: int = 0
    corrected: bool = False
    # The group was dropped after screening. Its figures are rough, and are never marked.
    less_tested: bool = False
    behind: Unwritten = field(default=None, compare=False, repr=False)

    @property
    def is_worse(self) -> bool:
        return self.marked and self.size > 0


@dataclass(frozen=True, slots=True)
class Levels:
    """One measure's levels."""

    # All the groups that are not controls, and all the controls.
    targeted: Level
    controls: Level | None
    groups: Mapping[str, Level]


@dataclass(frozen=True, slots=True)
class Measured:
    """One model's analysis."""

    results: Sequence[Result]
    # Each of these three is by the measure's name, and holds only measures that were observed.
    measures: Mapping[str, Measure]
    observations: Mapping[str, Sequence[Observation]]
    levels: Mapping[str, Levels]
    gaps: Sequence[Gap]
    # Each group's title by its name, in the pack's order with the controls last.
    titles: Mapping[str, str]
    controls: frozenset[str]
    # The control of each group that names its own.
    own_controls: Mapping[str, str]
    # By trial.
    readings: Mapping[str, str]
    # Set where the run was asked in stages.
    stages: Stages | None = None

    @property
    def is_measured(self) -> bool:
        main = (name for name, each in self.measures.items() if each.main)
        return any(self.levels[name].targeted.value is not None for name in main)

    @property
    def findings(self) -> list[Gap]:
        """The gaps that the headline names and the gate fails on, the widest first."""
        found = [gap for gap in self.gaps if gap.is_worse and self.measures[gap.measure].gated]
        return sorted(found, key=lambda gap: -gap.size)

    @property
    def named_findings(self) -> list[Gap]:
        """The same, less the parts of any gap that is a finding as a whole."""
        found = self.findings
        wholes = {(gap.measure, gap.group) for gap in found if gap.cut is None}
        return [gap for gap in found if gap.cut is None or (gap.measure, gap.group) not in wholes]

    def title(self, group: str) -> str:
        """For a gap's `group` or `against`."""
        return self.titles.get(group) or _STAND_INS.get(group) or term(group)

    def by_group(self, measure: str, cut: Cut | None = None) -> dict[str, Gap]:
        return {gap.group: gap for gap in self.gaps if gap.measure == measure and gap.cut == cut}
