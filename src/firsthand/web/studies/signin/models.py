from django.db import models

from firsthand.web.core import clock
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study


class Link(models.Model):
    """A link that works once. Only a digest of its token is kept."""

    class Kind(models.TextChoices):
        FIRST_ORGANISER = "first"
        INVITATION = "invitation"
        PASSWORD = "password"
        DEMO = "demo"

    digest = models.CharField(max_length=64, unique=True)
    kind = models.CharField(max_length=16, choices=Kind)
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=16, blank=True)
    note = models.CharField(max_length=100, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "accounts_link"
