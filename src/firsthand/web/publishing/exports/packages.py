"""Large exports, which a job prepares and the server keeps for a day. None outlives a change of consent."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.utils import translation

from firsthand.web.core import clock
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.rating.models import Rating
from firsthand.web.fieldwork.sittings.models import Turn
from firsthand.web.findings.leaving import lets_go, permissions
from firsthand.web.findings.release import Release
from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs import files
from firsthand.web.studies.jobs.models import File
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.models import Study

KEPT = timedelta(hours=24)
# Messages, pages of answers and ratings. A study with more would keep a request waiting for seconds.
LARGE = 5000
_FILE = "export "
State = Package.State


def is_large(study: Study) -> bool:
    counts = (model.objects.filter(participant__study=study).count() for model in (Turn, Step, Rating))
    return sum(counts) > LARGE


def any_building(packages: Iterable[Package]) -> bool:
    return any(package.state == State.BUILDING for package in packages)


def build(pk: int, make: Callable[[Package], tuple[bytes, int]]) -> None:
    """`make` gives the file, and the rows that went into it."""
    building = Package.objects.filter(pk=pk, state=State.BUILDING)
    if (package := building.select_related("study").first()) is None:
        return
    study = package.study
    stood = permissions(Release(study), package.what)
    with translation.override(package.language):
        content, rows = make(package)
    # What an earlier try of this job left.
    _delete_files(study, package.public_id)
    try:
        file = files.store(study, _FILE + package.public_id, content) if building.exists() else None
        is_kept = building.update(state=State.READY, file=file, rows=rows, permissions=sorted(stood))
    except DatabaseError:
        # A withdrawal deleted the file while it was being stored.
        if building.exists():
            raise
        is_kept = 0
    if not is_kept:
        _delete_files(study, package.public_id)
    elif not stood <= permissions(Release(study), package.what):
        _discard(package)


def fail(pk: int, reason: str) -> None:
    for package in Package.objects.filter(pk=pk, state=State.BUILDING):
        _discard(package, State.FAILED, reason)


def take(package: Package, by: User) -> bytes | None:
    """The file, logged. None if it is gone, or should be."""
    if package.file and clock.now() - package.at < KEPT:
        with suppress(files.FileDeleted):
            content = files.read(package.file)
            if lets_go(package.study, package.what, set(package.permissions)):
                note_export(package.study, package.what, by=by, rows=package.rows)
                return content
    if package.state == State.READY:
        _discard(package)
    return None


def _delete_files(study: Study, package: str = "") -> None:
    """Those of the package with this public id, or else of all."""
    files.delete(*File.objects.filter(study=study, name__startswith=_FILE + package))


@transaction.atomic
def _discard(package: Package, state: str = State.OUTDATED, failure: str = "") -> None:
    Package.objects.filter(pk=package.pk).update(state=state, failure=failure, permissions=[])
    _delete_files(package.study, package.public_id)


@transaction.atomic
def remove(package: Package) -> None:
    _delete_files(package.study, package.public_id)
    package.delete()


def discard_all(study: Study, *, unfinished: bool = True) -> None:
    """Call this in the transaction that takes a permission back. `unfinished` stops those being prepared."""
    live = study.packages.filter(state__in=[State.BUILDING, State.READY] if unfinished else [State.READY])
    if live.update(state=State.OUTDATED, permissions=[]):
        _delete_files(study)


def sweep() -> None:
    """Discard packages that have expired, or that lost a permission without a signal, as to a new embargo."""
    for package in Package.objects.select_related("study"):
        if clock.now() - package.at >= KEPT:
            remove(package)
        elif package.state == State.READY and set(package.permissions) - permissions(
            Release(package.study), package.what
        ):
            _discard(package)
