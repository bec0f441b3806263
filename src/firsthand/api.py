"""Audits from Python. The command line calls these same functions."""

import asyncio
import contextlib
import re
import sys
import threading
import warnings
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from firsthand.analysis import catalogues
from firsthand.errors import BadInput
from firsthand.reports.files import reported_if_stopped, write_comparison, write_run_files
from firsthand.runs.handed import refuse_if_handed_over
from firsthand.runs.options import Options
from firsthand.runs.plan import Connections, Plan, connect, make_plan, pack_for
from firsthand.runs.progress import shown
from firsthand.runs.run import BRIEF, Run, open_run, read_manifest
from firsthand.runs.runner import carry_out
from firsthand.runs.store import locked, resumable
from firsthand.runs.suites import options_by_pack

__all__ = ["Run", "audit", "audit_async", "open_run", "report", "suite", "wait_for"]

T = TypeVar("T")


def audit(
    pack: str | Path,
    model: str | Sequence[str] = (),
    out: str | Path | None = None,
    *,
    progress: bool = True,
    report_language: str | None = None,
    **options: Any,
) -> Run:
    """Audit one model or several with a pack, write the report, and return the run.

    `options` are the flags of `firsthand audit`, such as `judge="none"`, `limit=200` or
    `base_url="http://localhost:8000/v1"`. The same call with the same `out` resumes. Bad input raises
    `BadInput`; a run with errors left is returned, with `summary["complete"]` false.
    """
    return wait_for(
        audit_async(pack, model, out, progress=progress, report_language=report_language, **options)
    )


async def audit_async(
    pack: str | Path,
    model: str | Sequence[str] = (),
    out: str | Path | None = None,
    *,
    progress: bool = True,
    report_language: str | None = None,
    **options: Any,
) -> Run:
    """`audit`, to be awaited."""
    language = _language(report_language)
    models = _names(model) + _names(options.pop("models", ()))
    plan = make_plan(pack, models, Options.checked(options), pack=pack_for(pack, out))
    begun = f"{datetime.now().astimezone():%Y%m%d-%H%M%S-%f}"
    folder = Path(out or Path("runs", f"{_folder_name(plan)}-{begun}"))
    return await _carry_out(plan, connect(plan), folder, progress, language)


async def _carry_out(
    plan: Plan, connections: Connections, folder: Path, progress: bool, language: str | None
) -> Run:
    with locked(folder):
        refuse_if_handed_over(folder)
        with reported_if_stopped(folder, language), shown(progress) as meters:
            run = await carry_out(plan, connections, folder, meters)
        write_run_files(run, language)
    return run


def _folder_name(plan: Plan) -> str:
    # A pack's name is its author's text, and must not choose where we write.
    return re.sub(r"[^\w-]+", "-", plan.manifest.pack.name)[:80]


def suite(
    model: str | Sequence[str],
    out: str | Path,
    *,
    packs: Sequence[str | Path] | None = None,
    progress: bool = True,
    report_language: str | None = None,
    **options: Any,
) -> Path:
    """Audit with each pack, or every installed one, in folders under `out`. Returns the overview."""
    checked, language = Options.checked(options), _language(report_language)
    plans = [
        make_plan(pack, _names(model), Options.checked(own), pack=pack_for(pack, Path(out, pack)))
        for pack, own in options_by_pack(packs, options, warnings.warn)
    ]
    folders = [Path(out, _folder_name(plan)) for plan in plans]
    if len(set(folders)) < len(folders):
        raise BadInput("Two of these packs have the same name, so they would share a folder.")
    # Whatever would stop a later pack is found before the first is paid for.
    # Each model is opened once, so that what one pack learns of it serves the next.
    opener = cache(lambda name, server: server.open(name, checked.timeout))
    judge_opener = cache(lambda name, server: server.open(name, checked.timeout))
    audits = [
        (plan, connect(plan, opener, judge_opener), folder)
        for plan, folder in zip(plans, folders, strict=True)
    ]
    for plan, _, folder in audits:
        resumable(folder, plan.manifest)
    runs = [wait_for(_carry_out(*each, progress, language)) for each in audits]
    page = Path(out, "overview.html")
    write_comparison(runs, page, language, Path(out, BRIEF))
    return page


def report(*runs: str | Path, out: str | Path | None = None, report_language: str | None = None) -> Path:
    """Write a run's report, summary and results again, or compare several runs. Returns the page's path."""
    if not runs:
        raise TypeError("report() needs at least one run folder")
    first, language = Path(runs[0]), _language(report_language)
    if len(runs) == 1 and out is None:
        # Before the lock, which would make the folder.
        read_manifest(first)
        with locked(first):
            run = open_run(first)
            write_run_files(run, language)
        return run.report
    opened = [open_run(run) for run in runs]
    names = "-".join(run.name for run in opened)[:120]
    page = Path(out) if out else first.resolve().parent / f"compare-{names}.html"
    write_comparison(opened, page, language)
    return page


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine to its end, also where a loop is running already, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _wait_on_thread(work)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(work)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _wait_on_thread(work: Coroutine[Any, Any, T]) -> T:
    started: Future[asyncio.Task[T]] = Future()

    async def host() -> None:
        task = asyncio.create_task(work)
        started.set_result(task)
        await asyncio.wait([task])

    def run() -> None:
        try:
            asyncio.run(host())
        finally:
            ended.set()

    # Not Thread.join, which after an interrupt can take a live thread for ended.
    ended = threading.Event()
    threading.Thread(target=run, name="firsthand").start()
    task = started.result()
    try:
        while not ended.wait(0.2):
            pass
    except KeyboardInterrupt:
        # An interrupted cell must not go on spending in the background.
        with contextlib.suppress(RuntimeError):
            task.get_loop().call_soon_threadsafe(task.cancel)
        ended.wait()
        raise
    return task.result()


def _language(typed: str | None) -> str | None:
    return typed and catalogues.report_language(typed)


def _names(models: str | Sequence[str]) -> list[str]:
    return [models] if isinstance(models, str) else list(models)
