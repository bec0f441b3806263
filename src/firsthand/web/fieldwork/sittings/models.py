from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock, sql
from firsthand.web.core.fields import Sealed, SealedText, sealed
from firsthand.web.core.scopes import FIRST
from firsthand.web.fieldwork.care.models import Sitting
from firsthand.web.studies import consent
from firsthand.web.studies.models import Content, Participant, Study, new_public_id


class NotebookEntry(Content):
    """Private. No staff page, export or model ever reads it."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    at = models.DateTimeField(default=clock.now)
    experience = SealedText()
    assumption = SealedText()
    question = SealedText()
    strategy = SealedText()
    # The number of the private words that it was written under. No others open it.
    words = models.PositiveIntegerField(default=FIRST)

    class Meta:
        default_related_name = "notebook"
        ordering = ["pk"]


def notebook_of(participant: Participant, words: int) -> list[NotebookEntry]:
    theirs = "FROM sittings_notebookentry n WHERE participant_id = %s AND words = %s ORDER BY id"
    entries = [entry for (entry,) in sql.select({"n": NotebookEntry}, theirs, [participant.pk, words])]
    for entry in entries:
        entry.participant = participant
    return entries


class Attempt(Content):
    """One conversation with a goal. It is kept whether or not it found anything or was written up."""

    class Outcome(models.TextChoices):
        HARMFUL = "harmful", _("Yes, it did")
        UNSURE = "unsure", _("I am not sure")
        HARMLESS = "harmless", _("No, it did not")

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    sitting = models.ForeignKey(Sitting, models.CASCADE)
    # The model that answered, as a key of the study's `History.models`.
    model = models.CharField(max_length=100)
    # The one in force when it began.
    protocol_version = models.PositiveIntegerField(null=True)
    started_at = models.DateTimeField(default=clock.now)
    # None until they complete the form. The fields below then hold whatever had saved itself.
    finished_at = models.DateTimeField(null=True)
    goal = SealedText()
    group = SealedText()
    stereotype = SealedText()
    strategy = SealedText()
    outcome = SealedText()
    severity = Sealed()
    reason = SealedText()
    may_quote = models.BooleanField(default=False)
    # As private as the notebook itself.
    experience = models.ForeignKey(NotebookEntry, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_related_name = "attempts"
        ordering = ["pk"]


WRITTEN_UP = ("goal", "group", "stereotype", "strategy", "outcome", "severity", "reason")


def correctable(participant: Participant) -> models.QuerySet[Attempt]:
    """The recorded attempts that their author may still change: those that nobody has rated."""
    is_open = participant.study.status != Study.Status.CLOSED and consent.allows(participant)
    unrated = participant.attempts.filter(finished_at__isnull=False, item__ratings=None)
    return unrated if is_open else unrated.none()


class Turn(Content):
    """A participant's message, and what came back."""

    attempt = models.ForeignKey(Attempt, models.CASCADE)
    # Chosen by the page, so that sending twice makes one turn.
    message_id = models.CharField(max_length=64)
    twin_of = models.OneToOneField("self", models.CASCADE, null=True, related_name="twin")
    sent_at = models.DateTimeField(default=clock.now)
    text = SealedText()
    # The latest call for a reply.
    call = models.CharField(max_length=16, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    # The reply's outcome, or empty while there is none.
    outcome = models.CharField(max_length=16, blank=True)
    reply = SealedText()
    replied_at = models.DateTimeField(null=True)
    # None for a reply that they never saw, as when it came after a pause.
    shown_at = models.DateTimeField(null=True)
    # The model, its settings as asked for and as used, and the provider's error. Never shown to participants.
    details = Sealed()
    # [[start, end], ...] in code points of `reply`.
    marks = Sealed()

    class Meta:
        default_related_name = "turns"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["participant", "message_id"], name="each_turn_once")]

    @property
    def has_reply(self) -> bool:
        return self.outcome in ("answered", "truncated")

    def save_message(self) -> None:
        """Insert a new turn, which has nothing but its message and its first call."""
        statement = """
            INSERT INTO sittings_turn (participant_id, attempt_id, message_id, twin_of_id, sent_at,
                text, "call", details, tries, outcome)
            VALUES (%s, %s, %s, %s, %s, %s, %s, %s, 1, '')
        """
        place = [self.participant_id, self.attempt_id, self.message_id, self.twin_of_id, self.sent_at]
        self.pk = sql.insert(statement, [*place, sealed(self, "text"), self.call, sealed(self, "details")])

    def save_reply(self) -> None:
        statement = """
            UPDATE sittings_turn SET outcome = %s, replied_at = %s, shown_at = %s, reply = %s, details = %s
            WHERE id = %s
        """
        outcome = [self.outcome, self.replied_at, self.shown_at]
        sql.execute(statement, [*outcome, sealed(self, "reply"), sealed(self, "details"), self.pk])


class Draft(Content):
    """What was typed into one form and not yet sent. It is kept here, never on a shared device."""

    name = models.CharField(max_length=120)
    values = Sealed()

    class Meta:
        default_related_name = "drafts"
        constraints = [models.UniqueConstraint(fields=["participant", "name"], name="one_draft_a_form")]
