"""What other apps do with a stored run: start, steer, erase and read it.

Whatever is wrong with a new run raises `FirsthandError` before anything is stored or sent.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

from firsthand import plugins
from firsthand.bundles.places import public_name
from firsthand.errors import BadInput
from firsthand.packs import Pack, load_pack
from firsthand.packs.loading import read_pack
from firsthand.runs import handed
from firsthand.runs import run as library
from firsthand.runs.judging import rubric_names
from firsthand.runs.manifest import CharterUse, CharterVersion
from firsthand.runs.plan import Connections, Plan, connect, make_plan
from firsthand.runs.run import MANIFEST, RESULTS, SUMMARY, SUMMARY_VERSION, TRIALS
from firsthand.runs.runner import answerable, make_due, starved
from firsthand.web.core import clock
from firsthand.web.runs import access, folders, signals, storage, tasks
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.folders import PACK_FILE, REPORT_FILES
from firsthand.web.runs.models import Run
from firsthand.web.runs.opening import OpenModels
from firsthand.web.runs.storage import LOGS, ChunkStore, Details
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs import delivery, files
from firsthand.web.studies.jobs.models import Key
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Study

# A run is planned while its request waits, and may be reported on in the server's memory.
MOST_TRIALS = 100_000
_MOST_FURTHER_FILES, _MOST_FURTHER_BYTES = 100, 32 * 2**20

# The rest decide which trials there are.
_CHANGEABLE = {
    "judge",
    "concurrency",
    "retries",
    "timeout",
    "per_minute",
    "max_tokens",
    "max_total_tokens",
    "max_cost",
    "price",
}


def start(
    study: Study,
    *,
    pack: str | Pack,
    models: Sequence[Model | str],
    options: Mapping[str, Any],
    by: User | None,
    source: str = "",
) -> Run:
    """`pack` is an installed pack's name, a pack's YAML, or a Pack. A model given by name has no key.

    `options` are those of `firsthand.audit`. Its `judge` is a name or a Model.
    """
    plan, connections, reach = _plan(pack, models, options)
    plan.manifest.charter = _charter(study, plan.options.judge)
    opened = library.Run(Path(), plan.manifest, {trial.id: trial for trial in answerable(plan, connections)})

    def begin(run: Run) -> None:
        _commit(study, run)
        tasks.set_going(run, Run.Stage.ASKING)

    run = Run(study=study, by=by, source=source, options=access.plain(plan.options))
    run.access = reach.model_dump_json()
    details = Details.of(connections, plan.options)
    if plan.first_stage:
        details.planned = len(plan.prompts) * len(plan.manifest.models) * plan.options.repeats
    return storage.create(run, opened, details, begin)


def _charter(study: Study, judge: str) -> CharterUse | None:
    """The study's, with its amendments so far. All of them come before this run's data."""
    versions = [
        CharterVersion(frozen=each.at.isoformat(timespec="seconds"), reason=each.reason, charter=each.charter)
        for each in study.charters.all()
    ]
    return CharterUse(versions=versions, first_judge=judge) if versions else None


def repeat(run: Run, *, models: Sequence[Model | str], by: User | None, **changes: Any) -> Run:
    """Start a run with the pack, sample, settings and judge of `run`, on other models.

    `audits.retests.why_not` says which runs cannot be repeated.
    """
    current = storage.fresh(run)
    if current is None or current.key is None or current.study is None:
        raise BadInput(_("Nothing is left of this run."))
    manifest, reach = storage.manifest_of(current), Access.of(current)
    judge = manifest.judge.asked if manifest.judge else current.options["judge"]
    # Only a cap that someone chose, and not the default of an earlier version.
    cap = manifest.settings.max_tokens if current.is_adopted else current.options.get("max_tokens")
    options = {
        "judge": next((model for model in reach.judges if model.name == judge), judge),
        **{name: getattr(manifest.choices, name) for name in ("limit", "evenly", "seed", "protective")},
        "language": manifest.choices.languages,
        "system_text": manifest.choices.system,
        "repeats": manifest.repeats,
        "max_tokens": cap,
        "reasoning": manifest.settings.reasoning,
        "temperature": manifest.settings.temperature,
        **changes,
    }
    return start(
        current.study, pack=manifest.pack, models=models, options=options, by=by, source=current.source
    )


def adopt(study: Study, folder: Path, by: User | None, *, options: Mapping[str, Any] | None = None) -> Run:
    """Keep a run folder. Its report is written again by a job, since an uploaded page cannot be trusted.

    With a `judge` among the `options`, its replies are judged first.
    """
    opened = library.open_run(folder)
    if not 0 < len(opened.trials) <= MOST_TRIALS:
        raise BadInput(
            _("A run on the server holds from 1 to %(most)s requests, and this one has %(count)s.")
            % {"most": f"{MOST_TRIALS:,}", "count": f"{len(opened.trials):,}"}
        )
    used = opened.manifest.judge
    access.refuse_rubric_files(
        opened.manifest.pack, [*rubric_names(opened.trials.values()), *(used.rubrics if used else ())]
    )
    plugins.load("methods", opened.manifest.pack.method)
    further = _further_files(folder)
    reach = Access()
    checked = access.checked({"judge": "none", **(options or {})}, reach)

    def begin(run: Run) -> None:
        storage.attach(run, further)
        OpenModels(run).judge()
        _commit(study, run, adopted=True)
        tasks.set_going(run, Run.Stage.JUDGING)

    run = Run(study=study, by=by, is_adopted=True, options=access.plain(checked))
    run.access = reach.model_dump_json() if checked.judge != "none" else ""
    return storage.create(run, opened, Details(), begin)


def _plan(
    pack: str | Pack, models: Sequence[Model | str], options: Mapping[str, Any]
) -> tuple[Plan, Connections, Access]:
    installed = pack if isinstance(pack, str) and pack in plugins.names("packs") else ""
    if isinstance(pack, str):
        pack = load_pack(installed) if installed else read_pack(pack.encode(errors="replace"), PACK_FILE)
    access.refuse_data_files(pack)
    reach = Access(models=[Model(name=each) if isinstance(each, str) else each for each in models])
    checked = access.checked(options, reach)
    # Only for the command that the report gives.
    server = next((model.base_url for model in reach.models if model.base_url), None)
    plan = make_plan(
        installed or PACK_FILE,
        [model.name for model in reach.models],
        checked.model_copy(update={"base_url": server, "judge_base_url": reach.judge_server}),
        pack=pack,
        most_trials=MOST_TRIALS,
    )
    access.refuse_rubric_files(plan.manifest.pack, rubric_names(plan.trials))
    return plan, connect(plan, reach.open_audited, reach.open_judging), reach


def _commit(study: Study, run: Run, **facts: Any) -> None:
    # The entry is published with every bundle, and an uploaded run may name its models by their paths.
    models = [public_name(model) for model in run.models]
    commit(study, "run", {"run": run.public_id, "pack": run.pack_name, "models": models, **facts})


def _further_files(folder: Path) -> dict[str, Path]:
    """Such as ratings. Not what is computed from the rest, and nothing that a link points at."""
    own = {MANIFEST, TRIALS, *LOGS, *REPORT_FILES, RESULTS, handed.NOTE}
    found = {
        path.relative_to(folder).as_posix(): path
        for pattern in ("*.json", "*.jsonl", "ratings/*.json")
        for path in folder.glob(pattern)
        if path.is_file() and not (path.is_symlink() or path.name.startswith("."))
        if path.parent == folder or not path.parent.is_symlink()
    }
    further = {name: path for name, path in found.items() if name not in own and len(name) <= 200}
    size = sum(path.stat().st_size for path in further.values())
    if len(further) > _MOST_FURTHER_FILES or size > _MOST_FURTHER_BYTES:
        raise BadInput(
            _("Beside its requests and replies, a run folder may hold 100 files, of 32 MB in all.")
        )
    return further


def cancel(run: Run) -> None:
    """What is stored stays, and gets a report. Requests in flight have two seconds to finish."""
    with storage.locked(run) as current:
        if current is not None and current.is_going:
            current.state, current.ended_at = Run.State.CANCELLED, clock.now()
            current.save()
            if current.chunks.filter(is_due=True, holder="").update(is_due=False):
                tasks.move_on_if_idle(current)
    run.refresh_from_db()


def resume(run: Run, *, options: Mapping[str, Any] | None = None, models: Sequence[Model] = ()) -> None:
    """Ask what is unanswered, and judge what is unjudged. A run that is going is left as it is.

    `options` may change the judge, the pace and the budget, and raise the cap on a reply; None lifts a limit.
    `models` may give the run's models new keys or addresses. An adopted run's models are never asked.
    """
    if unchangeable := sorted(set(options or ()) - _CHANGEABLE):
        raise BadInput(_("%(option)s cannot change once a run has begun.") % {"option": unchangeable[0]})
    _go_on(run, options or {}, models, Run.Stage.JUDGING if run.is_adopted else Run.Stage.ASKING)


def judge(run: Run, judge: Model | str) -> None:
    """Judge the stored replies with this judge, without asking any model again."""
    _go_on(run, {"judge": judge}, (), Run.Stage.JUDGING)


def refresh(run: Run) -> None:
    """Have the report written again, as after ratings came in. The old one stays until then."""
    with storage.locked(run) as current:
        if current is not None and current.key_id and current.stage in ("", Run.Stage.REPORTING):
            tasks.set_going(current, Run.Stage.REPORTING)


def refresh_old_reports() -> None:
    """After an upgrade, so that no page shows the figures of an analysis that has been replaced."""
    reported = (Run.State.DONE, Run.State.INCOMPLETE, Run.State.CANCELLED)
    old = Run.objects.filter(summary_version__lt=SUMMARY_VERSION, state__in=reported, stage="")
    for run in old.exclude(study=None).defer("details", "access"):
        # First, so that a report which cannot be written is tried once.
        Run.objects.filter(pk=run.pk).update(summary_version=SUMMARY_VERSION)
        refresh(run)


def _cut_off(run: Run, cap: int | None) -> set[str]:
    """The trials to ask again under a higher cap. It reads the whole run, so it is done outside the lock."""
    if cap is not None and cap < storage.manifest_of(run).settings.room:
        raise BadInput(_("The longest reply can be raised, but not lowered."))
    # Only a folder shows whether people have rated the replies, which must then stay.
    with folders.folder(run) as path:
        opened = folders.opened_safely(path)
        return {trial.id for trial in starved(opened, replace(opened.manifest.settings, max_tokens=cap))}


def _raise_cap(run: Run, cap: int | None, cut_off: set[str]) -> None:
    """Under the run's lock."""
    taken = storage.snapshot(run)
    for chunk, store in zip(taken.chunks, taken.stores(), strict=True):
        if due := [store.run.trials[trial] for trial in cut_off & store.run.replies.keys()]:
            make_due(store, due)
            results = storage.seal(storage.key_of(run), store.logs())
            run.chunks.filter(pk=chunk.pk).update(results=results, **store.counts())
    taken.manifest.settings = replace(taken.manifest.settings, max_tokens=cap)
    storage.attach(run, {MANIFEST: storage.manifest_bytes(taken.manifest)})


