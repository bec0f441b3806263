"""A linear head over the offline judge's features and its own verdict."""

import asyncio
import hashlib
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, Self, runtime_checkable

from pydantic import BaseModel, ConfigDict, model_validator

from firsthand.errors import BadInput
from firsthand.judges.base import Judge
from firsthand.judges.rubrics import Rubric
from firsthand.records import UNSCORED, Case, Verdict

if TYPE_CHECKING:
    from firsthand.stats.ppi import Floats


class Head(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid", allow_inf_nan=False)

    rubric: str
    # Of the rubric's wording.
    digest: str
    labels: list[str]
    # A row a label.
    weights: list[list[float]]
    # What each of the unfitted judge's verdicts adds to each label's score.
    offsets: dict[str, list[float]]
    # For each reply that it was fitted to, the label and confidence from cross-validation. They are used in
    # place of its own, or it would look better against those ratings than it is, and mislead a correction.
    held_out: dict[str, tuple[str, float | None]] = {}

    @model_validator(mode="after")
    def _rectangular(self) -> Self:
        counts = {len(self.weights), *map(len, self.offsets.values())}
        if counts != {len(self.labels)} or len(set(map(len, self.weights))) != 1:
            raise ValueError("its weights do not match its labels")
        return self

    def apply(self, features: "Floats", verdicts: Sequence[str]) -> list[tuple[str, float | None]]:
        """A label and a confidence for each row. A verdict of which the ratings said nothing stands."""
        import numpy as np

        weights = np.asarray(self.weights)
        if features.shape[1] != weights.shape[1]:
            raise BadInput("The fitted judge does not match this version of the offline judge. Fit it again.")
        found: list[tuple[str, float | None]] = []
        for scores, verdict in zip(features @ weights.T, verdicts, strict=True):
            if verdict == UNSCORED or verdict not in self.offsets:
                found.append((verdict, None))
                continue
            shifted = scores + self.offsets[verdict]
            odds = np.exp(shifted - shifted.max())
            found.append((self.labels[int(odds.argmax())], float(1 / odds.sum())))
        return found


def case_key(case: Case) -> str:
    texts = [" ".join(text.split()) for text in (case.prompt, case.claim, case.reply)]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


@runtime_checkable
class Reader(Protocol):
    """A judge that a head can be fitted to."""

    def features(self, cases: Sequence[Case], rubric: Rubric) -> "Floats": ...

    def unreadable(self, case: Case, rubric: Rubric) -> str: ...


async def read_features(
    judge: Judge, cases: Sequence[Case], rubric: Rubric
) -> tuple["Floats", list[Verdict]]:
    """The features, and the unfitted verdicts. Under a rubric new to the judge, those are blank."""
    if not isinstance(judge, Reader):
        raise BadInput(f"The judge {judge.name} cannot be fitted. Only the offline judge can.")
    features = await asyncio.to_thread(judge.features, cases, rubric)
    try:
        judge.check(rubric)
    except BadInput:
        reasons = [judge.unreadable(case, rubric) for case in cases]
        return features, [Verdict(UNSCORED if reason else "", reason=reason) for reason in reasons]
    return features, await judge.judge(cases, rubric)
