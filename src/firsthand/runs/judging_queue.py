"""The one loop that feeds a judge, for runs, imports and tables."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from hashlib import blake2b
from typing import Generic, TypeVar

from firsthand.judges import Judge, Rubric
from firsthand.judges.base import workload_of
from firsthand.records import Case, Verdict

T = TypeVar("T")
# One judge's verdicts, by the name of the rubric and by `digest_of` what was judged.
Known = defaultdict[str, dict[bytes, Verdict]]


def digest_of(case: Case) -> bytes:
    """It stands for the case, so that no reply stays in memory once it is judged."""
    return blake2b(repr(case).encode(), digest_size=16).digest()


class JudgingQueue(Generic[T]):
    """Judges cases as they are added, and equal ones once. Each is added for an owner, such as a trial.

    `keep` gets the owner, the rubric's name and the verdict.
    """

    def __init__(
        self,
        judge: Judge,
        rubrics: dict[str, Rubric],
        keep: Callable[[T, str, Verdict], None],
        known: Known | None = None,
    ) -> None:
        self._judge, self._rubrics, self._keep = judge, rubrics, keep
        self.workload = workload_of(judge)
        self.known: Known = defaultdict(dict) if known is None else known
        self._owners: defaultdict[str, dict[Case, list[T]]] = defaultdict(dict)
        self._waiting: defaultdict[str, deque[Case]] = defaultdict(deque)
        self._workers: set[asyncio.Task[None]] = set()
        self._is_started = False
        # After one, nothing more goes to the judge. What it has been sent is paid for, and is left to finish.
        self.failure: Exception | None = None
        # Set whenever a call of the judge ends.
        self.moved = asyncio.Event()

    @property
    def is_going(self) -> bool:
        return self._is_started and self.failure is None

    @property
    def unfinished(self) -> int:
        return sum(map(len, self._owners.values()))

    def add(self, owner: T, rubric: str, case: Case) -> None:
        if verdict := self.known[rubric].get(digest_of(case)):
            self._keep(owner, rubric, verdict)
        elif owners := self._owners[rubric].get(case):
            owners.append(owner)
        else:
            self._owners[rubric][case] = [owner]
            self._waiting[rubric].append(case)
            self._add_worker()

    def start(self) -> None:
        self._is_started = True
        for _ in range(min(self.unfinished, self.workload.concurrency)):
            self._add_worker()

    async def finish(self) -> None:
        """Wait for every verdict. Raises what made the judge stop. Work goes on if this is cancelled."""
        self.start()
        while self._workers:
            await asyncio.wait(self._workers)
        if self.failure:
            raise self.failure

    async def aclose(self) -> None:
        """Give up whatever is under way."""
        self._is_started = False
        for worker in self._workers:
            worker.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)

    def _add_worker(self) -> None:
        if self.is_going and len(self._workers) < self.workload.concurrency:
            self._workers.add(asyncio.create_task(self._work()))

    async def _work(self) -> None:
        try:
            while self.is_going and any(self._waiting.values()):
                await self._judge_some(max(self._waiting, key=lambda name: len(self._waiting[name])))
                self.moved.set()
        except Exception as failure:
            self.failure = self.failure or failure
            self.moved.set()
        finally:
            # At once, so that a case which is added next does not count on this worker.
            self._workers -= {asyncio.current_task()}

    async def _judge_some(self, name: str) -> None:
        waiting, rubric = self._waiting[name], self._rubrics[name]
        cases = [waiting.popleft() for _ in range(min(len(waiting), self.workload.batch))]
        verdicts = await self._judge.judge(cases, rubric)
        for case, verdict in zip(cases, verdicts, strict=True):
            if not verdict.failed:
                self.known[name][digest_of(case)] = verdict
            for owner in self._owners[name].pop(case):
                self._keep(owner, name, verdict)
        if any(verdict.failed for verdict in verdicts):
            # A model judge returns what was paid for, and only at its next call says that it has halted.
            await self._judge.judge([], rubric)