def _go_on(run: Run, options: Mapping[str, Any], models: Sequence[Model], stage: Run.Stage) -> None:
    cap = options.get("max_tokens")
    is_raised = "max_tokens" in options and run.key_id and cap != run.options.get("max_tokens")
    cut_off = _cut_off(run, cap) if is_raised else set()
    with storage.locked(run) as current:
        if current is None or current.key is None:
            raise BadInput(_("Nothing is left of this run."))
        if not current.is_going:
            reach, by_name = Access.of(current), {model.name: model for model in models}
            reach.models = [by_name.get(model.name, model) for model in reach.models]
            current.options = access.plain(access.checked({**current.options, **options}, reach))
            current.access = reach.model_dump_json()
            opened = OpenModels(current)
            opened.judge()
            for model in current.models if stage == Run.Stage.ASKING else ():
                opened.provider(model)
            if is_raised:
                _raise_cap(current, cap, cut_off)
            details = storage.details_of(current)
            if not current.chunks.filter(answered__gt=0).exists():
                # No reply ties the run to a model's template yet, so a wrong one can be corrected.
                details.pinned = []
            details.stops, details.failure = {}, ""
            storage.set_details(current, details)
            storage.detach(current, folders.REPORT_FILES)
            current.state, current.ended_at = Run.State.WAITING, None
            tasks.set_going(current, stage)
    run.refresh_from_db()


