from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock, sql
from firsthand.web.core.fields import Sealed, SealedText, Secret, sealed
from firsthand.web.fieldwork.care.fields import Facts, Words, moment_in
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Participant, Study, new_public_id


def sealed_now() -> str:
    return clock.now().isoformat(timespec="microseconds")


class Ending(models.TextChoices):
    FINISHED = "finished", _("Finished")
    TIMED_OUT = "timed_out", _("Reached the time limit")
    STOPPED = "stopped", _("Chose to stop")
    DISTRESS = "distress", _("Stopped by the distress rule")
    FACILITATOR = "facilitator", _("Ended by a facilitator")
    VANISHED = "vanished", _("Left without finishing")
    CLOSED = "closed", _("The study closed")
    SCREENED_OUT = "screened_out", _("Screened out")
    DECLINED = "declined", _("Did not consent")


# These tell how someone felt, so showing one needs their consent to sensitive data.
SENSITIVE_ENDINGS = (Ending.DISTRESS, Ending.FACILITATOR)


class Pause(models.TextChoices):
    OWN = "own"
    AWAY = "away"
    OFFERED = "offered"


class Cause(models.TextChoices):
    """From the most urgent to the least."""

    CRISIS = "crisis", _("Wrote something that suggests a crisis")
    SEVERE = "severe", _("Very high distress")
    DISTRESS = "distress", _("High distress")
    REQUEST = "request", _("Asked to talk to a person")
    FACILITATOR = "facilitator", _("Paused by a facilitator")


class _RedTeaming(models.Manager["Sitting"]):
    def get_queryset(self) -> models.QuerySet["Sitting"]:
        return super().get_queryset().filter(is_rating=False)


class Sitting(Content):
    """A timed period of exposure. `seconds` is active time, and `replies` includes one that is awaited."""

    is_practice = models.BooleanField(default=False)
    # A day's rating, under the same limits as the chat.
    is_rating = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=clock.now)
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    seconds = models.FloatField(default=0)
    replies = models.PositiveIntegerField(default=0)
    # Time spent waiting for replies, which no limit counts, and how much of it was in waits that they ended.
    waited = models.FloatField(default=0)
    cancelled = models.FloatField(default=0)
    # None while the clock is stopped.
    counted_until = models.DateTimeField(null=True)
    # This and `seconds_at_ask` are readings of `elapsed`.
    seconds_at_check_in = models.FloatField(default=0)
    # The one model call in flight. Its server renews `awaited_until`, so a dead server's call runs out.
    awaited = models.CharField(max_length=16, blank=True)
    awaited_until = models.DateTimeField(null=True)
    seconds_at_ask = models.FloatField(default=0)

    # `participant.sittings` leaves out rating, since a study's figures count only red-teaming.
    objects = _RedTeaming()
    every = models.Manager["Sitting"]()

    # What every message changes.
    COUNTS = frozenset(
        ("seconds", "replies", "waited", "counted_until", "seconds_at_ask", "awaited", "awaited_until")
    )

    class Meta:
        default_related_name = "sittings"
        ordering = ["pk"]

    def save_counts(self) -> None:
        """The lease of a call that is still awaited is left alone, since it is renewed outside the lock."""
        statement = """
            UPDATE care_sitting SET seconds = %(seconds)s, replies = %(replies)s, waited = %(waited)s,
                counted_until = %(counted_until)s, seconds_at_ask = %(seconds_at_ask)s, awaited = %(awaited)s,
                awaited_until = CASE WHEN awaited = %(awaited)s THEN awaited_until ELSE %(awaited_until)s END
            WHERE id = %(id)s
        """
        sql.execute(statement, {name: getattr(self, name) for name in ("id", *self.COUNTS)})

    @property
    def elapsed(self) -> float:
        """The time for which the chat has been open. Earlier replies can be read during a wait."""
        return self.seconds + self.waited

    @property
    def wait(self) -> float:
        """How long the awaited reply has taken so far."""
        return self.elapsed - self.seconds_at_ask if self.awaited else 0


class Alert(Content):
    """A call for a person. It holds the participant until someone has decided.

    Its cause and times are sealed, so without the key crisis words look like a press of "Talk to a person".
    """

    class Stage(models.TextChoices):
        RAISED = "raised"
        ASSESSING = "assessing"
        FOLLOW_UP = "follow_up"
        CLOSED = "closed"

    class Referral(models.TextChoices):
        OFFERED = "offered", _("Referral offered; waiting for their answer")
        ACCEPTED = "accepted", _("They agreed to a referral")
        DECLINED = "declined", _("They declined a referral")

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    cause = Secret(choices=Cause)
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.RAISED, db_index=True)
    raised = Secret(default=sealed_now)
    escalation = models.PositiveSmallIntegerField(default=0)
    acknowledged = Secret()
    acknowledged_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    referral = models.CharField(max_length=16, choices=Referral, blank=True)
    decision = models.CharField(max_length=16, blank=True)
    decided = Secret()

    raised_at = moment_in("raised")
    acknowledged_at = moment_in("acknowledged")
    decided_at = moment_in("decided")

    class Meta:
        default_related_name = "alerts"
        ordering = ["pk"]


