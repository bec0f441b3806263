"""An audit from a terminal: handed to the workers, watched, and fetched back into its folder.

The folder is the original. The database holds a copy only until the run is fetched.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import DatabaseError, InterfaceError, connection

from firsthand.documents import read_text
from firsthand.errors import BadInput, Incomplete
from firsthand.providers import Provider, Server, split_model
from firsthand.reports.files import write_run_files
from firsthand.runs import handed
from firsthand.runs import run as library
from firsthand.runs.options import Options
from firsthand.runs.plan import Opener, Plan, connect, judge_server, make_plan, pack_for
from firsthand.runs.progress import Meter, shown
from firsthand.runs.runner import note_replies, open_store
from firsthand.runs.store import Store, locked
from firsthand.web.runs import access, engine, storage, tasks
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.models import Run

_LOOK_SECONDS = 0.25
_NO_WORKER = (
    "No worker is alive. The run waits for firsthand worker, unless a server on this database takes it."
)


def audit(
    pack: str,
    models: Sequence[str],
    folder: Path,
    options: Mapping[str, Any],
    tell: Callable[[str], None],
    *,
    detach: bool,
    cancel: bool,
) -> library.Run:
    """Raises Incomplete while the workers have the run and `detach` is set."""
    plan = make_plan(pack, models, Options.checked(options), pack=pack_for(pack, folder))
    if cancel and handed.handed_over_as(folder) is None:
        raise BadInput(f"The workers do not have the run in {folder}, so there is nothing to cancel.")
    with locked(folder):
        run = _with_workers(plan, folder, tell) or _hand_over(plan, folder)
        if cancel:
            engine.cancel(run)
        elif detach and run.stage:
            progress = engine.progress(run)
            if not progress.workers:
                tell(_NO_WORKER)
            raise Incomplete(
                f"The workers have the run: {progress.answered:,} of {progress.trials:,} trials answered. "
                "The same command fetches it."
            )
        _wait_for(run, tell)
        return _fetch(run, folder)


def _with_workers(plan: Plan, folder: Path, tell: Callable[[str], None]) -> Run | None:
    if (public_id := handed.handed_over_as(folder)) is None:
        return None
    run = Run.objects.filter(public_id=public_id, study=None).first()
    if run is None:
        raise BadInput(
            f"This database does not have the run in {folder}. Check DATABASE_URL, or delete {handed.NOTE} "
            "there to go on from what the folder holds."
        )
    if differences := library.read_manifest(folder).differences(plan.manifest):
        raise BadInput(f"{folder} holds a different run: {'; '.join(differences)}. Use another --out.")
    if run.options != access.plain(plan.options):
        tell(
            "The workers keep the judge, pace and limits that they were given. --cancel first to change them."
        )
    return run


def _hand_over(plan: Plan, folder: Path) -> Run:
    reach = Access(judge_server=judge_server(plan).url, from_terminal=True)
    connections = connect(plan, _noting(reach.models), _noting(reach.judges))
    # As a worker will, so that what cannot be handed over is refused here.
    connect(plan, reach.open_audited, reach.open_judging)
    with closing(open_store(plan, connections, folder)) as store:
        store.save_manifest()
    opened = store.run

    def begin(run: Run) -> None:
        tasks.set_going(run, Run.Stage.ASKING)
        handed.note_handed_over(folder, run.public_id)

    run = Run(options=access.plain(plan.options), access=reach.model_dump_json())
    return storage.create(run, opened, storage.Details.of(connections, plan.options), begin)


def _noting(models: list[Model]) -> Opener:
    """Opens a model as any audit does, and notes the key and the template that it found here."""

    def open_here(model: str, server: Server) -> Provider:
        provider = server.open(model)
        prefix, name = split_model(model)
        template = read_text(Path(name).expanduser()) if prefix == "http" else ""
        models.append(
            Model(
                name=model,
                base_url=server.url or "",
                key=provider.api_key,
                http_template=template,
                endpoint=provider.endpoint,
            )
        )
        return provider

    return open_here


def _wait_for(run: Run, tell: Callable[[str], None]) -> None:
    meters: dict[str, Meter] = {}
    had_workers = True
    with shown() as display:
        while True:
            try:
                now = engine.progress(run)
            except (DatabaseError, InterfaceError):
                # The workers outlast a restart of the database, and so does this.
                connection.close()
                time.sleep(1)
                continue
            if had_workers and not now.workers and now.stage:
                tell(_NO_WORKER)
            had_workers = bool(now.workers)
            counts = {
                "asking": (now.answered + now.failed, now.trials),
                "judging": (now.judged, now.to_judge),
            }
            for stage, (done, total) in counts.items():
                if stage not in meters and now.stage and done < total:
                    meters[stage] = display.start(f"{run.pack_name}: workers {stage}", total)
                if (meter := meters.get(stage)) and (meter.done, meter.total) != (done, total):
                    meter.done, meter.total = done - 1, total
                    meter.failed = now.failed if stage == "asking" else 0
                    display.advance(meter)
            if not now.stage:
                return
            time.sleep(_LOOK_SECONDS)


def _fetch(run: Run, folder: Path) -> library.Run:
    taken = storage.snapshot(run)
    taken.write_logs(folder)
    # The folder's own manifest is kept, since its charter may have been amended meanwhile.
    manifest = library.read_manifest(folder)
    manifest.models, manifest.judge = taken.details.models, taken.details.judge
    Store(library.Run(folder, manifest)).save_manifest()
    opened = library.open_run(folder)
    for use in opened.manifest.models:
        note_replies(use, opened)
    Store(opened).save_manifest()
    (folder / handed.NOTE).unlink()
    engine.delete(run)
    if failure := taken.details.failure:
        raise (BadInput if taken.details.exit_status == BadInput.exit_status else Incomplete)(failure)
    opened.stopped = list(dict.fromkeys(taken.details.stops.values()))
    write_run_files(opened)
    return opened
