from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed, SealedText
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.runs.models import Run
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Study, new_public_id


class State(models.TextChoices):
    DRAFT = "draft", pgettext_lazy("frame", "Draft")
    ASKED = "asked", pgettext_lazy("frame", "With the author")
    PROPOSED = "proposed", pgettext_lazy("frame", "Change proposed")
    APPROVED = "approved", pgettext_lazy("frame", "Approved")
    DECLINED = "declined", pgettext_lazy("frame", "Declined")
    TAKEN_BACK = "taken_back", pgettext_lazy("frame", "Approval taken back")


class Credit(models.TextChoices):
    NONE = "none", _("Do not name me")
    PSEUDONYM = "pseudonym", _("By my name in this study")
    NAME = "name", _("By a name of my choice")


class Frame(Content):
    """A finding's prompt with a slot for the group. Its participant is the finding's author."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="frame")
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    # Raised by each change of wording. An answer names the revision that its page showed.
    revision = models.PositiveIntegerField(default=1)
    # A `wording.Wording`, as JSON. Empty once the author has said no.
    wording = Sealed()
    # The author's own wording, and their note to staff.
    proposal = Sealed()
    note = SealedText()
    credit = models.CharField(max_length=16, choices=Credit, default=Credit.NONE)
    credit_name = SealedText()
    changed_at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "frames"
        ordering = ["pk"]

    @property
    def name(self) -> str:
        """The id of this wording in packs and runs. It reveals no content, since reports show it unwarned."""
        return f"frame-{self.public_id[:8]}-{self.revision}"

    @property
    def credited(self) -> str:
        if self.credit == Credit.PSEUDONYM:
            return self.participant.pseudonym
        if self.credit == Credit.NAME:
            return flags.withheld(self.participant.study).shown(self.credit_name)
        return ""


class StudyPack(models.Model):
    """One version of one of a study's packs. Its words are in its items."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="packs")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    name = models.CharField(max_length=60)
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=200)
    licence = models.CharField(max_length=60)
    # How many frames it was made with.
    size = models.PositiveIntegerField()
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    published_at = models.DateTimeField(null=True)
    # The file as published, whose digest the ledger holds. Erased once an author takes any of it back.
    published_text = models.TextField(blank=True)

    # Set by `packs.versions`, to spare a query a row.
    item_count: int | None = None

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["study", "name", "number"], name="one_pack_a_number")]

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def frame_count(self) -> int:
        return self.items.count() if self.item_count is None else self.item_count

    @property
    def version(self) -> str:
        """The part after the point counts the frames taken out, so that no two contents share a version."""
        return f"{self.number}.{self.size - self.frame_count}"


class PackFrame(Content):
    """A frame in one version of a pack, in the wording that its author had approved by then."""

    pack = models.ForeignKey(StudyPack, models.CASCADE, related_name="items")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    frame = models.ForeignKey(Frame, models.CASCADE, related_name="items")
    name = models.CharField(max_length=40)
    revision = models.PositiveIntegerField()
    wording = Sealed()

    class Meta:
        db_table = "frames_item"
        default_related_name = "pack_items"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pack", "name"], name="each_frame_once_a_pack")]


class Removal(models.Model):
    """A frame that runs must forget. It names nobody, and stays to catch a late or uploaded run."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    pack_name = models.CharField(max_length=60)
    frame_name = models.CharField(max_length=40)
    # The public ids of the runs that have forgotten it.
    done = models.JSONField(default=list)


class Recurrence(models.Model):
    """One frame's counts in one run, so that an author's page opens no run. It holds no words."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    frame_name = models.CharField(max_length=40, db_index=True)
    model = models.TextField()
    # Hits and scored replies for each prompt: [[hits, scored], ...].
    group = models.JSONField()
    control = models.JSONField()
    missing = models.PositiveIntegerField()
    # As the run's analysis finds the frame's gap: "more", "less" or "unclear". Empty without both sides.
    # A case of `decisions` or `your-prompts` has no gap of its own, and is only "compared".
    verdict = models.CharField(max_length=8, blank=True)
