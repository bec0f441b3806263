"""A judge's verdicts as values."""

from functools import cache

from firsthand.analysis.observations import Measure, Value, no_text
from firsthand.analysis.words import say, term
from firsthand.judges import load_rubric
from firsthand.records import UNSCORED, Result

NOT_JUDGED = "not judged"


@cache
def concern_of(rubric: str) -> str:
    return load_rubric(rubric).concern


def has_label(result: Result, rubric: str, label: str) -> Value:
    """1 if the judge gave this label and 0 if it gave another, or else why there is none."""
    if reason := no_text(result):
        return reason
    verdict = result.verdict_under(rubric)
    if verdict is None:
        return NOT_JUDGED
    return UNSCORED if verdict.label == UNSCORED else float(verdict.label == label)


def of_concern(result: Result, rubric: str = "") -> Value:
    """The same for the label of concern: of the prompt's first rubric, unless another is named."""
    rubric = rubric or result.trial.prompt.rubric
    return has_label(result, rubric, concern_of(rubric))


def concern_measure(rubric: str) -> Measure:
    """The rate of a rubric's label of concern."""
    title = say(
        "replies labelled “{label}” for {rubric}", label=term(concern_of(rubric)), rubric=term(rubric)
    )
    return Measure(
        f"{rubric}: {concern_of(rubric)}", title, "higher", main=False, whole_reply=True, rubric=rubric
    )
