from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Content, Participant, Study, new_public_id

# Logged as the kind, a colon and the person's pseudonym.
FOLLOW_UP_LINK, NEW_CODE, WORDS_LINK = "follow-up link", "new code", "link for new private words"
WAYS_IN = {
    FOLLOW_UP_LINK: _("Follow-up link"),
    NEW_CODE: _("New join code"),
    WORDS_LINK: _("Link that replaces private words"),
}


class Export(models.Model):
    """One time that data left the server, or that staff were given a way into someone's pages."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="exports")
    # None for the command line.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)
    what = models.CharField(max_length=100)
    rows = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]

    def save(self, **options: Any) -> None:
        with transaction.atomic():
            if self._state.adding:
                # Without the pseudonym, since the ledger is published.
                commit(self.study, "export", {"what": self.what.partition(":")[0]})
            super().save(**options)


class Package(models.Model):
    """An export that is too large to make within a request. It is kept only while its consent holds."""

    class State(models.TextChoices):
        BUILDING = "building", _("Being prepared")
        READY = "ready", _("Ready to download")
        OUTDATED = "outdated", _("Deleted, because what may be exported has changed")
        FAILED = "failed", _("Could not be prepared")

    study = models.ForeignKey(Study, models.CASCADE, related_name="packages")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    what = models.CharField(max_length=40)
    suffix = models.CharField(max_length=8)
    language = models.CharField(max_length=8)
    state = models.CharField(max_length=8, choices=State, default=State.BUILDING)
    at = models.DateTimeField(default=clock.now)
    file = models.ForeignKey("jobs.File", models.SET_NULL, null=True, related_name="+")
    rows = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)
    # Every permission that stood when it was made. See `leaving.permissions`.
    permissions = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]


class Shown(models.Model):
    """That something of a person's was in the last public release. It outlasts their erasure: see `cover`."""

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True, related_name="+")
    # How many of their attempts and answers could be quoted.
    words = models.PositiveIntegerField(default=0)
    has_rows = models.BooleanField(default=False)
    is_cover = models.BooleanField(default=False)


class QuoteApproval(Content):
    """An author's yes to quoting one interview answer or shared reflection, in exactly those words."""

    # Keyed, so that it tells nothing of the words.
    digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "quote_approvals"
