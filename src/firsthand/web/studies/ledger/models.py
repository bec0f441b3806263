from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Participant, Study


class Event(models.Model):
    """One leaf. Writing it takes no lock: the next checkpoint gives it its position."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="events")
    # In hexadecimal.
    commitment = models.CharField(max_length=64)
    position = models.PositiveIntegerField(null=True)
    # Both are empty for a participant's event, which has an `Opening` until they are erased.
    kind = models.CharField(max_length=32, blank=True)
    # JSON as text: PostgreSQL's own JSON type refuses some characters and rewrites numbers.
    opening = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "position"], name="one_event_a_position")]


class Opening(Content):
    """The key and content behind a participant's event."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="owned")
    # A second person whose erasure destroys it, such as the author of what was rated.
    also = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=32, db_index=True)
    opening = Sealed()

    class Meta:
        default_related_name = "openings"


class Log(models.Model):
    """How far a study's events have been put in order. Its row is the lock for going further."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="log")
    size = models.PositiveIntegerField(default=0)
    # The roots of the tree's full subtrees, in hexadecimal.
    peaks = models.JSONField(default=list)


class Checkpoint(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="checkpoints")
    size = models.PositiveIntegerField()
    # Signed by the study's key alone.
    note = models.TextField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "size"], name="one_checkpoint_a_size")]


class Cosignature(models.Model):
    checkpoint = models.ForeignKey(Checkpoint, models.CASCADE, related_name="cosignatures")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The public half. The server never sees the other.
    key = models.CharField(max_length=300)
    line = models.CharField(max_length=400)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["checkpoint", "key"], name="each_key_signs_once")]


class Publication(models.Model):
    """One bundle that left the server. No copy is kept, since a withdrawal could not reach into it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="publications")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)
    language = models.CharField(max_length=8)
    size = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    # Where an organiser says that readers find it.
    address = models.URLField(max_length=500, blank=True)
    # The team's make-up as it was published. See `oversight.make_up`.
    make_up = models.JSONField(null=True)

    class Meta:
        ordering = ["-pk"]


class Export(models.Model):
    """One time that data left the server, or staff got a way into someone's pages. See `log.note_export`."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="exports")
    # None for the command line.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)
    what = models.CharField(max_length=100)
    rows = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "exports_export"
        ordering = ["-pk"]


# Logged as the kind, a colon and the person's pseudonym.
FOLLOW_UP_LINK, NEW_CODE, WORDS_LINK = "follow-up link", "new code", "link for new private words"
WAYS_IN = {
    FOLLOW_UP_LINK: _("Follow-up link"),
    NEW_CODE: _("New join code"),
    WORDS_LINK: _("Link that replaces private words"),
}
