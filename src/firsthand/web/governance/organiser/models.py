from django.db import models

from firsthand.web.core.fields import Secret
from firsthand.web.studies.models import Study


class PendingAmendment(models.Model):
    """Edits to an open study. They hold for nobody until they are recorded with a reason."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    data = models.JSONField()


class ModelKey(models.Model):
    """An API key, good for one destination: whoever changes a model's address must know the key again."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    model_id = models.CharField(max_length=40)
    destination = models.CharField(max_length=64)
    key = Secret()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "model_id", "destination"], name="one_key_a_destination")
        ]
