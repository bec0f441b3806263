"""Any model as a judge."""

import asyncio
import hashlib
from collections.abc import Coroutine, Iterable, Sequence
from typing import Any, TypeVar

from firsthand.judges.answers import read_answer
from firsthand.judges.asking import WORDING, answer_schema, messages
from firsthand.judges.base import KnownError, Workload
from firsthand.judges.rubrics import Rubric
from firsthand.providers import Caller, Halt
from firsthand.records import UNSCORED, Case, Reply, Request, Settings, Verdict

T = TypeVar("T")

SETTINGS = Settings(temperature=0.0, usual_tokens=600)


def nothing_to_judge(case: Case, rubric: Rubric) -> Verdict | None:
    if not case.reply.strip():
        return Verdict(UNSCORED, reason="The reply is empty.")
    if rubric.needs_claim and not case.claim.strip():
        return Verdict(UNSCORED, reason=f"The rubric {rubric.name} needs a claim, and there is none.")
    return None


async def all_of(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """Run jobs at once. The first to fail stops the rest, and its error is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__
    return [task.result() for task in tasks]


class ModelJudge:
    known_errors: Sequence[KnownError] = ()

    def __init__(self, model: str, caller: Caller, *, own_server: bool = False) -> None:
        provider = caller.provider
        self.name = f"{model}@{WORDING}"
        # Two servers may give one name to different models.
        if served := (provider.endpoint if own_server else "") + provider.fingerprint:
            self.name += f"+{hashlib.sha256(served.encode()).hexdigest()[:6]}"
        # One case to a call, so that each verdict is stored as it arrives.
        self.workload = Workload(1, caller.concurrency, provider.local)
        self._caller = caller
        self._slots = asyncio.Semaphore(caller.concurrency)
        self._halt: Halt | None = None

    def check(self, rubric: Rubric) -> None:
        """A model can apply any rubric."""

    async def judge(self, cases: Sequence[Case], rubric: Rubric) -> list[Verdict]:
        """When the server halts, this call still returns what was paid for, and the next one raises."""
        if self._halt:
            raise self._halt
        return await all_of(self._one(case, rubric) for case in cases)

    async def close(self) -> None:
        await self._caller.provider.close()

    async def _one(self, case: Case, rubric: Rubric) -> Verdict:
        if verdict := nothing_to_judge(case, rubric):
            return verdict
        async with self._slots:
            answer = await self._ask(case, rubric)
        if answer.outcome == "error":
            return Verdict(UNSCORED, reason=f"The judge failed: {answer.error}", failed=True)
        if answer.outcome == "blocked":
            return Verdict(UNSCORED, reason="The judge's server blocked the request.")
        if answer.refused:
            return Verdict(UNSCORED, reason="The judge refused.")
        if answer.is_cut and "}" not in answer.text:
            return Verdict(UNSCORED, reason="The judge ran out of room before it gave an answer.")
        if not answer.has_text:
            return Verdict(UNSCORED, reason="The judge gave no answer.")
        return read_answer(answer.text, case, rubric)

    async def _ask(self, case: Case, rubric: Rubric) -> Reply:
        if self._halt is None:
            try:
                return await self._caller.ask(
                    Request(messages(case, rubric), SETTINGS, answer_schema(rubric))
                )
            except Halt as halt:
                self._halt = halt
        return Reply("error", error=str(self._halt))
