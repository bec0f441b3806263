"""Starting, watching and reading the runs of a study. Other apps need nothing else of this one.

Whatever is wrong with a pack, a model or a folder raises `FirsthandError` before anything is stored.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.judges.opening import models_of
from firsthand.packs import Pack, load_pack
from firsthand.packs.loading import read_pack
from firsthand.runs import run as library
from firsthand.runs.judging import rubric_names
from firsthand.runs.options import Options
from firsthand.runs.plan import Connections, connect, make_plan
from firsthand.runs.run import MANIFEST, REPORT, RESULTS, SUMMARY, TRIALS
from firsthand.runs.runner import answerable
from firsthand.web.accounts.models import User
from firsthand.web.core import clock
from firsthand.web.jobs import delivery
from firsthand.web.ledger.log import commit
from firsthand.web.runs import access, storage, tasks
from firsthand.web.runs.access import Access, Model, study_model
from firsthand.web.runs.chunks import LOGS
from firsthand.web.runs.erasing import delete, forget_frames, on_forgetting
from firsthand.web.runs.folders import REPORT_FILES, before_report, folder
from firsthand.web.runs.models import Run
from firsthand.web.runs.opening import Opened
from firsthand.web.runs.storage import Details
from firsthand.web.studies.models import Study

__all__ = [
    "MOST_TRIALS",
    "Model",
    "Progress",
    "adopt",
    "before_report",
    "cancel",
    "delete",
    "folder",
    "forget_frames",
    "judge",
    "on_forgetting",
    "progress",
    "refresh",
    "report_html",
    "resume",
    "start",
    "study_model",
    "summary",
]

# A run is planned while its request waits, and reported on in the server's memory.
MOST_TRIALS = 100_000
_MOST_FURTHER_BYTES = 32 * 2**20
# These name files or addresses. An address comes in a Model, together with the key that is meant for it.
_NOT_FROM_A_BROWSER = ("data", "charter", "base_url", "judge_base_url")
# The rest decide which trials there are.
_CHANGEABLE = (
    "judge",
    "concurrency",
    "retries",
    "timeout",
    "per_minute",
    "max_total_tokens",
    "max_cost",
    "price",
)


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
    installed = isinstance(pack, str) and pack in plugins.names("packs")
    if isinstance(pack, str):
        name, pack = (
            pack,
            load_pack(pack) if installed else read_pack(pack.encode(errors="replace"), "pack.yaml"),
        )
    access.refuse_data_files(pack)
    reach = Access(models=[Model(name=each) if isinstance(each, str) else each for each in models])
    checked = _checked(options, reach)
    # Only for the command that the report gives.
    server = next((model.base_url for model in reach.models if model.base_url), None)
    plan = make_plan(
        name if installed else f"{pack.name}.yaml",
        [model.name for model in reach.models],
        checked.model_copy(update={"base_url": server}),
        pack=pack,
        most_trials=MOST_TRIALS,
    )
    access.refuse_rubric_files(rubric_names(plan.trials))
    connections = connect(
        plan, lambda model, _: reach.open_audited(model, checked.timeout), reach.open_judging
    )
    opened = library.Run(Path(), plan.manifest, {trial.id: trial for trial in answerable(plan, connections)})

    def begin(run: Run) -> None:
        _commit(study, run)
        tasks.set_going(run, Run.Stage.ASKING)

    run = Run(study=study, by=by, source=source, options=plain(checked), access=reach.model_dump_json())
    return storage.create(run, opened, details_for(connections, checked), begin)


def adopt(study: Study, folder: Path, by: User | None, *, options: Mapping[str, Any] | None = None) -> Run:
    """Keep a run folder. Its report is written again by a job, since an uploaded page cannot be trusted.

    With a `judge` among the `options`, its replies are judged first.
    """
    opened = library.open_run(folder)
    if not 0 < len(opened.trials) <= MOST_TRIALS:
        raise BadInput(
            _("A run on the server holds from 1 to %(most)s trials, and this one has %(count)s.")
            % {"most": f"{MOST_TRIALS:,}", "count": f"{len(opened.trials):,}"}
        )
    used = opened.manifest.judge
    access.refuse_rubric_files([*rubric_names(opened.trials.values()), *(used.rubrics if used else ())])
    plugins.load("methods", opened.manifest.pack.method)
    further = _further_files(folder)
    reach = Access()
    checked = _checked({"judge": "none", **(options or {})}, reach)

    def begin(run: Run) -> None:
        storage.attach(run, further)
        Opened(run).judge()
        _commit(study, run, adopted=True)
        tasks.set_going(run, Run.Stage.JUDGING)

    run = Run(study=study, by=by, is_adopted=True, options=plain(checked))
    run.access = reach.model_dump_json() if checked.judge != "none" else ""
    return storage.create(run, opened, Details(), begin)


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

    `options` may change the judge, the pace and the budget; None lifts a limit. `models` may give one of the
    run's models a new key or address. An adopted run's models are never asked.
    """
    if unchangeable := sorted(set(options or ()) - set(_CHANGEABLE)):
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


