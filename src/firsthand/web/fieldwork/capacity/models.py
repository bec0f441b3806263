from django.db import models

from firsthand.web.core.fields import Secret
from firsthand.web.studies.models import Study

USUAL_AT_ONCE = 1000


class Capacity(models.Model):
    """No part of the protocol, so that an organiser can change it in the middle of an event."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="capacity")
    at_once = models.PositiveIntegerField(default=USUAL_AT_ONCE)
    # In tokens, sent and received. None for no limit.
    budget = models.PositiveBigIntegerField(null=True, blank=True)
    # Totals of the whole study, which name nobody and so outlive a withdrawal.
    tokens = models.PositiveBigIntegerField(default=0)
    replies = models.PositiveBigIntegerField(default=0)
    # The JSON of `queues.QUEUES`. Use it through `sharing`.
    queues = Secret()
    # What has stopped a queue, copied out of `queues` for the many pages that ask. It holds until that time.
    stoppage = models.CharField(max_length=8, blank=True)
    stoppage_until = models.DateTimeField(null=True)
