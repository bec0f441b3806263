"""Bundling a run folder.

A run keeps its charter in its manifest, and gets a ledger when it is first bundled. Each later bundle only
adds to that ledger, so that it continues the checkpoints of the earlier ones.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

from firsthand.bundles import layout
from firsthand.bundles.account import Account
from firsthand.bundles.run_claims import RECORDS, recompute, trial_digests
from firsthand.bundles.transparency import Contents, transparency_report
from firsthand.bundles.writing import Writer
from firsthand.errors import BadInput
from firsthand.ledger.entries import Entry, read_line
from firsthand.ledger.events import CharterVersion
from firsthand.ledger.notes import Note, Signer
from firsthand.runs.amending import has_data
from firsthand.runs.log import replace_file
from firsthand.runs.ratings import save_ratings, stored_ratings
from firsthand.runs.run import Run, open_run
from firsthand.runs.store import locked

LEDGER = "ledger.jsonl"


def bundle_run(folder: Path, out: Path, signer: Signer, language: str | None = None) -> Note:
    """Returns the bundle's checkpoint."""
    draft = out.with_name(f".{out.name}.{os.getpid()}.part")
    with locked(folder), tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "run")
        try:
            run = _stage(open_run(folder), staged)
            lines = _extend_ledger(folder / LEDGER, run)
            out.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                checkpoint = _write(file, run, lines, signer, language)
            draft.replace(out)
        except OSError as error:
            raise BadInput(f"{out} cannot be written: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()
    return checkpoint


def _stage(run: Run, staged: Path) -> Run:
    """A copy with the run's own records alone, its raters' names taken out, and its report made afresh."""
    if not has_data(run):
        raise BadInput(f"{run.path} holds no reply yet, so there is nothing to publish.")
    staged.mkdir()
    for name in RECORDS:
        if (run.path / name).exists():
            shutil.copyfile(run.path / name, staged / name)
    if rated := stored_ratings(run):
        raters = list(dict.fromkeys(rater for ratings in rated for rater in ratings.labels))
        for each in rated:
            each.labels = {f"rater {raters.index(rater) + 1}": said for rater, said in each.labels.items()}
        save_ratings(staged, rated)
    return recompute(staged, page=True)


def _extend_ledger(path: Path, run: Run) -> list[bytes]:
    lines = path.read_bytes().splitlines(keepends=True) if path.exists() else []
    history = Account()
    for number, line in enumerate(lines, start=1):
        try:
            history.add(*read_line(line))
        except ValueError:
            raise BadInput(f"{path}, line {number}, is damaged. Restore it from an earlier bundle.") from None
    logged, versions = [each.facts for each in history.all(CharterVersion)], list(_charters(run))
    digests = trial_digests(run)
    if logged != [each for each, _, _ in versions[: len(logged)]] or history.trials.keys() - digests.keys():
        raise BadInput(f"{path.parent} has lost trials or had its charter edited since it was last bundled.")
    today = datetime.now(UTC).date()
    early, late = (
        [
            Entry.new("charter", facts.model_dump(), day)
            for facts, day, after in versions[len(logged) :]
            if after == is_late
        ]
        for is_late in (False, True)
    )
    # A run keeps no time for each reply, so those in its first bundle take the day on which it began.
    day = today if history.trials else date.fromisoformat(run.manifest.created[:10])
    trials = [
        Entry.new("trial", {"trial": trial, "digest": digest}, day)
        for trial, digest in digests.items()
        if history.trials.get(trial) != digest
    ]
    lines += [entry.line for entry in (*early, *trials, *late)]
    replace_file(path, lines)
    return lines


def _charters(run: Run) -> Iterator[tuple[CharterVersion, date, bool]]:
    for number, each in enumerate(run.manifest.charter.versions if run.manifest.charter else (), start=1):
        facts = CharterVersion(
            version=number, charter=each.charter.model_dump(mode="json"), reason=each.reason
        )
        yield facts, date.fromisoformat(each.frozen[:10]), each.after_data


def _write(file: IO[bytes], run: Run, lines: list[bytes], signer: Signer, language: str | None) -> Note:
    manifest, summary = run.manifest, run.summary
    named = json.dumps([manifest.created, manifest.pack.name, [model.name for model in manifest.models]])
    origin = f"firsthand/run/{sha256(named.encode()).hexdigest()[:16]}"
    charter = manifest.charter.versions[-1].charter if manifest.charter else None
    title = charter.title if charter else summary["pack"]["title"]
    with Writer(file, origin, signer, datetime.now(UTC).date()) as writer:
        history = writer.ledger(lines)
        for path in sorted(path for path in run.path.rglob("*") if path.is_file()):
            if (name := path.relative_to(run.path).as_posix()).partition("/")[0] != "cache":
                with path.open("rb") as source:
                    writer.add(layout.RUN + name, iter(partial(source.read, 1 << 20), b""))
        contents = Contents(
            kind="run",
            title=title,
            language=language or (charter.language if charter else "en"),
            day=writer.day,
            history=history,
            key=str(signer.verifier),
            models={model.name: model.name for model in manifest.models},
            results=summary["sentences"],
            cautions=[*summary["problems"], *summary["cautions"]],
            untried=_untried(summary),
            not_tested=summary["coverage"]["left_out"],
        )
        writer.add(layout.REPORT, transparency_report(contents))
        writer.finish("run", title)
        return signer.sign(str(writer.checkpoint))


def _untried(summary: dict[str, Any]) -> list[str]:
    return [group["label"] for group in summary["coverage"]["groups"] if not group["trials"]]
