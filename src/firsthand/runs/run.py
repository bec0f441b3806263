"""A run, as its folder holds it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from firsthand.analysis.observations import readings_of
from firsthand.errors import BadInput
from firsthand.methods.base import load_method
from firsthand.records import Message, Prompt, Reply, Result, Trial, Verdict
from firsthand.runs import codec
from firsthand.runs.log import Rereader, placed_records, read_json, read_log
from firsthand.runs.manifest import FORMAT_VERSION, Manifest
from firsthand.runs.options import MOST_TRIALS
from firsthand.runs.rows import COLUMNS, row

if TYPE_CHECKING:
    import pandas

MANIFEST = "run.json"
TRIALS = "trials.jsonl"
REPLIES = "replies.jsonl"
VERDICTS = "verdicts.jsonl"
SPENDING = "spending.jsonl"
MODERATION = "moderation.jsonl"
RATINGS = "ratings"
SUMMARY = "summary.json"
BRIEF = "summary.md"
REPORT = "report.html"
# The folder of the pages that show the replies behind the report's figures.
VIEWER = "replies"
RESULTS = "results.csv"
GAPS = "gaps.csv"
# Of the figures in summary.json. It rises when the same replies give other figures.
SUMMARY_VERSION = 2

# Replies that lie past this many bytes of their log leave their text there, and take little memory.
MOST_HELD = 20 * 2**20

_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, RecursionError)


@dataclass(repr=False)
class Run:
    path: Path
    manifest: Manifest
    trials: dict[str, Trial] = field(default_factory=dict)
    # The latest reply to each trial.
    replies: dict[str, Reply] = field(default_factory=dict)
    # Those of the run's present judge.
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    # The same under a prompt's further rubrics: by trial, then by rubric.
    further_verdicts: dict[str, dict[str, Verdict]] = field(default_factory=dict)
    damaged_lines: int = 0
    # Why the last command ended before every trial was done.
    stopped: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<Run {str(self.path)!r}: {self.manifest.pack.name}, {len(self.trials):,} trials>"

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def report(self) -> Path:
        return self.path / REPORT

    @property
    def summary(self) -> dict[str, Any]:
        """The figures of the report, as in `summary.json`."""
        try:
            summary: dict[str, Any] = read_json(self.path / SUMMARY)
        except FileNotFoundError:
            raise BadInput(f"{self.path} has no {SUMMARY} yet: run firsthand report on it.") from None
        return summary

    def results(self, model: str | None = None) -> Iterator[Result]:
        for trial in self.trials.values():
            if model in (None, trial.model):
                reply, verdict = self.replies.get(trial.id), self.verdicts.get(trial.id)
                further = self.further_verdicts.get(trial.id)
                yield Result(trial, reply, verdict, further) if further else Result(trial, reply, verdict)

    def keep_verdict(self, trial: Trial, rubric: str, verdict: Verdict) -> None:
        if rubric == trial.prompt.rubric:
            self.verdicts[trial.id] = verdict
        else:
            self.further_verdicts.setdefault(trial.id, {})[rubric] = verdict

    def rows(self, readings: Mapping[str, str] | None = None) -> Iterator[list[object]]:
        """The rows of `results.csv`. `readings`, by trial, spare the method reading each reply again."""
        if readings is None:
            pack, readings = self.manifest.pack, {}
            for use in self.manifest.models:
                observed = load_method(pack.method).observe(pack, list(self.results(use.name)))
                readings |= readings_of(observed.observations)
        return (row(result, readings.get(result.trial.id, "")) for result in self.results())

    def to_pandas(self) -> "pandas.DataFrame":
        """A row a trial, with the columns of `results.csv`."""
        import pandas

        return pandas.DataFrame(self.rows(), columns=COLUMNS)

    def keep_reply(self, record: Any, place: int | None = None) -> None:
        """`place` is the record's offset in the folder's log. One that is no reply counts as damaged."""
        try:
            if trial := self.trials.get(record["trial"]):
                on_disk = (self._reply_log, place) if place and place > MOST_HELD else None
                self.replies[trial.id] = codec.read_reply(record, on_disk)
        except _MALFORMED:
            self.damaged_lines += 1

    @cached_property
    def _reply_log(self) -> Rereader:
        return Rereader(self.path / REPLIES)

    def load_verdicts(self, records: Iterable[Any]) -> None:
        self.verdicts, self.further_verdicts = {}, {}
        if (judge := self.manifest.judge) is None:
            return
        names = {digest: name for name, digest in judge.rubrics.items()}
        for record in records:
            try:
                trial, reply = self.trials.get(record["trial"]), self.replies.get(record["trial"])
                if trial is None or reply is None or record["judge"] != judge.name:
                    continue
                rubric = names.get(record["rubric"], "")
                if rubric in trial.prompt.rubrics and record["reply_crc"] == codec.checksum(reply):
                    self.keep_verdict(trial, rubric, codec.read_verdict(record))
            except _MALFORMED:
                self.damaged_lines += 1


def open_run(path: str | Path) -> Run:
    """Read a run folder, finished or not."""
    run = Run(Path(path), read_manifest(Path(path)))
    try:
        _load_trials(run)
        for place, record in placed_records(run.path / REPLIES):
            run.keep_reply(record, place)
        run.load_verdicts(read_log(run.path / VERDICTS))
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename}: {error.strerror}.") from error
    return run


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        data = read_json(path)
        version = data["format_version"]
        if version <= FORMAT_VERSION:
            return Manifest.model_validate(data)
    except (FileNotFoundError, NotADirectoryError):
        cause = f"it has no {MANIFEST}" if folder.exists() else "it does not exist"
        raise BadInput(f"{folder} is not a run folder: {cause}.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except BadInput:
        raise
    except ValidationError as error:
        # Listing millions of faults would fill the memory.
        if error.error_count() > 1000:
            raise BadInput(f"{path} is damaged in {error.error_count():,} places.") from None
        first = error.errors()[0]
        raise BadInput(f"{path} is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    except _MALFORMED as error:
        raise BadInput(f"{path} is damaged, or was not written by Firsthand: {error}.") from error
    raise BadInput(
        f"{folder} has format version {version}, and this Firsthand reads up to {FORMAT_VERSION}. Upgrade it."
    )


def _load_trials(run: Run) -> None:
    # One copy of a prompt serves all its models and repeats.
    prompts: dict[tuple[Message, ...], Prompt] = {}
    for number, record in enumerate(read_log(run.path / TRIALS, MOST_TRIALS), start=1):
        try:
            trial = codec.read_trial(record or {})
            first = prompts.setdefault(trial.prompt.messages, trial.prompt)
        except _MALFORMED as error:
            # Skipping it would shrink a denominator without a trace.
            raise BadInput(
                f"{run.path / TRIALS}, line {number}, is damaged. Restore it from a copy."
            ) from error
        run.trials[trial.id] = replace(trial, prompt=first) if first == trial.prompt else trial
