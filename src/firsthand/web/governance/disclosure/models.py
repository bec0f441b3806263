from datetime import date

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.ledger.events import under_embargo
from firsthand.web.core import clock
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.governance.disclosure import retesting
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Study, new_public_id


class State(models.TextChoices):
    REPORTED = "reported", pgettext_lazy("disclosure", "Reported")
    ACKNOWLEDGED = "acknowledged", pgettext_lazy("disclosure", "Acknowledged")
    DISPUTED = "disputed", pgettext_lazy("disclosure", "Disputed")
    FIXED = "fixed", pgettext_lazy("disclosure", "Said to be fixed")
    RETESTED = "retested", pgettext_lazy("disclosure", "Retested")
    PUBLISHED = "published", pgettext_lazy("disclosure", "Published")


class Disclosure(models.Model):
    """Some findings about one model, on their way to its maker and then to the public."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="disclosures")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    title = models.CharField(max_length=200)
    summary = models.TextField()
    # As on the command line: openai:NAME and so on.
    model = models.CharField(max_length=300)
    maker = models.CharField(max_length=200)
    maker_email = models.EmailField(blank=True)
    # Raters had confirmed its attempts. Otherwise it rests on their authors' word.
    is_confirmed = models.BooleanField(default=False)
    state = models.CharField(max_length=16, choices=State, default=State.REPORTED)
    reported_on = models.DateField()
    # The first day, in UTC, on which it may be published.
    embargo_until = models.DateField()
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    link_expires_at = models.DateTimeField(null=True)
    # The reminders that have been given, so that none is given twice.
    reminded = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return reverse("disclosure:detail", args=[self.study.public_id, self.public_id])

    def is_embargoed_on(self, day: date) -> bool:
        return under_embargo(self.state, self.embargo_until, day)

    @property
    def days_left(self) -> int:
        today = clock.now().date()
        return (self.embargo_until - today).days if self.is_embargoed_on(today) else 0

    @property
    def link_works(self) -> bool:
        return self.link_expires_at is not None and clock.now() < self.link_expires_at


class DisclosedAttempt(Content):
    disclosure = models.ForeignKey(Disclosure, models.CASCADE, related_name="items")
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="+")

    class Meta:
        db_table = "disclosure_item"
        default_related_name = "disclosed"


class Step(models.Model):
    """A line of a disclosure's history. Rows are only added."""

    class Kind(models.TextChoices):
        REPLY = "reply", _("The maker's reply")
        EXTENDED = "extended", _("Embargo extended")
        WAIVED = "waived", _("The maker waived the embargo")

    disclosure = models.ForeignKey(Disclosure, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=16, choices=[*State.choices, *Kind.choices])
    # None for the maker.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    text = models.TextField(blank=True)
    # The retest that it cites, as it stood then. See `retesting`.
    retest = models.JSONField(null=True)
    on = models.DateField()

    class Meta:
        ordering = ["pk"]

    @property
    def retest_words(self) -> str:
        return retesting.in_words(self.retest) if self.retest else ""
