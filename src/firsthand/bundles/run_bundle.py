"""Bundling a run folder.

A run keeps its charter in its manifest, and gets a ledger when it is first bundled. Each later bundle only
adds to that ledger, so that it continues the checkpoints of the earlier ones.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO

from firsthand.analysis.words import term, title_of
from firsthand.bundles import layout
from firsthand.bundles.account import Account
from firsthand.bundles.public_copy import write_public_copy
from firsthand.bundles.run_claims import recompute, trial_digests
from firsthand.bundles.transparency import Contents, transparency_report
from firsthand.bundles.writing import Writer
from firsthand.errors import BadInput
from firsthand.ledger.entries import Entry, read_line
from firsthand.ledger.events import CharterVersion
from firsthand.ledger.notes import Note, Signer
from firsthand.reports.files import language_of
from firsthand.runs.amending import has_data
from firsthand.runs.log import check_log, replace_file
from firsthand.runs.run import BRIEF, Run, open_run
from firsthand.runs.store import locked
from firsthand.tables.writing import replacing

LEDGER = "ledger.jsonl"


def bundle_run(folder: Path, out: Path, signer: Signer, language: str | None = None) -> Note:
    """Returns the bundle's checkpoint."""
    with locked(folder), tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "run")
        try:
            own = open_run(folder)
            if not has_data(own):
                raise BadInput(f"{folder} holds no reply yet, so there is nothing to publish.")
            lines, history = _read_ledger(folder / LEDGER)
            write_public_copy(own, staged, _named_by_charters(history))
            origin = _origin(own)
            charter = own.manifest.charter
            language = language or (charter.versions[-1].charter.language if charter else language_of(own))
            del own
            run = recompute(staged, language, page=True)
            _extend_ledger(folder / LEDGER, lines, history, run)
            out.parent.mkdir(parents=True, exist_ok=True)
            with replacing(out) as file:
                return _write(file, run, origin, lines, signer, language)
        except OSError as error:
            raise BadInput(f"{out} cannot be written: {error.strerror}.") from error


def _origin(run: Run) -> str:
    """The name of the run's ledger, which is the same in each of its bundles."""
    manifest = run.manifest
    named = json.dumps([manifest.created, manifest.pack.name, [model.name for model in manifest.models]])
    return f"firsthand/run/{sha256(named.encode()).hexdigest()[:16]}"


def _named_by_charters(history: Account) -> list[str]:
    criteria = [each.facts.charter.get("criteria", {}) for each in history.all(CharterVersion)]
    return [name for each in criteria for name in (each.get("judge", ""), *each.get("rubrics", ()))]


def _read_ledger(path: Path) -> tuple[list[bytes], Account]:
    check_log(path, layout.MOST_ENTRIES)
    lines: list[bytes] = []
    history = Account()
    with suppress(FileNotFoundError), path.open("rb") as file:
        for line in file:
            lines.append(line)
            try:
                history.add(*read_line(line))
            except ValueError:
                raise BadInput(
                    f"{path}, line {len(lines)}, is damaged. Restore it from an earlier bundle."
                ) from None
    return lines, history


def _extend_ledger(path: Path, lines: list[bytes], history: Account, run: Run) -> None:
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


def _charters(run: Run) -> Iterator[tuple[CharterVersion, date, bool]]:
    for number, each in enumerate(run.manifest.charter.versions if run.manifest.charter else (), start=1):
        facts = CharterVersion(
            version=number, charter=each.charter.model_dump(mode="json"), reason=each.reason
        )
        yield facts, date.fromisoformat(each.frozen[:10]), each.after_data


def _write(file: IO[bytes], run: Run, origin: str, lines: list[bytes], signer: Signer, language: str) -> Note:
    manifest, summary = run.manifest, run.summary
    charter = manifest.charter.versions[-1].charter if manifest.charter else None
    title = charter.title if charter else summary["pack"]["title"]
    with Writer(file, origin, signer, datetime.now(UTC).date()) as writer:
        history = writer.ledger(lines)
        for path in sorted(path for path in run.path.rglob("*") if path.is_file()):
            if (name := path.relative_to(run.path).as_posix()).partition("/")[0] not in ("cache", BRIEF):
                with path.open("rb") as source:
                    writer.add(layout.RUN + name, iter(partial(source.read, 1 << 20), b""))
        contents = Contents(
            kind="run",
            title=title,
            language=language,
            day=writer.day,
            history=history,
            key=str(signer.verifier),
            models={model.name: model.name for model in manifest.models},
            results=[*summary["answer"], *summary["sentences"]],
            cautions=[*summary["problems"], *summary["cautions"]],
            untried=_untried(run),
            not_tested=[term(each) for each in manifest.pack.left_out],
        )
        writer.add(layout.REPORT, transparency_report(contents))
        writer.finish("run", title)
        return signer.sign(str(writer.checkpoint))


def _untried(run: Run) -> list[str]:
    tried = {trial.prompt.group for trial in run.trials.values()}
    return [title_of(group) for group in run.manifest.pack.groups if group.name not in tried]
