"""What a stored run was asked to do."""

from firsthand.runs.manifest import Manifest
from firsthand.web.runs import storage
from firsthand.web.runs.access import Access, Model
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs.files import FileDeleted


def manifest_of(run: Run) -> Manifest | None:
    """None once the run is erased."""
    try:
        return storage.manifest_of(run)
    except FileDeleted:
        return None


def judge_of(run: Run, manifest: Manifest | None) -> Model | str:
    """The one that was chosen last, even if it has read nothing yet. An upload may bring its own."""
    name = str(run.options.get("judge", "none"))
    if name == "none" and manifest and manifest.judge:
        name = manifest.judge.asked
    if ":" not in name or "," in name:
        return name
    return next((model for model in Access.of(run).judges if model.name == name), Model(name=name))
