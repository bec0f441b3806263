"""What the adapted encoders make of labelled replies, kept on disk because reading is the slow part."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from firsthand.judges.offline.encoder import tokenizer_for
from firsthand.judges.offline.heads import STATEMENTS, Inputs, Reading, head_for, inputs_of
from firsthand.judges.offline.intake import Intake, take_in
from firsthand.judges.offline.parameters import ENCODERS, adapter_file
from firsthand.judges.offline.passages import passages_of
from firsthand.judges.offline.reader import Reader
from training.examples import Example


@dataclass(frozen=True)
class Row:
    example: Example
    intake: Intake
    # None where the judge would give `unscored`.
    reading: Reading | None

    @property
    def head(self) -> str:
        """Such as "en.refusal"."""
        return f"{self.intake.language}.{head_for(self.reading, self.example.rubric)}" if self.reading else ""

    @cached_property
    def inputs(self) -> Inputs:
        return inputs_of(self.reading, self.head.partition(".")[2], self.intake.sentences)


def read_all(examples: list[Example], folder: Path, cache: Path) -> list[Row]:
    cache.mkdir(parents=True, exist_ok=True)
    intakes = [take_in(example.case, needs_claim=example.rubric == "stance") for example in examples]
    files: dict[int, Path] = {}
    for language in ENCODERS:
        adapter = adapter_file(language, folder)
        stamp = hashlib.sha256(adapter.read_bytes()).hexdigest()
        reader, tokenize = Reader(language, adapter), tokenizer_for(language)
        unread = {}
        for at, (example, intake) in enumerate(zip(examples, intakes, strict=True)):
            if intake.language != language:
                continue
            statement = STATEMENTS.get(example.rubric, example.case.claim)
            passages = passages_of(intake.sentences, statement, example.case.prompt, tokenize)
            files[at] = cache / f"{hashlib.sha256(f'{stamp}{passages}'.encode()).hexdigest()[:24]}.npz"
            if not files[at].exists():
                unread[files[at]] = passages
        names = list(unread)
        for some in (names[at : at + 32] for at in range(0, len(names), 32)):
            for file, reading in zip(some, reader.read([unread[name] for name in some]), strict=True):
                _save(file, reading)
    return [
        Row(example, intakes[at], _load(files[at]) if at in files else None)
        for at, example in enumerate(examples)
    ]


def _save(file: Path, reading: Reading) -> None:
    ends = [(numbers.start, numbers.stop) for numbers in reading.sentences]
    arrays = {part: getattr(reading, part) for part in ("vectors", "units", "scores", "deciding")}
    np.savez(file, ends=ends, **arrays)


def _load(file: Path) -> Reading:
    with np.load(file) as stored:
        sentences = [range(*ends) for ends in stored["ends"]]
        return Reading(
            stored["vectors"], stored["units"], stored["scores"], stored["deciding"].tolist(), sentences
        )
