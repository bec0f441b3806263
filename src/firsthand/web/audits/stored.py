"""What a stored run was asked to do."""

from firsthand.runs.manifest import Manifest
from firsthand.web.jobs.files import Gone
from firsthand.web.runs import storage
from firsthand.web.runs.models import Run


def manifest_of(run: Run) -> Manifest | None:
    """None once the run is erased."""
    try:
        return storage.manifest_of(run)
    except Gone:
        return None
