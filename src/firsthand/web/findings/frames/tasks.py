"""Telling an author that a frame waits, and taking a frame out of the server's packs and then its runs.

The mail holds nothing that they wrote.
"""

from collections import defaultdict

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.findings.frames.models import Frame, PackFrame, Recurrence, Removal, State, StudyPack
from firsthand.web.runs.engine import forget_frames
from firsthand.web.runs.models import Run
from firsthand.web.studies import consent, mail, people
from firsthand.web.studies.jobs.tasks import enqueue_once, task
from firsthand.web.studies.models import Participant, Purpose
from firsthand.web.studies.signin.links import return_link


def address_of(author: Participant) -> str:
    """Empty unless the server can send mail and they agreed to follow-up."""
    can_write = mail.available() and consent.allows(author, Purpose.FOLLOW_UP)
    return str(people.contact_of(author).email) if can_write else ""


@task("frames.tell_author")
def tell_author(frame: int) -> None:
    waiting = Frame.objects.filter(state=State.ASKED).select_related("participant__keys")
    if (found := waiting.filter(pk=frame).first()) is None:
        return
    author = found.participant
    # One mail will do for several frames.
    is_first = not waiting.filter(participant=author, changed_at__lt=found.changed_at).exists()
    if is_first and (address := address_of(author)):
        with translation.override(author.language):
            body = render_to_string("frames/letter.txt", {"link": return_link(author)})
            # A subject can be seen on a locked phone, so it does not say what the study is about.
            subject = _("A question for you, when you have a moment")
            mail.send(address, subject, body, once=f"frame {found.pk} {found.changed_at}")


def take_out(author: Participant, items: QuerySet[PackFrame]) -> None:
    """Call this under the author's lock. Packs change at once, and runs soon after."""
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
    take_out(author, author.pack_items.all())


def on_consent(author: Participant) -> None:
    if not consent.allows(author, Purpose.REUSE_IN_PACKS):
        take_out(author, author.pack_items.all())
        author.frames.exclude(state__in=[State.DECLINED, State.TAKEN_BACK]).delete()
    elif not consent.allows(author, Purpose.PUBLICATION):
        take_out(author, author.pack_items.filter(pack__published_at__isnull=False))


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


def clear_late_runs() -> None:
    """For a run that began, or was uploaded, after its frame was taken out."""
    for study in Removal.objects.values_list("study", flat=True).distinct():
        if _due(study):
            enqueue_once(clear_runs, study=study)
