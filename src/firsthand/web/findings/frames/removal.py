"""Taking a frame out of the server's packs, and its trials out of their runs."""

from collections import defaultdict

from django.db.models import QuerySet

from firsthand.web.findings.frames.models import Frame, PackFrame, Recurrence, Removal, State, StudyPack
from firsthand.web.runs.erasing import forget_frames
from firsthand.web.runs.models import Run
from firsthand.web.studies import consent
from firsthand.web.studies.jobs.tasks import enqueue_once, task
from firsthand.web.studies.models import Participant, Purpose


def take_out(author: Participant, frames: QuerySet[Frame]) -> None:
    """Call this under the author's lock. Packs change at once, and runs soon after."""
    _remove(author, author.pack_items.filter(frame__in=frames))


def _remove(author: Participant, items: QuerySet[PackFrame]) -> None:
    names = set(items.values_list("pack__name", "name"))
    if not names:
        return
    forget_published_text(items)
    items.delete()
    # Runs are matched by the pack's name, so they keep a frame while any version of that pack does.
    names -= set(author.pack_items.values_list("pack__name", "name"))
    Removal.objects.bulk_create(
        Removal(study_id=author.study_id, pack_name=pack, frame_name=frame) for pack, frame in names
    )
    enqueue_once(clear_runs, study=author.study_id)


def forget_published_text(items: QuerySet[PackFrame]) -> None:
    """Erase the server's copy of each published file that holds one of these. It is made anew when asked."""
    StudyPack.objects.filter(pk__in=items.values("pack")).exclude(published_text="").update(published_text="")


def on_erasure(author: Participant) -> None:
    _remove(author, author.pack_items.all())


def on_consent(author: Participant) -> None:
    if not consent.allows(author, Purpose.REUSE_IN_PACKS):
        _remove(author, author.pack_items.all())
        author.frames.exclude(state__in=[State.DECLINED, State.TAKEN_BACK]).delete()
    elif not consent.allows(author, Purpose.PUBLICATION):
        _remove(author, author.pack_items.filter(pack__published_at__isnull=False))


def _due(study: int) -> dict[Run, list[Removal]]:
    """Runs are matched by the pack's name, which finds those of a downloaded copy too."""
    removals: dict[str, list[Removal]] = defaultdict(list)
    for removal in Removal.objects.filter(study=study):
        removals[removal.pack_name].append(removal)
    due: dict[Run, list[Removal]] = defaultdict(list)
    for run in Run.objects.filter(study=study, pack_name__in=removals).defer("details"):
        for removal in removals[run.pack_name]:
            if run.public_id not in removal.done:
                due[run].append(removal)
    return due


@task("frames.clear_runs")
def clear_runs(study: int) -> None:
    for run, removals in _due(study).items():
        names = sorted({removal.frame_name for removal in removals})
        if fresh := Run.objects.filter(pk=run.pk).first():
            forget_frames(fresh, names)
        Recurrence.objects.filter(run=run, frame_name__in=names).delete()
        for removal in removals:
            removal.done.append(run.public_id)
            removal.save(update_fields=["done"])


def sweep() -> None:
    """For a run that began, or was uploaded, after its frame was taken out."""
    for study in Removal.objects.values_list("study", flat=True).distinct():
        if _due(study):
            enqueue_once(clear_runs, study=study)
