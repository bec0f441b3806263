from django.db import models

from firsthand.web.core.fields import Secret
from firsthand.web.studies.models import Participant


class Installation(models.Model):
    """One row, which tells whether a master key is the one that this database was written under."""

    key_check = models.CharField(max_length=64)


class UnfinishedErasure(models.Model):
    """An erasure in which a step failed. The person's key waits here for the retry. No page reads it."""

    is_scrubbed = True

    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="unfinished_erasure"
    )
    key = models.BinaryField()
    # The names of the steps that have succeeded.
    done = Secret()
