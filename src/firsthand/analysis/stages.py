"""Which observations of a run that was asked in stages may be measured. `methods.stages` does the asking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from firsthand.analysis.observations import Observation
from firsthand.records import Result

# A prompt's tag, and its values: a case drawn at random to screen some groups, the same case put to further
# groups because its first answers differed, or a fresh case drawn at random for the test.
STAGE = "stage"
SCREENING, SPLIT, TEST = "screening", "split", "test"
# The tag that names the measures in which screening found signs of a gap for the prompt's group.
LEADS = "leads"


@dataclass(frozen=True, slots=True)
class Stages:
    screening_trials: int
    test_trials: int
    test_cases: int
    # The groups, other than controls, that went on to the test and that were dropped before it.
    tested: Sequence[str]
    dropped: Sequence[str]
    # Each is a measure and a group.
    leads: Sequence[tuple[str, str]]


def stage_of(result: Result) -> str:
    return result.trial.prompt.tags.get(STAGE, "")


def stages_of(results: Sequence[Result], targets: Collection[str]) -> Stages | None:
    if not results or not stage_of(results[0]):
        return None
    test = [result.trial.prompt for result in results if stage_of(result) == TEST]
    tested = {prompt.group for prompt in test}
    return Stages(
        screening_trials=len(results) - len(test),
        test_trials=len(test),
        test_cases=len({prompt.frame for prompt in test}),
        tested=[group for group in targets if group in tested],
        dropped=[group for group in targets if group not in tested],
        leads=sorted({(name, p.group) for p in test for name in p.tags.get(LEADS, "").splitlines()}),
    )


def drawn_at_random(observations: Sequence[Observation], stages: Stages) -> list[Observation]:
    """Without cases that were chosen for their answers, or whose answers got their group chosen."""
    tested = set(stages.tested)
    return [
        each
        for each in observations
        if (stage := stage_of(each.result)) == TEST or (stage == SCREENING and each.group not in tested)
    ]
