"""Writing a run. Only the holder of its lock does."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from firsthand.errors import BadInput
from firsthand.records import Reply, Trial, Verdict
from firsthand.runs import codec
from firsthand.runs.budget import Use
from firsthand.runs.log import Log, encode, line, read_log, replace_file, write_json
from firsthand.runs.manifest import JudgeUse, Manifest
from firsthand.runs.run import (
    GAPS,
    MANIFEST,
    REPLIES,
    REPORT,
    RESULTS,
    SPENDING,
    SUMMARY,
    TRIALS,
    VERDICTS,
    Run,
    open_run,
)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees this lock when its process dies, so `kill -9` leaves nothing to clean up."""
    lock = FileLock(folder / ".lock", timeout=0, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise BadInput(f"Another process is writing {folder}. Wait for it, or use another folder.") from None
    except FileExistsError:
        raise BadInput(f"{folder} is a file. A run needs a folder.") from None
    except OSError as error:
        raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def resumable(folder: Path, manifest: Manifest) -> Run | None:
    """The run in `folder` that `manifest` goes on with, if any. Any other run there is refused."""
    if not (folder / MANIFEST).exists():
        for name in (TRIALS, REPLIES, VERDICTS, SUMMARY, REPORT, RESULTS, GAPS):
            if (folder / name).exists():
                raise BadInput(
                    f"{folder} is not a run, and its {name} would be overwritten. Use another folder."
                )
        return None
    run = open_run(folder)
    differences = run.manifest.differences(manifest)
    if not differences:
        return run
    # With nothing but errors, as after a mistyped model name, there is nothing to lose or to mix up.
    if not run.damaged_lines and all(reply.outcome == "error" for reply in run.replies.values()):
        return None
    raise BadInput(
        f"{folder} holds a different run: {'; '.join(differences)}. "
        "Resume it with its own pack and settings, or use another --out."
    )


class Store:
    """Each change goes to the folder first, and to the run in memory only once it is there.

    A store that keeps its records elsewhere replaces `records` and `append`.
    """

    def __init__(self, run: Run) -> None:
        self.run = run
        self._logs: dict[str, Log] = {}
        self._open = ExitStack()

    def close(self) -> None:
        self._open.close()

    def start(self, trials: Sequence[Trial]) -> None:
        # In this order, a crash at any point leaves a folder that the same command can go on with.
        (self.run.path / TRIALS).unlink(missing_ok=True)
        self.save_manifest()
        replace_file(self.run.path / TRIALS, (line(codec.trial_record(trial)) for trial in trials))
        self.run.trials = {trial.id: trial for trial in trials}

    def save_manifest(self) -> None:
        manifest, path = self.run.manifest, self.run.path / MANIFEST
        try:
            # It holds a whole table of prompts, which the standard library would indent slowly.
            text = manifest.model_dump_json(indent=1)
        except ValueError:
            # Only the standard library can write a lone surrogate.
            write_json(path, manifest.model_dump(mode="json"))
        else:
            replace_file(path, [encode(text), b"\n"])

    def use_judge(self, judge: JudgeUse) -> None:
        if judge != self.run.manifest.judge:
            self.run.manifest.judge = judge
            self.save_manifest()
            self.run.load_verdicts(self.records(VERDICTS))

    def add_trial(self, trial: Trial) -> None:
        self.append(TRIALS, codec.trial_record(trial))
        self.run.trials[trial.id] = trial

    def add_reply(self, trial: Trial, reply: Reply) -> None:
        record = codec.reply_record(trial.id, reply)
        self.run.keep_reply(record, self.append(REPLIES, record))

    def add_verdict(self, trial: Trial, judge: JudgeUse, verdict: Verdict, rubric: str = "") -> None:
        """Under the prompt's first rubric, unless another is named."""
        reply, rubric = self.run.replies[trial.id], rubric or trial.prompt.rubric
        record = codec.verdict_record(trial.id, reply, judge.name, judge.rubrics[rubric], verdict)
        self.append(VERDICTS, record)
        self.run.keep_verdict(trial, rubric, verdict)

    def add_spending(self, use: Use) -> None:
        """What a request used that has no stored reply: a judge's, or one that was asked again."""
        self.append(SPENDING, use._asdict())

    def records(self, name: str) -> Iterable[dict[str, Any] | None]:
        return read_log(self.run.path / name)

    def append(self, name: str, record: dict[str, Any]) -> int | None:
        if name not in self._logs:
            self._logs[name] = self._open.enter_context(Log(self.run.path / name))
        return self._logs[name].add(record)
