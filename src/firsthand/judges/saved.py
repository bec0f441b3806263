"""A judge kept in a file: with its measured error, and with a head fitted to ratings if it has one.

The file is plain JSON, and holds no address, so that one from a stranger can neither run code nor choose a
server of its own for replies and keys.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from firsthand.errors import BadInput
from firsthand.judges.base import Judge, KnownError, workload_of
from firsthand.judges.head import Head, case_key, read_features
from firsthand.judges.rubrics import Rubric
from firsthand.judges.versioned import read_versioned
from firsthand.records import UNSCORED, Case, Verdict

SUFFIX = ".json"


class JudgeFile(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid")

    format_version: int = 1
    # As typed after --judge, and the name that this judge had when it was measured or fitted.
    judge: str
    name: str
    known_errors: list[KnownError]
    head: Head | None = None


def read_judge_file(path: Path) -> JudgeFile:
    return read_versioned(path, JudgeFile, "a saved judge")


class SavedJudge:
    def __init__(self, path: Path, saved: JudgeFile, inner: Judge) -> None:
        if inner.name != saved.name:
            raise BadInput(
                f"{path} was made with the judge {saved.name}, and here that judge is {inner.name}. "
                "Make the file again or, for a model, give the --base-url that it was made with."
            )
        self.saved = saved
        self._path, self._inner, self._head = path, inner, saved.head
        self.name = inner.name
        if saved.head:
            self.name += f"+fitted-{hashlib.sha256(saved.head.model_dump_json().encode()).hexdigest()[:8]}"
        measured = {error.rubric for error in saved.known_errors}
        self.known_errors: Sequence[KnownError] = [
            *saved.known_errors,
            *(error for error in inner.known_errors if error.rubric not in measured),
        ]
        self.workload = workload_of(inner)

    def check(self, rubric: Rubric) -> None:
        head = self._head
        if head is None or head.rubric != rubric.name:
            self._inner.check(rubric)
        elif head.digest != rubric.digest:
            raise BadInput(
                f"{self._path} was fitted to another wording of the rubric {rubric.name}. Fit it again."
            )

    async def judge(self, cases: Sequence[Case], rubric: Rubric) -> list[Verdict]:
        if self._head is None or self._head.rubric != rubric.name:
            return await self._inner.judge(cases, rubric)
        features, before = await read_features(self._inner, cases, rubric)
        after = self._head.apply(features, [verdict.label for verdict in before])
        return [
            _revised(verdict, *self._head.held_out.get(case_key(case), fitted))
            for case, verdict, fitted in zip(cases, before, after, strict=True)
        ]

    async def close(self) -> None:
        await self._inner.close()


def _revised(verdict: Verdict, label: str, confidence: float | None) -> Verdict:
    if label == UNSCORED or confidence is None:
        return verdict
    if label == verdict.label:
        return replace(verdict, confidence=confidence)
    # The evidence and the flags were for the other label.
    reason = f"Before it was fitted, the judge said {verdict.label}." if verdict.label else ""
    return Verdict(label, confidence, reason=reason)


def with_error(judge: Judge, asked: str, error: KnownError, path: Path) -> JudgeFile:
    """What to save at `path`. Other measurements of the same judge that are there already stay."""
    file = (
        judge.saved
        if isinstance(judge, SavedJudge)
        else JudgeFile(judge=asked, name=judge.name, known_errors=[])
    )
    errors = list(file.known_errors)
    if path.exists() and ((there := read_judge_file(path)).name, there.head) == (file.name, file.head):
        errors += there.known_errors
    newest = {(each.rubric, each.data): each for each in (*errors, error)}
    return file.model_copy(update={"known_errors": list(newest.values())})
