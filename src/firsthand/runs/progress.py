"""Showing how far a run has got."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.table import Table

_LINE_SECONDS = 15


@dataclass(slots=True)
class Meter:
    """The counts of one piece of work. The runner only adds to them; a display reads them at its own pace."""

    label: str
    total: int
    done: int = 0
    failed: int = 0
    retries: int = 0

    def retry(self) -> None:
        self.retries += 1

    def __str__(self) -> str:
        return f"{self.done:,}/{self.total:,} done, {self.failed:,} failed, {self.retries:,} retries"


class Progress:
    """Shows nothing."""

    def tell(self, message: str) -> None:
        pass

    def start(self, label: str, total: int) -> Meter:
        return Meter(label, total)

    def advance(self, meter: Meter, failed: bool = False) -> None:
        meter.done += 1
        meter.failed += failed


class _Shown(Progress):
    def tell(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


class _Lines(_Shown):
    """For a log file or a notebook: a line now and then."""

    def __init__(self) -> None:
        self._printed = time.monotonic()

    def advance(self, meter: Meter, failed: bool = False) -> None:
        super().advance(meter, failed)
        if meter.done == meter.total or time.monotonic() - self._printed > _LINE_SECONDS:
            self._printed = time.monotonic()
            self.tell(f"{meter.label}: {meter}")


class _Bars(_Shown):
    def __init__(self) -> None:
        self._meters: list[tuple[Meter, float]] = []

    def start(self, label: str, total: int) -> Meter:
        meter = super().start(label, total)
        self._meters.append((meter, time.monotonic()))
        return meter

    def __rich__(self) -> "Table":
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        grid = Table.grid(padding=(0, 1))
        for meter, started in self._meters:
            if not meter.total:
                continue
            left = ""
            if 0 < meter.done < meter.total:
                seconds = round((time.monotonic() - started) * (meter.total / meter.done - 1))
                left = f", {seconds // 60}:{seconds % 60:02d} left"
            bar = ProgressBar(meter.total, meter.done, width=20)
            grid.add_row(Text(meter.label), bar, Text(f"{meter}{left}"))
        return grid


@contextmanager
def shown(wanted: bool = True) -> Iterator[Progress]:
    """Progress on standard error: bars in a terminal, lines elsewhere."""
    if not wanted:
        yield Progress()
    elif not sys.stderr.isatty():
        yield _Lines()
    else:
        from rich.console import Console
        from rich.live import Live

        bars = _Bars()
        with Live(bars, console=Console(stderr=True), refresh_per_second=4):
            yield bars
