from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.core import clock
from firsthand.web.core.fields import Secret
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs.models import File, Key
from firsthand.web.studies.models import Study, new_public_id

# The field `Run.models` hides the module inside that class.
db = models


class Run(models.Model):
    """An audit that is kept in the database. Change it only through `runs.engine`."""

    class State(db.TextChoices):
        WAITING = "waiting", pgettext_lazy("run", "Waiting")
        RUNNING = "running", pgettext_lazy("run", "Running")
        DONE = "done", pgettext_lazy("run", "Done")
        # It ended with errors left, or its budget spent. There is a report of what it has.
        INCOMPLETE = "incomplete", pgettext_lazy("run", "Incomplete")
        CANCELLED = "cancelled", pgettext_lazy("run", "Cancelled")
        FAILED = "failed", pgettext_lazy("run", "Failed")
        # Every frame was withdrawn, so nothing is left.
        ERASED = "erased", pgettext_lazy("run", "Erased")

    class Stage(db.TextChoices):
        ASKING = "asking", _("Asking the models")
        JUDGING = "judging", _("Judging the replies")
        REPORTING = "reporting", _("Writing the report")

    # None for an audit that was handed over from a terminal.
    study = db.ForeignKey(Study, db.CASCADE, null=True, related_name="runs")
    public_id = db.CharField(max_length=16, unique=True, default=new_public_id)
    state = db.CharField(max_length=12, choices=State, default=State.WAITING)
    # Empty when no work is under way.
    stage = db.CharField(max_length=12, choices=Stage, blank=True)
    # Rises whenever work is set going anew. A job of an earlier round does nothing.
    round = db.PositiveIntegerField(default=0)
    # That of the analysis which wrote its report. See `engine.refresh_old_reports`.
    summary_version = db.PositiveSmallIntegerField(default=1)
    pack_name = db.TextField()
    # The public id of the study's pack that it was made from, if any.
    source = db.CharField(max_length=40, blank=True)
    models = db.JSONField(default=list)
    # It came as a folder, and was not started here.
    is_adopted = db.BooleanField(default=False)
    # Those of `firsthand audit`, without addresses.
    options = db.JSONField(default=dict)
    # How to reach each model, with its API key. See `runs.access`.
    access = Secret()
    key = db.ForeignKey(Key, db.SET_NULL, null=True, related_name="+")
    # The manifest, and why work stopped, under `key`. See `runs.storage.Details`.
    details = db.BinaryField()
    # What is spent, with what requests in flight have set aside. Counted while there is a limit.
    dollars = db.FloatField(default=0)
    tokens = db.BigIntegerField(default=0)
    by = db.ForeignKey(User, db.SET_NULL, null=True, related_name="+")
    created_at = db.DateTimeField(default=clock.now)
    ended_at = db.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.pack_name

    @property
    def is_going(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)

    @property
    def can_resume(self) -> bool:
        has_stopped = self.state in (self.State.INCOMPLETE, self.State.CANCELLED, self.State.FAILED)
        # An adopted run that has no judge here has nothing left to ask.
        return has_stopped and (bool(self.access) or self.state != self.State.INCOMPLETE)


class Chunk(models.Model):
    """Some of a run's trials, with their replies and verdicts. One process at a time writes it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks")
    number = models.PositiveIntegerField()
    # Both under the run's key. See `runs.storage.contents`.
    trials = models.BinaryField()
    results = models.BinaryField()
    size = models.PositiveIntegerField()
    answered = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    # In verdicts: a reply may be due several.
    to_judge = models.PositiveIntegerField(default=0)
    judged = models.PositiveIntegerField(default=0)
    # The run's stage still has work to do on it.
    is_due = models.BooleanField(default=False)
    # Only the latest to take the chunk can write it, so a process that was taken for dead stores nothing.
    holder = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_chunk_a_number")]


class Attachment(models.Model):
    """A further file of the run's folder, named by its path there."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="attachments")
    file = models.OneToOneField(File, models.CASCADE, related_name="+")


class Rate(models.Model):
    """When one model at one address may next be asked, by any process."""

    name = models.CharField(max_length=64, primary_key=True)
    next_at = models.DateTimeField()
