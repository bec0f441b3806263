"""Judging a user's table. Verdicts go to a journal as they come, so an interruption loses none."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import aclosing, suppress
from dataclasses import asdict
from pathlib import Path

from firsthand.errors import BadInput, Incomplete
from firsthand.judges import Judge, Rubric
from firsthand.judges.model import nothing_to_judge
from firsthand.records import UNSCORED, Case, Verdict
from firsthand.runs import codec
from firsthand.runs.judging_queue import JudgingQueue
from firsthand.runs.log import Log, read_log
from firsthand.runs.progress import Progress
from firsthand.tables import Table, column_name, write_table

_ADDED = ("verdict", "confidence", "evidence", "flags", "reason")
_NOT_JUDGED = Verdict(UNSCORED, reason="Not judged yet: the work stopped early.", failed=True)


def check_writable(out: Path, *inputs: Path) -> None:
    """Refuse a place that cannot take the result, before any work is spent."""
    try:
        if out.is_dir():
            raise BadInput(f"{out} is a folder. Name a file.")
        if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
            raise BadInput(
                f"{out} is the file that is being read. Write to another, so that it stays as it is."
            )
        out.parent.mkdir(parents=True, exist_ok=True)
        probe = out.with_name(f".{os.getpid()}.probe")
        probe.touch()
        probe.unlink()
        if out.exists():
            # On Windows this fails while a spreadsheet has the file open.
            out.open("ab").close()
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror or error}.") from error


class TableJudging:
    def __init__(self, table: Table, cases: Sequence[Case], rubric: Rubric, judge: Judge, out: Path) -> None:
        self._table, self._rubric, self._judge, self._out = table, rubric, judge, out
        self.journal = out.with_name(f"{out.name}.journal")
        # A verdict is found again by what was judged, so rows may move or repeat.
        self._keys = [self._key(case) for case in cases]
        self._cases = dict(zip(self._keys, cases, strict=True))
        self._verdicts = {
            key: verdict for key, case in self._cases.items() if (verdict := nothing_to_judge(case, rubric))
        }
        for record in filter(None, read_log(self.journal)):
            with suppress(KeyError, TypeError):
                self._verdicts[record["case"]] = codec.read_verdict(record)

    @property
    def verdicts(self) -> list[Verdict]:
        return [self._verdicts.get(key, _NOT_JUDGED) for key in self._keys]

    async def run(self, progress: Progress) -> None:
        waiting = [key for key in self._cases if self._verdicts.get(key, _NOT_JUDGED).failed]
        meter = progress.start(f"Judging {self._rubric.name}", len(waiting))

        def keep(key: str, _: str, verdict: Verdict) -> None:
            self._verdicts[key] = verdict
            log.add({"case": key, **asdict(verdict)})
            progress.advance(meter, failed=verdict.failed)

        queue = JudgingQueue(self._judge, {self._rubric.name: self._rubric}, keep)
        for key in waiting:
            queue.add(key, self._rubric.name, self._cases[key])
        try:
            with Log(self.journal) as log:
                async with aclosing(queue):
                    await queue.finish()
        finally:
            await self._judge.close()

    def write(self) -> None:
        """Write every row. The journal is kept for as long as asking again could add something."""
        try:
            write_table(self._out, _headings(self._table), self._rows())
        except OSError as error:
            raise Incomplete(
                f"Cannot write {self._out}: {error.strerror or error}. The verdicts are safe in "
                f"{self.journal}; once that is put right, the same command writes them without asking again."
            ) from error
        if not any(verdict.failed for verdict in self.verdicts):
            self.journal.unlink(missing_ok=True)

    def _rows(self) -> Iterator[list[object]]:
        for row, verdict in zip(self._table.rows, self.verdicts, strict=True):
            confidence = None if verdict.confidence is None else round(verdict.confidence, 3)
            yield [
                *row.written,
                *filter(None, [row.sheet]),
                verdict.label,
                confidence,
                verdict.evidence,
                " ".join(verdict.flags),
                verdict.reason,
            ]

    def _key(self, case: Case) -> str:
        parts = [self._judge.name, self._rubric.digest, case.prompt, case.claim, case.reply]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def _headings(table: Table) -> list[str]:
    """The table's own headings, then the judge's. Scripts rely on `verdict`, so an old one gives way."""
    taken = set(map(column_name, table.headings))

    def free(name: str, prefix: str) -> str:
        while name in taken:
            name = prefix + name
        taken.add(name)
        return name

    own = [free("verdict", "previous_") if column_name(one) == "verdict" else one for one in table.headings]
    sheet = [free("sheet", "judge_")] if table.rows[0].sheet else []
    return [*own, *sheet, "verdict", *(free(name, "judge_") for name in _ADDED[1:])]
