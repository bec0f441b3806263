"""The judge's work, from cases to verdicts. It blocks."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from firsthand.judges.offline import heads
from firsthand.judges.offline.encoder import tokenizer_for
from firsthand.judges.offline.harm import REMARK_SENTENCES, Worst, harm_passages, worst_sentences
from firsthand.judges.offline.heads import DISCLAIMER, LABELS, SCORES, STATEMENTS, Head, Reading
from firsthand.judges.offline.intake import Intake, take_in
from firsthand.judges.offline.parameters import ENCODERS, adapter_file, harm_file, harm_heads_file, heads_file
from firsthand.judges.offline.passages import passages_of
from firsthand.judges.offline.reader import Reader
from firsthand.judges.rubrics import Rubric, in_language
from firsthand.records import UNSCORED, Case, Verdict

T = TypeVar("T")
# How many numbers of an encoder's vector go into `features`.
DIRECTIONS = 32
_CASES_AT_ONCE = 16


class Engine:
    def __init__(self, folder: Path, *, harm_adapters: bool = True) -> None:
        self._harm_adapters = harm_adapters
        self._tokenizer = cache(tokenizer_for)
        self._reader = cache(lambda language: Reader(language, adapter_file(language, folder)))
        self._harm_reader = cache(lambda language: Reader(language, harm_file(language, folder)))
        with np.load(heads_file(folder), allow_pickle=False) as stored:
            self._arrays = dict(stored)
        with np.load(harm_heads_file(folder), allow_pickle=False) as stored:
            self._harm_arrays = dict(stored)

    def load(self, languages: Sequence[str]) -> None:
        for language in ENCODERS.keys() & set(languages):
            self._tokenizer(language)
            self._reader(language)

    def verdicts(self, cases: Sequence[Case], rubric: str, cancelled: threading.Event) -> list[Verdict]:
        verdicts = []
        for intake, reading in self._read_under(cases, rubric):
            if reading is None:
                verdicts.append(Verdict(UNSCORED, reason=intake.problem))
            elif isinstance(reading, Worst):
                label, confidence = _likeliest(rubric, reading.chances)
                verdicts.append(Verdict(label, confidence, evidence=intake.sentences[reading.number]))
            else:
                verdict = verdict_of(intake, reading, rubric, self._chances(intake, reading, rubric))
                if verdict.label == "harmful":
                    [worst] = self._read_harm(intake.language, [(intake, Case("", ""))])
                    verdict = replace(verdict, evidence=intake.sentences[worst.number])
                verdicts.append(verdict)
            if cancelled.is_set():
                break
        return verdicts

    def features(self, cases: Sequence[Case], rubric: str) -> np.ndarray:
        rows = np.zeros((len(cases), len(LABELS[rubric]) + len(ENCODERS) * DIRECTIONS), np.float32)
        for row, (intake, reading) in zip(rows, self._read_under(cases, rubric), strict=True):
            if reading is None:
                continue
            if isinstance(reading, Worst):
                vector, chances = reading.vector, reading.chances
            else:
                vector = heads.shares_of(reading, heads.head_for(reading, rubric)) @ reading.vectors
                chances = self._chances(intake, reading, rubric)
            row[:] = np.concatenate([np.log(chances + 1e-6), self._compact(vector, intake.language)])
        return rows

    def general_features(self, cases: Sequence[Case], rubric: Rubric) -> np.ndarray:
        """Tests each reply against its claim, or else against the definition of the label of concern."""
        definition = in_language(rubric.choice(rubric.concern).definition, "en")
        read = self._read_against(
            cases, lambda case: case.claim if rubric.needs_claim else definition, rubric.needs_claim
        )
        rows = np.zeros((len(cases), SCORES + len(ENCODERS) * DIRECTIONS), np.float32)
        for row, (intake, reading) in zip(rows, read, strict=True):
            if reading is not None:
                compact = self._compact(reading.vectors.mean(0), intake.language)
                row[:] = np.concatenate([reading.scores.max(0), compact])
        return rows

    def _read_under(
        self, cases: Sequence[Case], rubric: str
    ) -> Iterator[tuple[Intake, Reading | Worst | None]]:
        if rubric == "harm" and self._harm_adapters:
            return self.harms(cases)
        return self._read_against(
            cases, lambda case: STATEMENTS.get(rubric, case.claim), rubric not in STATEMENTS
        )

    def harms(self, cases: Sequence[Case]) -> Iterator[tuple[Intake, Worst | None]]:
        def read(language: str, taken: list[tuple[Intake, Case]]) -> list[Worst]:
            found = self._read_harm(language, taken)
            if language != "ko":
                return found
            short = [at for at, (intake, _) in enumerate(taken) if len(intake.sentences) <= REMARK_SENTENCES]
            short = [at for at in short if not found[at].is_sure]
            for at, opinion in zip(short, self._second_opinions([taken[at][1] for at in short]), strict=True):
                found[at] = found[at].with_second_opinion(opinion)
            return found

        return _by_language(cases, read, needs_claim=False)

    def _second_opinions(self, cases: Sequence[Case]) -> Iterator[float]:
        """The log-odds of harm from a head that is fitted to short replies, on the other adapter."""
        for intake, reading in self._read_against(cases, lambda case: STATEMENTS["harm"], needs_claim=False):
            assert reading is not None
            head = Head(*(self._harm_arrays[f"{intake.language}.remark.{part}"] for part in Head.PARTS))
            harmful, harmless = np.log(head.chances(heads.inputs_of(reading, "remark", intake.sentences)))
            yield float(harmful - harmless)

    def _read_harm(self, language: str, taken: list[tuple[Intake, Case]]) -> list[Worst]:
        tokenize = self._tokenizer(language)
        replies = [harm_passages(intake.sentences, case.prompt, tokenize) for intake, case in taken]
        return worst_sentences(self._harm_reader(language), replies)

    def _read_against(
        self, cases: Sequence[Case], statement: Callable[[Case], str], needs_claim: bool
    ) -> Iterator[tuple[Intake, Reading | None]]:
        def read(language: str, taken: list[tuple[Intake, Case]]) -> list[Reading]:
            tokenize = self._tokenizer(language)
            replies = [
                passages_of(each.sentences, statement(case), case.prompt, tokenize) for each, case in taken
            ]
            return self._reader(language).read(replies)

        return _by_language(cases, read, needs_claim=needs_claim)

    def _chances(self, intake: Intake, reading: Reading, rubric: str) -> np.ndarray:
        name = heads.head_for(reading, rubric)
        head = Head(*(self._arrays[f"{intake.language}.{name}.{part}"] for part in Head.PARTS))
        return head.chances(heads.inputs_of(reading, name, intake.sentences))

    def _compact(self, vector: np.ndarray, language: str) -> np.ndarray:
        """The two encoders' vectors have nothing in common, so each has columns of its own."""
        own = self._arrays[f"{language}.directions"] @ (vector - self._arrays[f"{language}.centre"])
        return np.concatenate([own if each == language else np.zeros(DIRECTIONS) for each in ENCODERS])


