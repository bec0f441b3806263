from django.db import models

from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed
from firsthand.web.studies.models import Content, JoinCode


class Step(Content):
    """One page of the journey that a participant has completed or skipped."""

    # A phase's name, or the id of a follow-up after "follow_up:".
    phase = models.CharField(max_length=120)
    # The questionnaire's id, or empty for a phase's own page.
    questionnaire = models.CharField(max_length=100, blank=True)
    protocol_version = models.PositiveIntegerField()
    at = models.DateTimeField(default=clock.now)
    skipped = models.BooleanField(default=False)
    # By item or question id. A skipped item is None. All of it is None when it was not to be kept.
    answers = Sealed()

    class Meta:
        default_related_name = "steps"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "phase", "questionnaire"], name="each_step_once")
        ]


class Letter(Content):
    """A mail that is owed or was sent."""

    # "debrief", or a follow-up's phase.
    about = models.CharField(max_length=120)
    tried_at = models.DateTimeField()
    sent = models.BooleanField(default=False)

    class Meta:
        default_related_name = "letters"
        constraints = [models.UniqueConstraint(fields=["participant", "about"], name="each_letter_once")]


class RaterCode(models.Model):
    """A join code whose holder only rates."""

    join_code = models.OneToOneField(JoinCode, models.CASCADE, primary_key=True, related_name="for_rater")

    class Meta:
        db_table = "rating_ratercode"
