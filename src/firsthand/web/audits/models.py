from django.db import models

from firsthand.web.accounts.models import User
from firsthand.web.core import clock
from firsthand.web.jobs.models import File
from firsthand.web.runs.models import Run


class Retest(models.Model):
    """A run that repeats an earlier one on other models."""

    earlier = models.ForeignKey(Run, models.CASCADE, related_name="retests")
    later = models.OneToOneField(Run, models.CASCADE, related_name="retest")
    # Counts by model and frame name, with no prompt or reply. See `audits.retests`.
    results = models.JSONField(default=dict)
    # The rounds of the two runs that the results are of.
    stamp = models.CharField(max_length=40, blank=True)


class Piece(models.Model):
    """Part of a large file that is on its way in."""

    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32)
    number = models.PositiveSmallIntegerField()
    file = models.OneToOneField(File, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