def progress(run: Run) -> Progress:
    current = storage.fresh(run) or run
    details = storage.details_of(current)
    names = ("size", "answered", "failed", "to_judge", "judged")
    sums = current.chunks.aggregate(*(Sum(name) for name in names))
    size, answered, failed, to_judge, judged = (sums[f"{name}__sum"] or 0 for name in names)
    problems = list(
        dict.fromkeys(filter(None, [_(details.failure) if details.failure else "", *details.stops.values()]))
    )
    workers = delivery.workers_alive()
    return Progress(current.state, current.stage, size, answered, failed, to_judge, judged, problems, workers)


def summary(run: Run) -> dict[str, Any] | None:
    """As `summary.json` holds it. None until there is a report."""
    stored = storage.read_attachment(run, SUMMARY)
    return None if stored is None else dict(json.loads(stored))


def report_html(run: Run) -> bytes | None:
    """The self-contained page, in UTF-8. None until there is a report."""
    return storage.read_attachment(run, REPORT)


def plain(options: Options) -> dict[str, Any]:
    """Without what may hold a key."""
    return options.model_dump(mode="json", exclude=set(_NOT_FROM_A_BROWSER))


def details_for(connections: Connections, options: Options) -> Details:
    providers = connections.providers
    return Details(
        concurrency={model: options.concurrency or each.concurrency for model, each in providers.items()},
        local=[model for model, each in providers.items() if each.local],
    )


def _checked(options: Mapping[str, Any], reach: Access) -> Options:
    """A judge that comes as a Model is added to `reach`."""
    given = {name: value for name, value in options.items() if value is not None}
    if refused := [name for name in _NOT_FROM_A_BROWSER if given.pop(name, None)]:
        raise BadInput(_("The option %(option)s cannot be used on the server.") % {"option": refused[0]})
    if isinstance(model := given.get("judge"), Model):
        given["judge"], reach.judges, reach.judge_server = model.name, [model], model.base_url or None
    checked = Options.checked(given)
    access.refuse_saved_judge(checked.judge)
    if not {model.name for model in reach.judges} <= set(models_of(checked.judge)):
        reach.judges, reach.judge_server = [], None
    return checked


def _go_on(run: Run, options: Mapping[str, Any], models: Sequence[Model], stage: Run.Stage) -> None:
    with storage.locked(run) as current:
        if current is None or current.key is None:
            raise BadInput(_("Nothing is left of this run."))
        if not current.is_going:
            reach = Access.model_validate_json(current.access or "{}")
            replaced = {model.name: model for model in models}
            reach.models = [replaced.get(model.name, model) for model in reach.models]
            current.options = plain(_checked({**current.options, **options}, reach))
            current.access = reach.model_dump_json()
            opened = Opened(current)
            opened.judge()
            for model in current.models if stage == Run.Stage.ASKING else ():
                opened.provider(model)
            details = storage.details_of(current)
            details.stops, details.failure = {}, ""
            storage.set_details(current, details)
            storage.detach(current, REPORT_FILES)
            current.state, current.ended_at = Run.State.WAITING, None
            tasks.set_going(current, stage)
    run.refresh_from_db()


def _commit(study: Study, run: Run, **facts: Any) -> None:
    commit(study, "run", {"run": run.public_id, "pack": run.pack_name, "models": run.models, **facts})


def _further_files(folder: Path) -> dict[str, Path]:
    """Such as ratings. Not what is computed from the rest, and nothing that a link points at."""
    own = {MANIFEST, TRIALS, *LOGS, *REPORT_FILES, RESULTS, "workers.json"}
    found = {
        path.relative_to(folder).as_posix(): path
        for pattern in ("*.json", "*.jsonl", "ratings/*.json")
        for path in folder.glob(pattern)
        if path.is_file() and not (path.is_symlink() or path.parent.is_symlink() or path.name.startswith("."))
    }
    further = {name: path for name, path in found.items() if name not in own and len(name) <= 200}
    if len(further) > 100 or sum(path.stat().st_size for path in further.values()) > _MOST_FURTHER_BYTES:
        raise BadInput(_("Beside its trials and replies, a run folder may hold 100 files, of 32 MB in all."))
    return further
