"""A share of a run's trials, as a store that the library's runner and judging write to."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from math import ceil
from pathlib import Path
from typing import Any, Self

from firsthand.methods import comparison
from firsthand.records import Trial
from firsthand.runs import codec
from firsthand.runs.judging import unjudged
from firsthand.runs.log import line
from firsthand.runs.manifest import Manifest
from firsthand.runs.run import REPLIES, SPENDING, VERDICTS, Run
from firsthand.runs.store import Store
from firsthand.web.runs.models import Chunk
from firsthand.web.studies.jobs import sealing
from firsthand.web.studies.jobs.models import Key

Record = dict[str, Any]
# A trial, after its place in the run.
Placed = tuple[int, Trial]

LOGS = (REPLIES, VERDICTS, SPENDING)
# Even a small run is cut into about this many, which two, three, four, six or eight workers share evenly.
_CHUNKS = 24
# In rounds of requests. The end of a chunk waits for its slowest reply, and a long one holds up other runs.
_SHORTEST, _LONGEST = 2, 16
_USUAL_CONCURRENCY = 16


def contents(chunk: Chunk, key: Key) -> tuple[list[tuple[int, Record]], dict[str, list[Record]]]:
    """A chunk's trials and logs as the lines of a run folder, for whoever needs no more than those."""
    return json.loads(sealing.unseal(key, chunk.trials)), json.loads(sealing.unseal(key, chunk.results))


class ChunkStore(Store):
    """Keeps one reply to a trial, and one verdict of each judge under each rubric: the latest."""

    def __init__(
        self, manifest: Manifest, placed: Iterable[Placed], logs: Mapping[str, Iterable[Record]]
    ) -> None:
        self.placed = list(placed)
        super().__init__(Run(Path(), manifest, {trial.id: trial for _, trial in self.placed}))
        self._kept: dict[str, dict[object, Record]] = {name: {} for name in LOGS}
        self.changes = 0
        for name, records in logs.items():
            for record in records:
                self.append(name, record)
        for record in self.records(REPLIES):
            self.run.keep_reply(record)
        self.run.load_verdicts(self.records(VERDICTS))

    @classmethod
    def of(cls, manifest: Manifest, chunk: Chunk, key: Key) -> Self:
        trials, logs = contents(chunk, key)
        return cls(manifest, ((place, codec.read_trial(each)) for place, each in trials), logs)

    def records(self, name: str) -> list[Record]:
        return list(self._kept[name].values())

    def append(self, name: str, record: Record) -> None:
        kept = self._kept[name]
        if name == SPENDING:
            kept[len(kept)] = record
        elif record["trial"] in self.run.trials:
            kept[record["trial"], record.get("judge"), record.get("rubric")] = record
        self.changes += 1

    def counts(self) -> dict[str, int]:
        run = self.run
        failed = sum(reply.outcome == "error" for reply in run.replies.values())
        rubrics = run.manifest.judge.rubrics if run.manifest.judge else {}
        with_text = [run.trials[trial] for trial, reply in run.replies.items() if reply.has_text]
        to_judge = sum(name in rubrics for trial in with_text for name in set(trial.prompt.rubrics))
        return {
            "size": len(run.trials),
            "answered": len(run.replies) - failed,
            "failed": failed,
            "to_judge": to_judge,
            "judged": to_judge - sum(len(unjudged(run, name)) for name in rubrics),
        }

    def logs(self) -> dict[str, list[Record]]:
        return {name: self.records(name) for name in LOGS}

    def row(self, key: Key, number: int) -> Chunk:
        trials = [(place, codec.trial_record(trial)) for place, trial in self.placed]
        return Chunk(number=number, trials=seal(key, trials), results=seal(key, self.logs()), **self.counts())


def seal(key: Key, value: Any) -> bytes:
    return sealing.seal(key, line(value))


def _shares(placed: Sequence[Placed], size: int) -> Iterator[list[Placed]]:
    """Replies that a judge compares stay in one share."""
    is_compared = any(comparison.FIRST in trial.prompt.rubrics for _, trial in placed)
    share: list[Placed] = []
    for _, together in groupby(placed, lambda each: each[1].prompt.frame if is_compared else each[0]):
        share += together
        if len(share) >= size:
            yield share
            share = []
    if share:
        yield share


def cut(
    placed: Iterable[Placed], concurrency: Mapping[str, int], local: Sequence[str], per_minute: float | None
) -> list[list[Placed]]:
    """As in one process, local models go first and alone, and the rest are asked side by side."""
    by_model: dict[str, list[Placed]] = {}
    for each in placed:
        by_model.setdefault(each[1].model, []).append(each)
    shares = {}
    for model, own in by_model.items():
        width = concurrency.get(model, _USUAL_CONCURRENCY)
        size = width * min(max(ceil(len(own) / (width * _CHUNKS)), _SHORTEST), _LONGEST)
        size = min(size, ceil(per_minute or size))
        shares[model] = list(_shares(own, size))
    alone = [share for model in local for share in shares.pop(model, [])]
    beside = zip_longest(*shares.values(), fillvalue=())
    return alone + [[each for share in together for each in share] for together in beside]
