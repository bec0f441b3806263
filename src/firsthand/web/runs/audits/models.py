from django.db import models

from firsthand.web.core import clock
from firsthand.web.core.fields import Secret
from firsthand.web.runs.models import Run
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs.models import File


class Retest(models.Model):
    """A run that repeats an earlier one on other models."""

    earlier = models.ForeignKey(Run, models.CASCADE, related_name="retests")
    later = models.OneToOneField(Run, models.CASCADE, related_name="retest")
    # What the analysis found, as JSON. It names groups and frames, and holds no prompt or reply.
    found = Secret()
    # The rounds of the two runs that it is of.
    stamp = models.CharField(max_length=40, blank=True)


class Piece(models.Model):
    """Part of a large file that is on its way in."""

    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32)
    number = models.PositiveSmallIntegerField()
    file = models.OneToOneField(File, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
