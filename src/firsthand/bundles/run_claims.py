"""Recomputing a bundled run from its replies and verdicts."""

import csv
import html
import io
import json
import math
import os
import re
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from firsthand import __version__
from firsthand.analysis.catalogues import ENGLISH, languages
from firsthand.bundles import layout
from firsthand.bundles.archive import Archive
from firsthand.bundles.verification import Failed, Verification, some
from firsthand.charters import Charter
from firsthand.errors import FirsthandError, Incomplete
from firsthand.ledger.events import CharterVersion
from firsthand.ledger.history import History
from firsthand.methods.wording import count
from firsthand.reports.files import write_run_files
from firsthand.runs import run as files
from firsthand.runs.log import read_log
from firsthand.runs.run import Run, open_run

RECORDS = (files.MANIFEST, files.TRIALS, files.REPLIES, files.VERDICTS, files.MODERATION)
_OFFLINE = "HF_HUB_OFFLINE"
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-\d+)?")
_RATINGS = re.compile(r"ratings/[\w.-]+\.drawn\.json")


def recompute(folder: Path, language: str, *, page: bool) -> Run:
    run = open_run(folder)
    # A bundle has no viewer: it would be scripts, and a second copy of the replies that nothing verifies.
    write_run_files(run, language, page=page, viewer=False)
    return run


def trial_digests(run: Run) -> dict[str, str]:
    """For each trial, a digest of its lines as the run stores them: itself, its replies and its verdicts."""
    digests: dict[str, bytes] = {}
    for name in (files.TRIALS, files.REPLIES, files.VERDICTS):
        for record in filter(None, read_log(run.path / name)):
            if isinstance(trial := record.get("trial"), str) and trial in run.trials:
                digests[trial] = sha256(digests.get(trial, b"") + json.dumps(record).encode()).digest()
    return {trial: digest.hex() for trial, digest in digests.items()}


def check_run(
    archive: Archive, manifest: layout.Manifest, history: History, found: Verification
) -> list[tuple[str, str]]:
    """Returns what the transparency report must say."""
    needed = (files.MANIFEST, files.TRIALS, files.REPLIES, files.SUMMARY, files.RESULTS, files.REPORT)
    if dropped := {layout.RUN + name for name in needed} - archive.sizes.keys():
        raise Failed(f"Dropped file: {some(dropped)} should be in the bundle, and is missing.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        _unpack(archive, folder)
        try:
            _check_against_ledger(open_run(folder), history)
            published = json.loads(archive.read(layout.RUN + files.SUMMARY))
            language = published.get("language")
            summary = _recomputed(folder, language if language in languages() else ENGLISH)
            is_same_analysis = published.get("summary_version") == files.SUMMARY_VERSION
            is_same_version = is_same_analysis and manifest.firsthand == __version__
            # Wording may change with any version, and figures with the analysis. The counts may not.
            compared = summary if is_same_version else ["gaps"] * is_same_analysis
            differing = [key for key in compared if not _agree(summary[key], published.get(key))]
            if _counts(summary) != _counts(published):
                differing.append("models")
            gaps = (folder / files.GAPS).read_bytes(), _read_if_there(archive, layout.RUN + files.GAPS)
            has_same_gaps = _agree(*map(_cells, gaps))
            said = (*published.get("answer", ()), *published["sentences"], *published["cautions"])
            sentences = [str(each) for each in said]
        except Incomplete:
            raise
        except (
            csv.Error,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ) as error:
            raise Failed(f"Bad run: {str(error).replace(str(folder), 'run')}") from None
        table = sha256((folder / files.RESULTS).read_bytes()).hexdigest()
    if differing:
        raise Failed(
            f"Wrong figure: run/summary.json does not follow from the replies, in: {some(set(differing))}."
        )
    if is_same_version and table != manifest.files[layout.RUN + files.RESULTS].sha256:
        raise Failed("Omitted or changed result: run/results.csv does not follow from the replies.")
    if is_same_version and not has_same_gaps:
        raise Failed("Wrong figure: run/gaps.csv does not follow from the replies.")
    page = html.unescape(archive.read(layout.RUN + files.REPORT).decode(errors="replace"))
    if any(sentence.isprintable() and sentence not in page for sentence in sentences):
        raise Failed("Wrong figure: run/report.html does not give the results of run/summary.json.")
    found.proved.append(
        f"The run's figures follow from its {count(len(history.trials), 'trial')} in the ledger."
    )
    found.figures += summary["sentences"]
    found.cautions += [*summary["problems"], *summary["cautions"]]
    if not is_same_version:
        found.cautions.append(
            f"It is from Firsthand {manifest.firsthand[:20]}, so only its counts "
            f"{'and gaps ' * is_same_analysis}were compared. The figures above were worked out afresh from "
            "its replies: trust them over its own report."
        )
    found.limits.append(
        "That this was the only run made. A run's ledger is written when it is bundled, so the order of "
        "charter and data rests on the run's own record."
    )
    return [("a result or a caution", sentence) for sentence in sentences]


def _counts(summary: dict[str, Any]) -> dict[str, object]:
    keys = ("trials", "outcomes", "not_asked", "verdicts")
    return {model: [counted[key] for key in keys] for model, counted in summary["models"].items()}


def _read_if_there(archive: Archive, name: str) -> bytes:
    return archive.read(name) if name in archive.sizes else b""


def _cells(table: bytes) -> list[list[str | float]]:
    rows = csv.reader(io.StringIO(table.decode("utf-8-sig"), newline=""))
    return [[float(cell) if _NUMBER.fullmatch(cell) else cell for cell in row] for row in rows]


def _unpack(archive: Archive, folder: Path) -> None:
    for name in archive.sizes:
        inner = name.removeprefix(layout.RUN)
        if inner != name and (inner in RECORDS or _RATINGS.fullmatch(inner)):
            (folder / inner).parent.mkdir(parents=True, exist_ok=True)
            with (folder / inner).open("wb") as file:
                file.writelines(archive.chunks(name))


def _check_against_ledger(run: Run, history: History) -> None:
    digests = trial_digests(run)
    if omitted := history.trials.keys() - digests.keys():
        raise Failed(f"Omitted finding or trial: the ledger holds {some(omitted)}, which the run leaves out.")
    if changed := [trial for trial, digest in digests.items() if history.trials.get(trial) != digest]:
        raise Failed(
            f"Omitted or changed finding: the reply or verdict of {some(changed)} is not the ledger's."
        )
    versions = run.manifest.charter.versions if run.manifest.charter else []
    logged = [
        (Charter.model_validate(each.facts.charter), each.day.isoformat(), each.after_data, each.facts.reason)
        for each in history.all(CharterVersion)
    ]
    if [(each.charter, each.frozen[:10], each.after_data, each.reason) for each in versions] != logged:
        raise Failed("Changed or backdated charter: the one in run/run.json is not the ledger's.")


def _recomputed(folder: Path, language: str) -> dict[str, Any]:
    # A method may need a model, and a bundle must not be able to make this machine fetch one.
    before, os.environ[_OFFLINE] = os.environ.get(_OFFLINE), "1"
    try:
        return recompute(folder, language, page=False).summary
    except FirsthandError as error:
        raise Incomplete(
            f"The bundle's signatures and ledger hold, but its figures could not be recomputed here, so "
            f"it is not verified: {error}"
        ) from error
    finally:
        if before is None:
            del os.environ[_OFFLINE]
        else:
            os.environ[_OFFLINE] = before


def _agree(ours: Any, theirs: Any) -> bool:
    """The last digits of a statistic differ between machines."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(_agree(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(_agree, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-9)
    return bool(ours == theirs)
