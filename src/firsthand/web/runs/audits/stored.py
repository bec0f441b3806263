"""What a stored run was asked to do."""

from firsthand.runs.manifest import Manifest
from firsthand.web.runs import storage
from firsthand.web.runs.models import Run
from firsthand.web.studies.jobs.files import FileDeleted


def manifest_of(run: Run) -> Manifest | None:
    """None once the run is erased."""
    try:
        return storage.manifest_of(run)
    except FileDeleted:
        return None