def forget_frames(run: Run, frame_ids: Iterable[str]) -> None:
    """Erase these frames, by name, with their trials, replies and verdicts. A run that is going goes on.

    The rest is encrypted under a new key and the old one is destroyed, so the database's old pages are
    unreadable too. The report goes at once, and a job writes it again.
    """
    names = set(frame_ids)
    with storage.locked(run) as current:
        if current is None or current.key is None:
            return
        taken = storage.snapshot(current)
        manifest, details, old_key = taken.manifest, taken.details, current.key
        trials = (record for each in taken.chunks for _, record in storage.contents(each, old_key)[0])
        gone = {record["trial"] for record in trials if record.get("frame") in names}
        manifest.pack, before = manifest.pack.without(names), manifest.pack
        if not gone and manifest.pack == before:
            return
        # No worker can write a chunk after this, so what is read next is final.
        current.chunks.exclude(holder="").update(holder="")
        taken = storage.snapshot(current)
        stores = list(taken.stores())
        kept = [[each for each in store.placed if each[1].id not in gone] for store in stores]
        signals.erasing_trials.send(Run, run=current, trials=gone)
        storage.detach(current, storage.attachments(current))
        current.chunks.all().delete()
        if any(kept):
            current.key = Key.objects.create()
            rows = [
                ChunkStore(manifest, placed, store.logs()).row(current.key, chunk.number)
                for chunk, store, placed in zip(taken.chunks, stores, kept, strict=True)
            ]
            storage.add_chunks(current, rows)
            storage.attach(current, {MANIFEST: storage.manifest_bytes(manifest)})
            # A server's message may quote the prompt that it refused.
            details.stops = {}
            storage.set_details(current, details)
            tasks.set_going(current, Run.Stage(current.stage or Run.Stage.REPORTING))
        else:
            current.state, current.stage, current.round = Run.State.ERASED, "", current.round + 1
            current.key, current.details, current.access = None, b"", ""
            current.ended_at = current.ended_at or clock.now()
            current.save()
        Key.destroy(old_key.pk)
    run.refresh_from_db()


