"""A run in the database: from a run folder, and back to one.

Its manifest and further files are attachments. Its trials, replies and verdicts are in chunks, each of which
is a store that the library's runner and judging write to.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby, zip_longest
from math import ceil
from pathlib import Path
from typing import Any, Self

from django.db import transaction
from pydantic import BaseModel

from firsthand.errors import BadInput
from firsthand.methods import comparison
from firsthand.records import Trial
from firsthand.runs import codec
from firsthand.runs import run as library
from firsthand.runs.judging import rubric_names, unjudged
from firsthand.runs.log import line, read_log, replace_file
from firsthand.runs.manifest import JudgeUse, Manifest, ModelUse
from firsthand.runs.options import Options
from firsthand.runs.plan import Connections
from firsthand.runs.run import MANIFEST, REPLIES, SPENDING, TRIALS, VERDICTS
from firsthand.runs.store import Store
from firsthand.web.runs.models import Attachment, Chunk, Run
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.models import File, Key

Record = dict[str, Any]
# A trial, after its place in the run.
Placed = tuple[int, Trial]

LOGS = (REPLIES, VERDICTS, SPENDING)
# Even a small run is cut into about this many, which two, three, four, six or eight workers share evenly.
_CHUNKS = 24
# In rounds of requests. The end of a chunk waits for its slowest reply, and a long one holds up other runs.
_SHORTEST, _LONGEST = 2, 16
_USUAL_CONCURRENCY = 16

FORMAT_VERSION = 1
# The attachment that holds the report and its viewer. See `folders.packed`.
PAGES = "pages.zip"


def contents(chunk: Chunk, key: Key) -> tuple[list[tuple[int, Record]], dict[str, list[Record]]]:
    """A chunk's trials and logs as the lines of a run folder, for whoever needs no more than those."""
    return json.loads(key.unseal(chunk.trials)), json.loads(key.unseal(chunk.results))


class ChunkStore(Store):
    """Keeps one reply to a trial, and one verdict of each judge under each rubric: the latest."""

    def __init__(
        self, manifest: Manifest, placed: Iterable[Placed], logs: Mapping[str, Iterable[Record]]
    ) -> None:
        self.placed = list(placed)
        super().__init__(library.Run(Path(), manifest, {trial.id: trial for _, trial in self.placed}))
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
    return key.seal(line(value))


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


class Details(BaseModel):
    """What changes while a run goes on. The manifest holds the whole pack, so it is written only once."""

    format_version: int = FORMAT_VERSION
    models: list[ModelUse] = []
    judge: JudgeUse | None = None
    rubrics: list[str] = []
    concurrency: dict[str, int] = {}
    local: list[str] = []
    # In a run that asks in stages, the trials that all stages will have.
    planned: int = 0
    # The models that have been asked, so that their weights may no longer change.
    pinned: list[str] = []
    # Why a model, or under "" the judge, stopped early.
    stops: dict[str, str] = {}
    # Replies and verdicts that were stored when work was last shared out.
    done_before: int = 0
    failure: str = ""
    exit_status: int = 3
    # In the folder that the run came from.
    damaged_lines: int = 0

    @classmethod
    def of(cls, connections: Connections, options: Options) -> Self:
        providers = connections.providers
        return cls(
            concurrency={model: options.concurrency or each.concurrency for model, each in providers.items()},
            local=[model for model, each in providers.items() if each.local],
        )


@contextmanager
def locked(run: Run | int) -> Iterator[Run | None]:
    """A transaction, and a fresh copy of the run that nobody else is changing. None if it was deleted."""
    with transaction.atomic():
        rows = Run.objects.select_for_update(of=["self"], no_key=True)
        # The key is not joined: after a wait for the lock, PostgreSQL would not see one that was replaced.
        yield rows.filter(pk=run if isinstance(run, int) else run.pk).first()


def fresh(run: Run | int) -> Run | None:
    return Run.objects.select_related("key").filter(pk=run if isinstance(run, int) else run.pk).first()


def key_of(run: Run) -> Key:
    if run.key is None:
        raise files.FileDeleted
    return run.key


def details_of(run: Run) -> Details:
    if run.key is None:
        return Details()
    details = Details.model_validate_json(run.key.unseal(run.details))
    if details.format_version > FORMAT_VERSION:
        raise BadInput("This run was stored by a newer version of Firsthand. Upgrade Firsthand.")
    return details


def set_details(run: Run, details: Details) -> None:
    run.details = key_of(run).seal(details.model_dump_json().encode())


def attachments(run: Run) -> dict[str, File]:
    return {each.file.name: each.file for each in Attachment.objects.filter(run=run).select_related("file")}


def attach(run: Run, contents: Mapping[str, bytes | Path]) -> None:
    """Under the run's lock. Each replaces the file of its name."""
    detach(run, contents)
    for name, content in contents.items():
        Attachment.objects.create(run=run, file=files.store(run.study, name, content))


def detach(run: Run, names: Iterable[str]) -> None:
    stored = attachments(run)
    files.delete(*(stored[name] for name in names if name in stored))