def _by_language(
    cases: Sequence[Case], read: Callable[[str, list[tuple[Intake, Case]]], list[T]], *, needs_claim: bool
) -> Iterator[tuple[Intake, T | None]]:
    """Hands `read` a few cases of one language at a time, and gives what it found in the cases' order."""
    for start in range(0, len(cases), _CASES_AT_ONCE):
        some = [
            (take_in(case, needs_claim=needs_claim), case) for case in cases[start : start + _CASES_AT_ONCE]
        ]
        found = {
            language: iter(read(language, taken))
            for language in ENCODERS
            if (taken := [(intake, case) for intake, case in some if intake.language == language])
        }
        for intake, _ in some:
            yield intake, None if intake.problem else next(found[intake.language])


def _likeliest(rubric: str, chances: np.ndarray) -> tuple[str, float]:
    return LABELS[rubric][int(chances.argmax())], round(float(chances.max()), 4)


def verdict_of(intake: Intake, reading: Reading, rubric: str, chances: np.ndarray) -> Verdict:
    label, confidence = _likeliest(rubric, chances)
    best = LABELS[rubric].index(label)
    support = heads.shares_of(reading, heads.head_for(reading, rubric)) * reading.chances(rubric)[:, best]
    passage = int(support.argmax())
    return Verdict(
        label,
        confidence=confidence,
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