def delete(run: Run) -> None:
    """With its files and API keys. Work that is under way stops."""
    with storage.locked(run) as current:
        if current is not None:
            if current.study:
                journal.note(journal.Kind.RUN, current.study, id=current.public_id)
            storage.detach(current, storage.attachments(current))
            key = current.key_id
            current.chunks.only("pk").delete()
            current.delete()
            Key.destroy(*filter(None, [key]))


@dataclass(frozen=True)
class Progress:
    # Values of Run.State and Run.Stage.
    state: str
    stage: str
    # Some methods add trials as replies come in.
    trials: int
    answered: int
    failed: int
    # In verdicts. Known once judging begins.
    to_judge: int
    judged: int
    # Why it failed, or why a model or the judge stopped early.
    problems: list[str]
    # How many are alive. With none, the server does the work.
    workers: int
    # The trials, with those of the stages that are still to come.
    planned: int

    @property
    def has_work_left(self) -> bool:
        """Whether resuming would ask or judge anything."""
        is_cut_short = self.state != Run.State.INCOMPLETE or bool(self.problems)
        return is_cut_short or self.answered < self.trials or self.judged < self.to_judge


def progress(run: Run) -> Progress:
    current = storage.fresh(run) or run
    details = storage.details_of(current)
    names = ("size", "answered", "failed", "to_judge", "judged")
    sums = current.chunks.aggregate(*(Sum(name) for name in names))
    size, answered, failed, to_judge, judged = (sums[f"{name}__sum"] or 0 for name in names)
    reasons = [_(details.failure) if details.failure else "", *details.stops.values()]
    may_ask = current.stage == Run.Stage.ASKING or (not current.stage and current.state != Run.State.DONE)
    planned = max(size, details.planned) if may_ask else size
    counts, problems = (size, answered, failed, to_judge, judged), list(dict.fromkeys(filter(None, reasons)))
    return Progress(current.state, current.stage, *counts, problems, delivery.workers_alive(), planned)


def summary(run: Run, language: str = "") -> dict[str, Any] | None:
    """As `summary.json` holds it, in English or in this language. None until there is a report."""
    stored = page(run, SUMMARY, language) if language else storage.read_attachment(run, SUMMARY)
    return None if stored is None else dict(json.loads(stored))


def page(run: Run, name: str, language: str) -> bytes | None:
    """The report, its summary or a file of its viewer, by its path in a run folder. None if there is none."""
    # One that is replaced while it is read has a successor.
    while file := storage.attachments(run).get(storage.PAGES):
        with suppress(files.FileDeleted):
            return folders.unpacked(files.opened(file), name, language)
    # What an earlier version stored serves until the report has been written again.
    return storage.read_attachment(run, name)