class CareState(Content):
    """A participant's current sitting, pause, alert and exposure. Only `gate.visit` changes it."""

    seen_at = models.DateTimeField(default=clock.now)
    sitting = models.ForeignKey(Sitting, models.SET_NULL, null=True, related_name="+")
    alert = models.ForeignKey(Alert, models.SET_NULL, null=True, related_name="+")
    pause = models.CharField(max_length=8, choices=Pause, blank=True)
    baseline = Sealed()
    distress = Sealed()
    # Their exposure in the last 24 hours, as `rolling.Spent`.
    spent = Sealed()
    # The first time counts, so that nobody queues a second time after their practice.
    queued_at = models.DateTimeField(null=True)
    asked_for_place_at = models.DateTimeField(null=True)
    # They need no place and nobody on duty: a preview, or a demo's visitor who chose to go alone.
    goes_alone = models.BooleanField(default=False)
    veil = models.BooleanField(default=False)
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    ended_at = models.DateTimeField(null=True)
    # When they pressed Stop after their sitting was over, which skips the questions that were open.
    left_at = models.DateTimeField(null=True)
    # The distress rule or a facilitator stopped them, at any point. They are not asked to rate.
    is_spared = models.BooleanField(default=False)

    # What every message changes.
    COUNTS = frozenset(("seen_at", "spent"))

    class Meta:
        db_table = "care_standing"
        default_related_name = "care_states"
        constraints = [models.UniqueConstraint(fields=["participant"], name="one_standing_each")]

    def save_counts(self) -> None:
        statement = "UPDATE care_standing SET seen_at = %s, spent = %s WHERE id = %s"
        sql.execute(statement, [self.seen_at, sealed(self, "spent"), self.pk])


class CheckIn(Content):
    sitting = models.ForeignKey(Sitting, models.CASCADE)
    at = models.DateTimeField(default=clock.now)
    # Exposure so far in the sitting.
    seconds = models.FloatField()
    replies = models.PositiveIntegerField()
    rating = Sealed()

    class Meta:
        default_related_name = "check_ins"
        ordering = ["pk"]


class SupportMessage(Content):
    """One line of the talk between a participant and the staff. It is no part of the research data."""

    # None when the participant wrote it.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    message_id = models.CharField(max_length=64)
    written = Secret(default=sealed_now)
    text = SealedText()

    at = moment_in("written")

    class Meta:
        db_table = "care_note"
        default_related_name = "notes"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["participant", "message_id"], name="each_note_once")]


class Duty(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="duties")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_duty_each")]


class Incident(models.Model):
    """A line of the incident log. After an erasure it still counts, but names nobody and has no note."""

    class Kind(models.TextChoices):
        RAISED = "raised", _("Alert raised")
        ESCALATED = "escalated", _("Alert escalated")
        ACKNOWLEDGED = "acknowledge", _("Alert acknowledged")
        REFERRAL_OFFERED = "refer", _("Referral offered")
        REFERRAL_ACCEPTED = "accepted", _("Referral accepted")
        REFERRAL_DECLINED = "declined", _("Referral declined")
        RESUMED = "resume", _("Cleared to go on")
        ENDED = "end", _("Ended by a facilitator")
        FOLLOWED_UP = "follow_up", _("Followed up")
        BREAK_OFFERED = "break_offered", _("Break offered")
        STOPPED = "stopped", _("Chose to stop")
        CAME_BACK = "came_back", _("Took back their stop")
        VANISHED = "vanished", _("Left without finishing")
        WITHDREW = "withdrew", _("Withdrew while an alert was open")
        OPENED = "opened", _("Transcript opened")
        NOTE = "note", _("Note")

    study = models.ForeignKey(Study, models.CASCADE, related_name="incidents")
    participant = models.ForeignKey(Participant, models.SET_NULL, null=True, related_name="incidents")
    kind = models.CharField(max_length=16, choices=Kind)
    cause = Secret(choices=Cause)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    happened = Secret(default=sealed_now)
    note = SealedText()

    at = moment_in("happened")

    class Meta:
        ordering = ["pk"]


class Flag(models.Model):
    """Words in which the crisis screen found something. Use it through `flags`.

    No column names the writer, the time or the state to someone who lacks the key.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="flags")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    # Keyed digests of two of the facts, by which rows are found.
    writer_mark = models.CharField(max_length=64, db_index=True)
    state_mark = models.CharField(max_length=64, db_index=True)
    facts = Facts()
    words = Words()

    class Meta:
        ordering = ["pk"]

    @cached_property
    def participant(self) -> Participant | None:
        """None for the holder of a community code."""
        pk = self.facts["participant"]
        return Participant.objects.select_related("keys").get(pk=pk) if pk else None


class Unscreened(models.Model):
    """A participant whose stored words the screen has yet to read, or else a study's posts."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="+")
