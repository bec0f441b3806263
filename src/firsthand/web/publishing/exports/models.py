from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock
from firsthand.web.studies.jobs.models import File
from firsthand.web.studies.models import Study, new_public_id


class Package(models.Model):
    """An export that is too large to make within a request. It is kept only while its consent holds."""

    class State(models.TextChoices):
        BUILDING = "building", _("Being prepared")
        READY = "ready", _("Ready to download")
        OUTDATED = "outdated", _("Deleted, because what may be exported has changed")
        FAILED = "failed", _("Could not be prepared")

    study = models.ForeignKey(Study, models.CASCADE, related_name="packages")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    what = models.CharField(max_length=40)
    suffix = models.CharField(max_length=8)
    language = models.CharField(max_length=8)
    state = models.CharField(max_length=8, choices=State, default=State.BUILDING)
    at = models.DateTimeField(default=clock.now)
    file = models.ForeignKey(File, models.SET_NULL, null=True, related_name="+")
    rows = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)
    # Every permission that stood when it was made. See `leaving.permissions`.
    permissions = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]
