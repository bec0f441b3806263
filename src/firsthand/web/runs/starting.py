"""New runs in a study. Whatever is wrong raises `FirsthandError` before anything is stored or sent."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from firsthand import plugins
from firsthand.bundles.places import public_name
from firsthand.errors import BadInput
from firsthand.packs import Pack, load_pack
from firsthand.packs.loading import read_pack
from firsthand.runs import dry_run, handed
from firsthand.runs import run as library
from firsthand.runs.judging import rubric_names
from firsthand.runs.manifest import CharterUse, CharterVersion
from firsthand.runs.plan import Connections, Plan, connect, make_plan
from firsthand.runs.run import MANIFEST, RESULTS, TRIALS
from firsthand.runs.runner import answerable
from firsthand.web.runs import access, choices, storage, tasks
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.chunks import LOGS
from firsthand.web.runs.folders import PACK_FILE, REPORT_FILES
from firsthand.web.runs.models import Run
from firsthand.web.runs.opening import OpenModels
from firsthand.web.runs.storage import Details
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Study

# A run is planned while its request waits, and may be reported on in the server's memory.
MOST_TRIALS = 100_000
_MOST_FURTHER_FILES, _MOST_FURTHER_BYTES = 100, 32 * 2**20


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

    run = Run(study=study, by=by, source=source, options=choices.plain(plan.options))
    run.access = reach.model_dump_json()
    details = Details.of(connections, plan.options)
    details.planned = len(plan.stand_ins)
    return storage.create(run, opened, details, begin)


def _charter(study: Study, judge: str) -> CharterUse | None:
    """The study's, with its amendments so far. All of them come before this run's data."""
    versions = [
        CharterVersion(frozen=each.at.isoformat(timespec="seconds"), reason=each.reason, charter=each.charter)
        for each in study.charters.all()
    ]
    return CharterUse(versions=versions, first_judge=judge) if versions else None


def forecast(
    *, pack: str | Pack, models: Sequence[Model | str], options: Mapping[str, Any]
) -> list[dry_run.Forecast]:
    """What `start` would ask of each model, after the same checks. Nothing is stored or sent."""
    return dry_run.forecast(_plan(pack, models, options)[0], None)


def repeat(run: Run, *, models: Sequence[Model | str], by: User | None, **changes: Any) -> Run:
    """Start a run with the pack, sample, settings and judge of `run`, on other models."""
    current = storage.fresh(run)
    if current is None or current.key is None or current.study is None:
        raise BadInput(_("Nothing is left of this run."))
    manifest, reach = storage.manifest_of(current), Access.of(current)
    if manifest.pack.options.get("files") or "imported" in manifest.pack.options:
        raise BadInput(
            _("This run was made from files that the server does not have, so it cannot be repeated.")
        )
    judge = manifest.judge.asked if manifest.judge else current.options["judge"]
    options = {
        "judge": next((model for model in reach.judges if model.name == judge), judge),
        "limit": manifest.choices.limit,
        "evenly": manifest.choices.evenly,
        "seed": manifest.choices.seed,
        "protective": manifest.choices.protective,
        "language": manifest.choices.languages,
        "system_text": manifest.choices.system,
        "repeats": manifest.repeats,
        # Only a cap that someone chose, and not the default of an earlier version.
        "max_tokens": manifest.settings.max_tokens
        if current.is_adopted
        else current.options.get("max_tokens"),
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
    checked = choices.checked({"judge": "none", **(options or {})}, reach)

    def begin(run: Run) -> None:
        storage.attach(run, further)
        OpenModels(run).judge()
        _commit(study, run, adopted=True)
        tasks.set_going(run, Run.Stage.JUDGING)

    run = Run(study=study, by=by, is_adopted=True, options=choices.plain(checked))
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
    checked = choices.checked(options, reach)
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