def read_attachment(run: Run, name: str) -> bytes | None:
    # One that is replaced while it is read has a successor.
    while file := attachments(run).get(name):
        with suppress(files.FileDeleted):
            return files.read(file)
    return None


def manifest_bytes(manifest: Manifest) -> bytes:
    return line(manifest.model_dump(mode="json"))


def manifest_of(run: Run) -> Manifest:
    stored = read_attachment(run, MANIFEST)
    if stored is None:
        raise files.FileDeleted
    details = details_of(run)
    manifest = Manifest.model_validate(json.loads(stored))
    return manifest.model_copy(update={"models": details.models, "judge": details.judge})


def manifest_unless_erased(run: Run) -> Manifest | None:
    with suppress(files.FileDeleted):
        return manifest_of(run)
    return None


def cut_up(opened: library.Run, details: Details, key: Key, per_minute: float | None) -> list[Chunk]:
    """The rows for a run in memory. If it was read from a folder, its replies and verdicts go with it."""
    shares = cut(enumerate(opened.trials.values()), details.concurrency, details.local, per_minute)
    logs: list[dict[str, list[Record]]] = [{name: [] for name in LOGS} for _ in shares]
    if opened.replies:
        share_of = {trial.id: number for number, share in enumerate(shares) for _, trial in share}
        for name in LOGS:
            for record in filter(None, read_log(opened.path / name)):
                if name == SPENDING:
                    logs[0][name].append(record)
                elif _is_sound(name, record) and record["trial"] in share_of:
                    logs[share_of[record["trial"]]][name].append(record)
    return [
        ChunkStore(opened.manifest, share, own).row(key, number)
        for number, (share, own) in enumerate(zip(shares, logs, strict=True))
    ]


def _is_sound(name: str, record: Record) -> bool:
    try:
        if name == REPLIES:
            codec.read_reply(record)
            return isinstance(record["trial"], str)
        codec.read_verdict(record)
        has_names = all(isinstance(record[each], str) for each in ("trial", "judge", "rubric"))
        return has_names and "reply_crc" in record
    except (KeyError, TypeError, ValueError, AttributeError):
        return False


@dataclass(frozen=True)
class Snapshot:
    """A run's rows, all under one key."""

    run: Run
    manifest: Manifest
    details: Details
    chunks: list[Chunk]

    def stores(self) -> Iterator[ChunkStore]:
        return (ChunkStore.of(self.manifest, chunk, key_of(self.run)) for chunk in self.chunks)

    def write_logs(self, folder: Path) -> None:
        trials: list[tuple[int, bytes]] = []
        logs: dict[str, list[bytes]] = {name: [] for name in LOGS}
        for chunk in self.chunks:
            placed, own = contents(chunk, key_of(self.run))
            trials += [(place, line(record)) for place, record in placed]
            for name, records in own.items():
                logs[name] += map(line, records)
        # So that the report still says that some were lost.
        logs[REPLIES] += [b"damaged\n"] * self.details.damaged_lines
        replace_file(folder / TRIALS, (text for _, text in sorted(trials)))
        for name, lines in logs.items():
            if lines:
                replace_file(folder / name, lines)

    def write(self, folder: Path) -> None:
        self.write_logs(folder)
        Store(library.Run(folder, self.manifest)).save_manifest()
        for name in attachments(self.run).keys() - {MANIFEST, PAGES}:
            if (content := read_attachment(self.run, name)) is not None:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)


def snapshot(run: Run | int) -> Snapshot:
    """Read a run without a lock, which on SQLite would keep participants waiting. Raises FileDeleted."""
    while (current := fresh(run)) and current.key:
        taken = Snapshot(
            current, manifest_of(current), details_of(current), list(current.chunks.order_by("number"))
        )
        if Run.objects.filter(pk=current.pk, key=current.key).exists():
            return taken
    raise files.FileDeleted


def add_chunks(run: Run, rows: list[Chunk]) -> None:
    for row in rows:
        row.run = run
    Chunk.objects.bulk_create(rows, batch_size=50)


def create(run: Run, opened: library.Run, details: Details, then: Callable[[Run], object]) -> Run:
    """Store a new run, and call `then` in the same transaction. What is slow is done before that begins."""
    manifest, run.key = opened.manifest, Key()
    run.pack_name, run.models = manifest.pack.name, [use.name for use in manifest.models]
    details.models, details.judge = manifest.models, manifest.judge
    details.rubrics, details.damaged_lines = rubric_names(opened.trials.values()), opened.damaged_lines
    answered = (trial for trial, reply in opened.replies.items() if reply.outcome != "error")
    details.pinned = sorted({opened.trials[trial].model for trial in answered})
    set_details(run, details)
    rows = cut_up(opened, details, run.key, run.options.get("per_minute"))
    stored = manifest_bytes(manifest)
    with transaction.atomic():
        run.key.save()
        run.save()
        attach(run, {MANIFEST: stored})
        add_chunks(run, rows)
        then(run)
    return run
