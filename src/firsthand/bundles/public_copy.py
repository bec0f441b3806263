"""The copy of a run that is published. Its report, summary and table are made afresh from this copy."""

import json
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from firsthand.bundles.places import HIDDEN, Places, base_name
from firsthand.bundles.run_claims import RECORDS
from firsthand.records import UNSCORED
from firsthand.reports import imported
from firsthand.runs import run as files
from firsthand.runs.log import line, read_log, replace_file, write_json
from firsthand.runs.ratings import save_ratings, stored_ratings
from firsthand.runs.run import Run

Record = dict[str, Any]
_NAMES = {"model", "served_model", "settings_used", "rubric", "further_rubrics"}


def write_public_copy(run: Run, folder: Path, logged: Collection[str]) -> None:
    """The run's own records, with no path, address or rater's name.

    `logged` names stand in a charter in the run's ledger, which cannot be changed.
    """
    manifest = json.loads((run.path / files.MANIFEST).read_bytes())
    judge = run.manifest.judge
    # A system prompt is among the run's choices, and is no file's name.
    told = {m.content for trial in run.trials.values() for m in trial.prompt.messages if m.role == "system"}
    models = [model.name for model in run.manifest.models]
    places = Places(models, unchanged={*logged, *told})
    for name in [judge.name, *judge.rubrics] if judge else []:
        places.apart(name)
    folder.mkdir()
    write_json(folder / files.MANIFEST, _manifest(manifest, places))
    is_import = imported.OPTION in run.manifest.pack.options
    for name in RECORDS:
        if name != files.MANIFEST and (run.path / name).exists():
            replace_file(folder / name, _lines(run.path / name, lambda it: _record(it, places, is_import)))
    if rated := stored_ratings(run):
        raters = list(dict.fromkeys(rater for ratings in rated for rater in ratings.labels))
        for each in rated:
            each.labels = {f"rater {raters.index(rater) + 1}": said for rater, said in each.labels.items()}
            for stratum in each.strata:
                stratum.cell = [places.name(it) if it in models else it for it in stratum.cell]
        save_ratings(folder, rated)


def _manifest(manifest: Record, places: Places) -> Record:
    """Every text is read as a name, whatever its field, except in the pack and the charter."""
    pack, charter = manifest["pack"], manifest.get("charter")
    public: Record = places.within(manifest | {"pack": None, "charter": None})
    public["pack_source"] = base_name(manifest["pack_source"])
    for model in public["models"]:
        # One that was given as a variable is stored without its scheme.
        model["endpoints"] = [HIDDEN] if any(model.get("endpoints", ())) else []
    for key in ("groups", "system_file", "rubric"):
        if typed := manifest["choices"].get(key):
            public["choices"][key] = base_name(typed)
    options = pack.get("options", {})
    for holder in (public["choices"], options):
        if isinstance(data := holder.get("data"), str | list):
            holder["data"] = base_name(data) if isinstance(data, str) else [base_name(str(it)) for it in data]
    if origin := options.get(imported.OPTION):
        pack["title"] = pack["title"].replace(origin["file"], base_name(origin["file"]))
        options[imported.OPTION] = places.within(origin) | {"file": base_name(origin["file"])}
    if charter:
        charter["first_judge"] = places.within(charter.get("first_judge"))
        for version in charter["versions"]:
            criteria = version["charter"]["criteria"]
            criteria |= places.within({key: criteria[key] for key in ("judge", "rubrics") if key in criteria})
    return public | {"pack": pack, "charter": charter}


def _lines(path: Path, change: Callable[[Record], Record]) -> Iterator[bytes]:
    for record in read_log(path):
        # A damaged line is still counted, but nobody knows what it holds.
        yield b"damaged\n" if record is None else line(change(record))


def _record(record: Record, places: Places, is_import: bool) -> Record:
    """A trial, a reply, a verdict or a moderation tool's check."""
    for key in record.keys() & ({*_NAMES, "tags"} if is_import else _NAMES):
        record[key] = places.within(record[key])
    for key in record.keys() & ("judge", "tool"):
        record[key] = places.apart(str(record[key]))
    # Any other reason is the judge's own words about the reply.
    for key in record.keys() & ({"error", "reason"} if record.get("label") == UNSCORED else {"error"}):
        record[key] = places.message(str(record[key]))
    return record
