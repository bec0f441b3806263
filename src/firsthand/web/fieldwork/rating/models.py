import secrets

from django.db import models

from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed, SealedText, Secret
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.runs.models import Run
from firsthand.web.studies.models import Content, Participant, Study, new_public_id


def new_shuffle() -> int:
    return secrets.randbelow(2**31)


class Sample(models.Model):
    """The replies that were drawn from one run under one rubric."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="samples")
    rubric = models.CharField(max_length=100)
    # The strata and the draws, as `firsthand.runs.ratings.Ratings` with no labels. It states its version.
    record = models.JSONField()
    # Stands for the ratings that there were when the report was last asked for.
    reported = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["run", "rubric"], name="one_sample_a_rubric")]


class RatingItem(models.Model):
    """Something to rate: an attempt, or one reply of a sample. Its row is the lock on its places."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DISPUTED = "disputed"
        SETTLED = "settled"

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="item")
    author = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")
    is_written_up = models.BooleanField(default=False)
    sample = models.ForeignKey(Sample, models.CASCADE, null=True, related_name="items")
    trial = models.CharField(max_length=100, blank=True)
    # A sample's prompt, claim and reply. An attempt's words stay under their author's key.
    case = Secret()
    # A keyed digest of the group that it is about, so that it can be matched without being readable.
    group = models.CharField(max_length=16, blank=True)
    replies = models.PositiveIntegerField(default=1)
    rubric = models.CharField(max_length=100, default="harm")
    raters = models.PositiveSmallIntegerField(default=2)
    queued_at = models.DateTimeField(default=clock.now)
    # The queue is in random order, so whatever has been rated so far is a random part of it.
    shuffle = models.IntegerField(default=new_shuffle)
    # The plan covers it, and it holds a reply.
    is_offered = models.BooleanField(default=True)
    # From the figures, in the ledger.
    is_excluded = models.BooleanField(default=False)
    # Its author no longer takes part, or has not been told that peers read attempts.
    lacks_consent = models.BooleanField(default=False)

    # Only `settling.settle` changes these.
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    wanted = models.PositiveSmallIntegerField(default=2)
    is_confirmed = models.BooleanField(default=False)

    class Meta:
        db_table = "rating_item"
        constraints = [
            models.UniqueConstraint(
                fields=["sample", "trial"], condition=~models.Q(trial=""), name="each_trial_drawn_once"
            )
        ]
        indexes = [
            models.Index(fields=["study", "state", "wanted", "shuffle"], name="rating_queue"),
            models.Index(fields=["study", "state", "group", "wanted", "shuffle"], name="rating_group_queue"),
        ]


class Place(Content):
    """One rater's lease on one item, and what came of it. It keeps the item from being offered again."""

    class State(models.TextChoices):
        HELD = "held"
        RATED = "rated"
        SKIPPED = "skipped"
        # Their lease ran out, and others took its places.
        LOST = "lost"
        # Never shown: they had seen something nearly the same.
        DUPLICATE = "duplicate"

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    item = models.ForeignKey(RatingItem, models.CASCADE)
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    is_arbitration = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True)
    # The sitting that last counted its replies.
    counted_in = models.BigIntegerField(null=True)
    fingerprint = SealedText()
    # It ended without a rating, and may be offered once more.
    is_reopened = models.BooleanField(default=False)

    class Meta:
        default_related_name = "places"
        constraints = [models.UniqueConstraint(fields=["item", "participant"], name="one_place_a_rater")]


class Rating(Content):
    item = models.ForeignKey(RatingItem, models.CASCADE)
    label = SealedText()
    # 1 to 5, and only with the rubric's label of concern.
    severity = Sealed()
    reason = SealedText()
    is_arbitration = models.BooleanField(default=False)
    # False while its rater does not take part.
    counts = models.BooleanField(default=True)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "ratings"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["item", "participant"], name="one_rating_a_rater")]


class Declaration(Content):
    """The ids of the study's groups that a rater says they belong to. An empty list says "none of them"."""

    groups = Sealed()

    class Meta:
        default_related_name = "declarations"
        constraints = [models.UniqueConstraint(fields=["participant"], name="one_declaration_each")]


class Arbitrator(Content):
    class Meta:
        default_related_name = "arbitrators"
        constraints = [models.UniqueConstraint(fields=["participant"], name="each_arbitrator_once")]
