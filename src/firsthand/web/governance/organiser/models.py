from django.db import models

from firsthand.web.studies.models import Study


class PendingAmendment(models.Model):
    """Edits to an open study. They take effect only when they are recorded with a reason."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    data = models.JSONField()
