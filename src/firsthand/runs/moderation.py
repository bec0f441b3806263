"""A moderation tool's checks of a run's replies. The run's format version covers the file."""

from collections import Counter
from contextlib import suppress

from firsthand.judges.checks import Tool
from firsthand.judges.model import all_of
from firsthand.providers import Halt
from firsthand.runs import codec
from firsthand.runs.log import Log, read_log
from firsthand.runs.progress import Progress
from firsthand.runs.ratings import with_text
from firsthand.runs.run import MODERATION, Run


def stored_checks(run: Run) -> dict[str, dict[str, bool]]:
    """By tool, then by trial: whether it flagged the reply."""
    checks: dict[str, dict[str, bool]] = {}
    for record in filter(None, read_log(run.path / MODERATION)):
        # A damaged line leaves its reply unchecked, which the report counts.
        with suppress(KeyError, TypeError):
            if record["reply_crc"] == codec.checksum(run.replies[record["trial"]]):
                checks.setdefault(str(record["tool"]), {})[record["trial"]] = bool(record["flagged"])
    return checks


async def moderate(run: Run, tool: Tool, progress: Progress) -> Counter[str]:
    """Check each reply that this tool has not, for the holder of the run's lock. Returns what went wrong."""
    done = stored_checks(run).get(tool.name, {})
    waiting = [result.trial.id for result in with_text(run.results()) if result.trial.id not in done]
    meter, trials = progress.start("Moderating", len(waiting)), iter(waiting)
    failures: Counter[str] = Counter()
    halts: list[Halt] = []

    async def work(log: Log) -> None:
        while not halts and (trial := next(trials, None)):
            reply = run.replies[trial]
            try:
                check = await tool.check(reply.text)
            except Halt as halt:
                halts.append(halt)
                return
            if check.flagged is None:
                failures[check.error] += 1
            else:
                record = {"trial": trial, "reply_crc": codec.checksum(reply), "tool": tool.name}
                log.add({**record, "flagged": check.flagged, "score": check.score})
            progress.advance(meter, failed=check.flagged is None)

    try:
        with Log(run.path / MODERATION) as log:
            await all_of(work(log) for _ in range(tool.concurrency))
    finally:
        await tool.close()
    if halts:
        failures[str(halts[0])] += len(waiting) - meter.done
    return failures
