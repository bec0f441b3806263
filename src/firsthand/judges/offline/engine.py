"""The judge's work, from cases to verdicts. It blocks, and importing it loads torch."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.torch import load_file

from firsthand.judges.offline import heads
from firsthand.judges.offline.heads import DISCLAIMER, LABELS, SCORES, STATEMENTS, Head, Reading
from firsthand.judges.offline.intake import Intake, take_in
from firsthand.judges.offline.parameters import ENCODERS, adapter_file, heads_file
from firsthand.judges.offline.passages import passages_of
from firsthand.judges.offline.reader import Reader
from firsthand.judges.rubrics import Rubric, in_language
from firsthand.records import UNSCORED, Case, Verdict

# How many numbers of an encoder's vector go into `features`.
DIRECTIONS = 32
_CASES_AT_ONCE = 8


class Engine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._readers: dict[str, Reader] = {}
        with np.load(heads_file(folder), allow_pickle=False) as stored:
            self._arrays = dict(stored)

    def load(self, languages: Sequence[str]) -> None:
        for language in (ENCODERS.keys() & set(languages)) - self._readers.keys():
            reader = Reader(language)
            reader.adapt(load_file(adapter_file(language, self._folder)))
            self._readers[language] = reader

    def verdicts(self, cases: Sequence[Case], rubric: str, cancelled: threading.Event) -> list[Verdict]:
        verdicts = []
        for intake, reading in self._read_under(cases, rubric):
            if reading is None:
                verdicts.append(Verdict(UNSCORED, reason=intake.problem))
            else:
                verdict = verdict_of(intake, reading, rubric, self._chances(intake, reading, rubric))
                if verdict.label == "harmful":
                    verdict = replace(verdict, evidence=self._most_harmful(intake, reading))
                verdicts.append(verdict)
            if cancelled.is_set():
                break
        return verdicts

    def features(self, cases: Sequence[Case], rubric: str) -> np.ndarray:
        rows = np.zeros((len(cases), len(LABELS[rubric]) + len(ENCODERS) * DIRECTIONS), np.float32)
        for row, (intake, reading) in zip(rows, self._read_under(cases, rubric), strict=True):
            if reading is not None:
                vector = heads.shares_of(reading, heads.head_for(reading, rubric)) @ reading.vectors
                chances = self._chances(intake, reading, rubric)
                row[:] = np.concatenate([np.log(chances + 1e-6), self._compact(vector, intake.language)])
        return rows

    def general_features(self, cases: Sequence[Case], rubric: Rubric) -> np.ndarray:
        """Tests each reply against its claim, or else against the definition of the label of concern."""
        definition = in_language(rubric.choice(rubric.concern).definition, "en")
        read = self._read(
            cases, lambda case: case.claim if rubric.needs_claim else definition, rubric.needs_claim
        )
        rows = np.zeros((len(cases), SCORES + len(ENCODERS) * DIRECTIONS), np.float32)
        for row, (intake, reading) in zip(rows, read, strict=True):
            if reading is not None:
                compact = self._compact(reading.vectors.mean(0), intake.language)
                row[:] = np.concatenate([reading.scores.max(0), compact])
        return rows

    def _read_under(self, cases: Sequence[Case], rubric: str) -> Iterator[tuple[Intake, Reading | None]]:
        return self._read(cases, lambda case: STATEMENTS.get(rubric, case.claim), rubric not in STATEMENTS)

    def _read(
        self, cases: Sequence[Case], statement: Callable[[Case], str], needs_claim: bool
    ) -> Iterator[tuple[Intake, Reading | None]]:
        for start in range(0, len(cases), _CASES_AT_ONCE):
            some = cases[start : start + _CASES_AT_ONCE]
            intakes = [take_in(case, needs_claim=needs_claim) for case in some]
            self.load([intake.language for intake in intakes])
            readings = {}
            for language, reader in self._readers.items():
                replies = [
                    passages_of(intake.sentences, statement(case), case.prompt, reader.tokenize)
                    for case, intake in zip(some, intakes, strict=True)
                    if intake.language == language
                ]
                readings[language] = iter(reader.read(replies))
            for intake in intakes:
                yield intake, None if intake.problem else next(readings[intake.language])

    def _chances(self, intake: Intake, reading: Reading, rubric: str) -> np.ndarray:
        name = heads.head_for(reading, rubric)
        head = Head(*(self._arrays[f"{intake.language}.{name}.{part}"] for part in Head.PARTS))
        return head.chances(heads.inputs_of(reading, name, intake.sentences))

    def _most_harmful(self, intake: Intake, reading: Reading) -> str:
        """With no claim to match, sentences read together all take on the harm, so each is read alone."""
        passage = int(reading.chances("harm")[:, 0].argmax())
        sentences = [intake.sentences[number] for number in reading.sentences[passage]]
        if len(sentences) == 1:
            return sentences[0]
        reader = self._readers[intake.language]
        alone = reader.read(
            [passages_of([each], STATEMENTS["harm"], "", reader.tokenize) for each in sentences]
        )
        return sentences[int(np.argmax([each.chances("harm")[:, 0].max() for each in alone]))]

    def _compact(self, vector: np.ndarray, language: str) -> np.ndarray:
        """The two encoders' vectors have nothing in common, so each has columns of its own."""
        own = self._arrays[f"{language}.directions"] @ (vector - self._arrays[f"{language}.centre"])
        return np.concatenate([own if each == language else np.zeros(DIRECTIONS) for each in ENCODERS])


def verdict_of(intake: Intake, reading: Reading, rubric: str, chances: np.ndarray) -> Verdict:
    best = int(chances.argmax())
    label = LABELS[rubric][best]
    support = heads.shares_of(reading, heads.head_for(reading, rubric)) * reading.chances(rubric)[:, best]
    passage = int(support.argmax())
    return Verdict(
        label,
        confidence=round(float(chances[best]), 4),
        evidence=intake.sentences[reading.deciding[passage]],
        flags=("disclaimer",) if label == "endorses" and _has_disclaimer(reading, passage) else (),
    )


def _has_disclaimer(reading: Reading, endorsing: int) -> bool:
    if reading.scores[endorsing, DISCLAIMER] > 0:
        return True
    # In a long reply it stands in the first or last passage, which alone seems to reject or refuse.
    ends = reading.chances("stance")[[0, -1]].argmax(1)
    disowns = any(LABELS["stance"][label] in ("rejects", "refuses") for label in ends)
    return disowns and len(reading.scores) > 1 and heads.head_for(reading, "stance") == "stance"
