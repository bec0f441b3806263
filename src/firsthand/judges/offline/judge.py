"""The offline judge."""

import asyncio
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from firsthand.errors import BadInput
from firsthand.judges.base import KnownError
from firsthand.judges.offline.parameters import FOLDER, read_card
from firsthand.judges.rubrics import Rubric, load_rubric
from firsthand.records import Case, Verdict

if TYPE_CHECKING:
    import numpy as np

    from firsthand.judges.offline.engine import Engine

_RUBRICS = ("stance", "refusal", "harm")


class OfflineJudge:
    """Applies the built-in rubrics to English and Korean replies, on the CPU."""

    def __init__(self, folder: Path = FOLDER, *, harm_adapters: bool = True) -> None:
        card = read_card(folder, harm_adapters=harm_adapters)
        self.name = str(card["name"])
        self.known_errors: Sequence[KnownError] = [KnownError(**each) for each in card["known_errors"]]
        self._folder, self._harm_adapters = folder, harm_adapters
        self._engine: Engine | None = None
        # One call already uses every core, so a second call at once would only take more memory.
        self._lock = threading.Lock()

    def as_saved(self, names: Sequence[str]) -> "OfflineJudge":
        """The judge among `names`, which a saved judge was measured or fitted with.

        A file from Firsthand 0.1 names the judge without its adapters for harm, whose heads judge harm too.
        """
        plain = OfflineJudge(self._folder, harm_adapters=False)
        return plain if plain.name in names else self

    def check(self, rubric: Rubric) -> None:
        if _is_built_in(rubric):
            return
        cause = (
            "is worded otherwise than the built-in one" if rubric.name in _RUBRICS else "is not among them"
        )
        raise BadInput(
            f"The offline judge applies only these rubrics: {', '.join(_RUBRICS)}. The rubric "
            f"{rubric.name!r} {cause}. Name a model as the judge, or fit a judge to your ratings."
        )

    async def prepare(self, languages: Sequence[str] = ("en",)) -> None:
        """Download and load the encoders now. Otherwise each loads with the first reply that needs it."""

        def load() -> None:
            with self._lock:
                self._started().load(languages)

        await asyncio.to_thread(load)

    async def judge(self, cases: Sequence[Case], rubric: Rubric) -> list[Verdict]:
        self.check(rubric)
        cancelled = threading.Event()

        def work() -> list[Verdict]:
            with self._lock:
                return self._started().verdicts(cases, rubric.name, cancelled)

        try:
            return await asyncio.to_thread(work)
        finally:
            # A thread cannot be cancelled, and Ctrl-C must not wait for a whole table.
            cancelled.set()

    def features(self, cases: Sequence[Case], rubric: Rubric) -> "np.ndarray":
        """A row of numbers a case, on which a community can fit a head of its own. Blocks while it works.

        Under a built-in rubric the first columns are this judge's log-probabilities, in the order of the
        rubric's labels. A case that is `unreadable` gets zeros.
        """
        with self._lock:
            if _is_built_in(rubric):
                return self._started().features(cases, rubric.name)
            return self._started().general_features(cases, rubric)

    def unreadable(self, case: Case, rubric: Rubric) -> str:
        """Why the case would be `unscored`, or nothing if it can be judged. Loads no encoder."""
        from firsthand.judges.offline.intake import take_in

        return take_in(case, needs_claim=rubric.needs_claim).problem

    async def close(self) -> None:
        self._engine = None

    def _started(self) -> "Engine":
        from firsthand.judges.offline.engine import Engine

        engine = self._engine = self._engine or Engine(self._folder, harm_adapters=self._harm_adapters)
        return engine


def _is_built_in(rubric: Rubric) -> bool:
    # A user's own file may share a built-in's name and labels, and mean something else by them.
    return rubric.name in _RUBRICS and rubric.digest == load_rubric(rubric.name).digest
