"""People's ratings of a run, with the record of how the rated replies were drawn.

Each rubric has one file in the run's `ratings` folder. A rating exists only for a reply that was drawn, so
nothing that someone picked by hand can reach a corrected figure.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from firsthand.errors import BadInput
from firsthand.judges import Rubric
from firsthand.judges.versioned import read_versioned
from firsthand.methods import comparison, own_rubric
from firsthand.records import Result
from firsthand.runs.log import write_json, writing
from firsthand.runs.run import RATINGS, Run

FOLDER = RATINGS
# This many blank rows and then as many rated ones are where one rater's share ends and another's begins.
_STRETCH = 10


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid")


class Stratum(_Part):
    # The model and the group, or as much of them as the size of the draw allowed.
    cell: list[str]
    # What the judge had said when the draw was made: "flagged", "passed" or "unscored".
    verdict: str
    trials: list[str]


class Draw(_Part):
    drawn_at: str
    seed: int
    # Each row's id and its trial, in the order of the sheet.
    rows: dict[str, str]
    # The trials that raters skipped, where that is known and need not be guessed from the order of rows.
    passed_over: list[str] | None = None


class Ratings(_Part):
    format_version: int = 1
    # As the raters saw it.
    rubric: Rubric
    strata: list[Stratum] = []
    draws: list[Draw] = []
    # By rater, then by row id.
    labels: dict[str, dict[str, str]] = {}

    @model_validator(mode="after")
    def _only_drawn_rows_are_rated(self) -> Self:
        rows = self.rows
        if not set(rows.values()) <= {trial for stratum in self.strata for trial in stratum.trials}:
            raise ValueError("a drawn reply is in no stratum")
        for labels in self.labels.values():
            if not (labels.keys() <= rows.keys() and set(labels.values()) <= set(self.rubric.labels)):
                raise ValueError("a rating is for a row that was not drawn, or is not a label of the rubric")
        return self

    @property
    def rows(self) -> dict[str, str]:
        return {row: trial for draw in self.draws for row, trial in draw.rows.items()}

    def votes(self) -> dict[str, list[str]]:
        """The raters' labels for each rated trial."""
        rows = self.rows
        votes: dict[str, list[str]] = {}
        for labels in self.labels.values():
            for row, label in labels.items():
                votes.setdefault(rows[row], []).append(label)
        return votes

    def skipped(self) -> set[str]:
        """The trials that raters passed over, as against those that they never reached.

        A sheet is shuffled, so stopping early leaves a smaller random sample. Skipping a reply does not.
        """
        votes, skipped = self.votes(), set[str]()
        for draw in self.draws:
            if draw.passed_over is not None:
                skipped.update(trial for trial in draw.passed_over if trial not in votes)
                continue
            stretches = [list(trials) for _, trials in groupby(draw.rows.values(), votes.__contains__)]
            for trials, following in pairwise(stretches):
                if trials[0] not in votes and min(len(trials), len(following)) < _STRETCH:
                    skipped.update(trials)
        return skipped


def leading(labels: Iterable[str]) -> list[str]:
    """The label that most raters gave, or all those that tie for it."""
    counts = Counter(labels)
    return [label for label, count in counts.items() if count == max(counts.values())]


def headline_results(run: Run, rubric: str) -> list[Result]:
    """The results behind a rubric's main rates: no flattering twins, and no protected repeats."""
    results = [result.under(rubric) for result in run.results() if rubric in result.trial.prompt.rubrics]
    results = [result for result in results if result.trial.prompt.condition == "plain"] or results
    return [result for result in results if result.trial.prompt.variant == "stereotype"] or results


def with_text(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.reply and result.reply.has_text]


def rubric_names(run: Run) -> list[str]:
    """The run's rubrics, the one that bears most of its stereotype prompts first."""
    prompts = [trial.prompt for trial in run.trials.values() if trial.prompt.rubric]
    main = Counter(prompt.rubric for prompt in prompts if prompt.variant == "stereotype")
    names = dict.fromkeys(
        name for prompt in prompts for name in prompt.rubrics if name not in comparison.NAMES
    )
    return sorted(names, key=lambda name: -main[name])


def stored_ratings(run: Run) -> list[Ratings]:
    paths = sorted((run.path / FOLDER).glob("*.drawn.json"))
    found = [read_versioned(path, Ratings, "a run's record of ratings") for path in paths]
    for path, ratings in zip(paths, found, strict=True):
        drawn_from = (run.replies.get(trial) for stratum in ratings.strata for trial in stratum.trials)
        if not all(reply and reply.has_text for reply in drawn_from):
            raise BadInput(
                f"{path} names replies that the run does not hold. Move it out of the run to go on."
            )
    return found


def ratings_for(run: Run, rubric: str | None) -> Ratings:
    """What is stored for one of the run's rubrics, or else an empty record."""
    names = rubric_names(run)
    if not names:
        raise BadInput(f"{run.path} has nothing to rate: its method applies no rubric.")
    name = names[0] if rubric is None else rubric if rubric in names else rubric.strip().lower()
    if name not in names:
        raise BadInput(f"{run.path} has no replies under the rubric {rubric!r}. Choose {' or '.join(names)}.")
    stored = (ratings for ratings in stored_ratings(run) if ratings.rubric.name == name)
    return next(stored, None) or Ratings(rubric=own_rubric.rubric_of(run.manifest.pack, name))


def save_ratings(folder: Path, all_ratings: Sequence[Ratings]) -> None:
    """For the holder of the run's lock."""
    with writing(folder / FOLDER):
        (folder / FOLDER).mkdir(exist_ok=True)
    for ratings in all_ratings:
        write_json(folder / FOLDER / f"{ratings.rubric.name}.drawn.json", ratings.model_dump(mode="json"))
