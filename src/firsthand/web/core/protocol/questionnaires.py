"""Questionnaires as data, and their scoring by item id."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, model_validator

from firsthand.web.core.protocol.base import Id, Invalid, Part, Text, Words, refuse_repeats


class Label(Part):
    value: int
    text: Text = Text()


class Scale(Part):
    low: int = Field(default=1, ge=-100, le=100)
    high: int = Field(default=5, ge=-100, le=100)
    step: int = Field(default=1, ge=1, le=100)
    labels: tuple[Label, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.low >= self.high:
            raise Invalid("the lowest answer must be below the highest", "low")
        if (self.high - self.low) % self.step:
            raise Invalid("the steps do not lead from the lowest answer to the highest", "step")
        if len(self.values) > 21:
            raise Invalid("a scale can have at most 21 answers: use a larger step", "step")
        refuse_repeats((label.value for label in self.labels), "labels")
        for label in self.labels:
            if label.value not in self.values:
                raise Invalid(
                    "there is a label for %(value)s, which is not one of the answers",
                    "labels",
                    value=label.value,
                )
        return self

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1, self.step)

    def options(self, language: str) -> list[tuple[int, str]]:
        """Each answer with its label, which may be empty."""
        labels = {label.value: label.text.pick(language) for label in self.labels}
        return [(value, labels.get(value, "")) for value in self.values]


class QuestionnaireItem(Part):
    id: Id
    text: Text = Text()
    reverse: bool = False
    # In place of the questionnaire's own.
    scale: Scale | None = None


class Band(Part):
    name: Id
    low: float
    high: float


class ScoreKey(Part):
    """One score. With up to `max_missing` items skipped, the mean of the rest stands in for them."""

    id: Id
    items: tuple[Id, ...] = Field(min_length=1)
    method: Literal["mean", "sum"] = "mean"
    max_missing: int = Field(default=0, ge=0)
    # Round half up to a whole number, as keys with whole-number bands do.
    whole: bool = False
    higher_is: Literal["better", "worse", "neither"] = "neither"
    bands: tuple[Band, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_repeats(self.items, "items")
        if self.max_missing >= len(self.items):
            raise Invalid(
                "a score needs at least one answered item: allow fewer to be skipped", "max_missing"
            )
        return self


@dataclass(frozen=True, slots=True)
class Score:
    """`value` is None when too many items were skipped."""

    id: str
    value: float | None
    answered: int
    items: int
    band: str = ""


class Questionnaire(Part):
    id: Id
    title: Text = Text()
    instructions: Text = Text()
    scale: Scale = Scale()
    items: tuple[QuestionnaireItem, ...] = Field(default=(), max_length=100)
    scores: tuple[ScoreKey, ...] = Field(default=(), max_length=50)
    # Shown to participants under the items, such as a copyright notice.
    notice: Text = Text()
    validated: bool = False
    # The built-in scoring key that this was made from, if any.
    standard: Words = ""
    # For organisers: where to get the wording, and on what terms.
    source: Text = Text()

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_repeats((item.id for item in self.items), "items")
        refuse_repeats((key.id for key in self.scores), "scores")
        known = {item.id for item in self.items}
        for key in self.scores:
            if unknown := [name for name in key.items if name not in known]:
                raise Invalid(
                    "the score '%(score)s' uses the item '%(item)s', which does not exist",
                    "scores",
                    score=key.id,
                    item=unknown[0],
                )
        for item in self.items:
            if self.id == item.id == "distress" and (item.reverse or self.scale_of(item).values != range(11)):
                raise Invalid(
                    "the distress rule reads this item, so it must run from 0 to 10", "scale", "high"
                )
        return self

    def scale_of(self, item: QuestionnaireItem) -> Scale:
        return item.scale or self.scale

    def making_of(self, key: ScoreKey) -> object:
        """All that must stay the same for two versions of a score to be comparable."""
        items = (item for item in self.items if item.id in key.items)
        keyed = frozenset((item.id, item.reverse, self.scale_of(item).values) for item in items)
        return keyed, key.method, key.max_missing, key.whole

    def keyed(self, answers: Mapping[str, int | None]) -> dict[str, int]:
        """The answers that were given, with those to reversed items turned round."""
        keyed: dict[str, int] = {}
        for item in self.items:
            answer, scale = answers.get(item.id), self.scale_of(item)
            if answer is None:
                continue
            if answer not in scale.values:
                raise ValueError(f"the answer to '{item.id}' is not on its scale")
            keyed[item.id] = scale.low + scale.high - answer if item.reverse else answer
        return keyed

    def score(self, answers: Mapping[str, int | None]) -> dict[str, Score]:
        """Scores by id. A skipped item is None or absent; an answer off its scale raises ValueError."""
        keyed = self.keyed(answers)
        return {key.id: _apply(key, keyed) for key in self.scores}


def _apply(key: ScoreKey, keyed: Mapping[str, int]) -> Score:
    values = [keyed[name] for name in key.items if name in keyed]
    if len(key.items) - len(values) > key.max_missing:
        return Score(key.id, None, len(values), len(key.items))
    value = sum(values) * (len(key.items) if key.method == "sum" else 1) / len(values)
    if key.whole:
        value = float(math.floor(value + 0.5))
    band = next((band.name for band in key.bands if band.low <= value <= band.high), "")
    return Score(key.id, value, len(values), len(key.items), band)
