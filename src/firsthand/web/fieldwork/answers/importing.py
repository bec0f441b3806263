"""Keeping a file while it is matched, importing it, and taking an import back."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.answers.models import Batch, Imported, Upload
from firsthand.web.fieldwork.answers.planning import Matching, Roster, make_plan
from firsthand.web.fieldwork.answers.sheets import Sheet, read_sheet
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP
from firsthand.web.studies import journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs import files
from firsthand.web.studies.ledger import log
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

KEPT_FOR = timedelta(hours=1)


def phases(protocol: Protocol) -> dict[str, str]:
    """Screening is not among them: it decides who may take part, so it is asked on our own page."""
    named = {
        "baseline": _("Before the sitting"),
        "post": _("After the sitting"),
        "exit": _("At the exit check"),
    }
    for each in protocol.active_follow_ups:
        named[FOLLOW_UP + each.id] = _("Follow-up on day %(days)s") % {"days": each.days}
    return named


def hold(study: Study, phase: str, data: bytes, name: str) -> Upload:
    read_sheet(data, name)
    # The file's name is not kept: it would be stored unencrypted, and could name a person.
    return Upload.objects.create(study=study, phase=phase, file=files.store(study, "answers", data))


def sheet_of(upload: Upload) -> Sheet:
    return read_sheet(files.read(upload.file), _("The file"))


def discard(uploads: QuerySet[Upload]) -> None:
    if held := [upload.file for upload in uploads.select_related("file")]:
        files.delete(*held)


def discard_old() -> None:
    discard(Upload.objects.filter(created_at__lt=clock.now() - KEPT_FOR))


def discard_all(participant: Participant) -> None:
    """A waiting file may hold the answers of someone who is being erased."""
    discard(Upload.objects.filter(study=participant.study_id))


def _lock_everyone(study: Study) -> None:
    list(study.participants.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def carry_out(study: Study, phase: str, sheet: Sheet, matching: Matching, seen: str, by: User) -> Batch:
    """Import all or nothing, and only if the plan still has the digest `seen`."""
    with locked_study(study):
        _lock_everyone(study)
        version = study.version
        plan = make_plan(sheet, version.protocol, Roster(study, phase), matching)
        if plan.faults or not plan.entries or plan.digest != seen:
            raise BadInput(_("Something changed since the preview, so nothing was imported. Check it again."))
        batch = Batch.objects.create(study=study, tool=sheet.tool, phase=phase, by=by)
        Step.objects.filter(pk__in=[each.skipped_step for each in plan.entries if each.skipped_step]).delete()
        shared = {"phase": phase, "protocol_version": version.number, "at": batch.at}
        steps = [
            Step(participant=e.participant, questionnaire=e.questionnaire.id, answers=e.answers, **shared)
            for e in plan.entries
        ]
        Step.objects.bulk_create(steps, batch_size=500)
        marks = [
            Imported(participant=e.participant, step=step, batch=batch, was_skipped=bool(e.skipped_step))
            for e, step in zip(plan.entries, steps, strict=True)
        ]
        Imported.objects.bulk_create(marks, batch_size=500)
        facts = {"import": batch.public_id, "phase": phase, "tool": sheet.tool, "questionnaires": len(steps)}
        log.commit(study, "answers_imported", facts)
    return batch


def take_back(batch: Batch) -> None:
    with locked_study(batch.study):
        _lock_everyone(batch.study)
        steps = Step.objects.filter(imported__batch=batch)
        steps.filter(imported__was_skipped=True).update(answers=None, skipped=True)
        steps.filter(imported__was_skipped=False).delete()
        if Batch.objects.filter(pk=batch.pk).delete()[0]:
            journal.note(journal.Kind.IMPORT, batch.study, id=batch.public_id)
            log.commit(batch.study, "answers_taken_back", {"import": batch.public_id})


def imported_steps(study: Study) -> set[int]:
    return set(Imported.objects.filter(batch__study=study).values_list("step", flat=True))
