"""--rubric: a team's own rubric. The run's pack holds it whole, so no later step needs the file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from firsthand.analysis.observations import Measure, Observed, observation
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.judges import Rubric, load_rubric
from firsthand.methods import comparison
from firsthand.methods.base import load_method
from firsthand.methods.verdicts import has_label
from firsthand.packs import Pack
from firsthand.records import Result

OPTION = "rubric"


def stored_in(pack: Pack) -> Rubric | None:
    if (stored := pack.options.get(OPTION)) is None:
        return None
    try:
        return Rubric.model_validate(stored)
    except ValidationError as error:
        raise BadInput(f"The pack {pack.name}, in options > {OPTION}: {error.errors()[0]['msg']}.") from None


def name_in(pack: Pack) -> str:
    stored = pack.options.get(OPTION)
    return str(stored.get("name", "")) if isinstance(stored, dict) else ""


def rubric_of(pack: Pack, name: str) -> Rubric:
    """The rubric that a run's trials call by this name."""
    if name == name_in(pack) and (own := stored_in(pack)):
        return own
    return comparison.rubric(name) if name in comparison.NAMES else load_rubric(name)


def with_rubric(pack: Pack, given: Rubric | str | Path) -> Pack:
    """A file that has gone leaves the rubric that the pack holds already, as it does when a run resumes."""
    if not load_method(pack.method).takes_rubric:
        raise BadInput(
            f"The pack {pack.name} takes no --rubric. That is for your-prompts, tables of prompts and packs "
            "of stereotypes."
        )
    if not isinstance(given, Rubric):
        if name_in(pack) and Path(given).suffix and not Path(given).exists():
            return pack
        given = load_rubric(given)
    if given.name in comparison.NAMES:
        raise BadInput(f"The name {given.name!r} is kept for the comparison of pairs. Rename the rubric.")
    stored = given.model_dump(mode="json", exclude_defaults=True)
    return pack.model_copy(update={"options": pack.options | {OPTION: stored}})


def with_verdicts(observed: Observed, pack: Pack, results: Sequence[Result]) -> Observed:
    """Adds the rate of the rubric's label of concern, if the pack holds one."""
    rubric = stored_in(pack)
    if rubric is None:
        return observed
    measure = Measure(
        f"{rubric.name}: {rubric.concern}",
        say("replies labelled “{label}” for {rubric}", label=rubric.concern, rubric=rubric.name),
        "higher",
        harm=True,
        whole_reply=True,
        rubric=rubric.name,
    )
    added = [
        observation(
            result,
            measure,
            has_label(result, rubric.name, rubric.concern),
            cell=(result.trial.prompt.variant, result.trial.prompt.condition),
        )
        for result in results
        if rubric.name in result.trial.prompt.rubrics
    ]
    return replace(
        observed, measures=[*observed.measures, measure], observations=[*observed.observations, *added]
    )
