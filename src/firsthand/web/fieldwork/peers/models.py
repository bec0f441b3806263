from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.core import clock
from firsthand.web.core.fields import SealedText
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Participant, new_public_id


class State(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("note", "Waiting to be read")
    DELIVERED = "delivered", pgettext_lazy("note", "Delivered")
    KEPT_BACK = "kept_back", pgettext_lazy("note", "Not delivered")


class Reason(models.TextChoices):
    PERSONAL = "personal", _("It held details that could identify someone.")
    HURTFUL = "hurtful", _("It might have been hard for someone to read.")
    OTHER = "other", _("It did not read as a note of support.")
    UNREACHABLE = "unreachable", _("The person whom it was for is not taking notes.")


class PeerNote(Content):
    """A note of support. Its participant is the sender, and it is deleted with its receiver too."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    # Chosen by the page, so that sending twice makes one note.
    message_id = models.CharField(max_length=64)
    text = SealedText()
    sent_at = models.DateTimeField(default=clock.now)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    reason = models.CharField(max_length=12, choices=Reason, blank=True)
    # Chosen on delivery, except for an answer.
    receiver = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="peer_notes_received")
    answers = models.OneToOneField("self", models.SET_NULL, null=True, related_name="answer")
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "peers_note"
        default_related_name = "peer_notes"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "message_id"], name="each_peer_note_once")
        ]


class Report(Content):
    """A receiver's objection to a note. The sender never learns of it."""

    note = models.OneToOneField(PeerNote, models.CASCADE, related_name="report")
    text = SealedText()
    at = models.DateTimeField(default=clock.now)
    closed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        default_related_name = "peer_reports"
        ordering = ["pk"]


class Setting(Content):
    """A participant's settings for notes. Someone without a row both sends and receives."""

    receives = models.BooleanField(default=True)
    # By a moderator.
    is_stopped = models.BooleanField(default=False)

    class Meta:
        default_related_name = "peer_settings"
        constraints = [models.UniqueConstraint(fields=["participant"], name="one_peer_setting_each")]
