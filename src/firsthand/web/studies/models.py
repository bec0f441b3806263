import json
import secrets
from datetime import date
from functools import lru_cache
from typing import Any, Literal, cast

from django.conf import settings
from django.db import connection, models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import clock, sql, vault
from firsthand.web.core.fields import SealedContact, Secret
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.history import History
from firsthand.web.studies.accounts.models import User


def new_public_id() -> str:
    return secrets.token_hex(8)


def version_mark() -> str:
    """SQL for a value that changes whenever the protocol's version `v` does, as a draft's may.

    On PostgreSQL it is the row's own version, which spares reading the protocol.
    """
    return "v.xmin::text || v.ctid::text" if connection.vendor == "postgresql" else "v.data"


@lru_cache(maxsize=64)
def marked_protocol(pk: int, mark: str) -> Protocol:
    if mark.startswith("{"):
        return Protocol.model_validate(json.loads(mark))
    return ProtocolVersion.objects.get(pk=pk).protocol


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    FACILITATOR = "facilitator", _("Facilitator")
    OVERSEER = "overseer", _("Overseer")


class Study(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    title = models.CharField(max_length=200)
    language = models.CharField(max_length=8, default="en")
    status = models.CharField(max_length=8, choices=Status, default=Status.DRAFT)
    is_demo = models.BooleanField(default=False)
    is_simulated = models.BooleanField(default=False)
    # By an overseer. No chat is open meanwhile.
    is_paused = models.BooleanField(default=False)
    # Restored without its journal. Nobody takes part and nothing leaves until an organiser confirms.
    is_shut = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)
    opened_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    # The last days, in UTC, on which these are kept.
    keep_data_until = models.DateField(null=True, blank=True)
    keep_contacts_until = models.DateField(null=True, blank=True)
    # Set where the row is no study, and only holds the audits that this person makes outside any study.
    # It has no protocol and no members, so only the pages of audits admit anyone to it.
    owner = models.OneToOneField(User, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.title

    @property
    def origin(self) -> Literal["simulated", "demo", "real"]:
        """Where its data come from, as every export and report states."""
        return "simulated" if self.is_simulated else "demo" if self.is_demo else "real"

    def roles_of(self, user: User) -> frozenset[str]:
        return frozenset(self.memberships.filter(user=user).values_list("role", flat=True))

    @property
    def version(self) -> "ProtocolVersion":
        return self.versions.latest("number")

    @property
    def protocol(self) -> Protocol:
        """The protocol in force. Each use asks the database, so that an amendment holds at once."""
        return marked_protocol(*self._marks()[0][1:])

    def _marks(self) -> list[tuple[Any, ...]]:
        versions = "studies_protocolversion v WHERE study_id = %s ORDER BY number DESC"
        return sql.rows(f"SELECT number, id, {version_mark()} FROM {versions}", [self.pk])

    @property
    def history(self) -> History:
        """Every version. Read a stored record through this, and never through the protocol in force."""
        return History({number: marked_protocol(pk, mark) for number, pk, mark in self._marks()})


class ProtocolVersion(models.Model):
    """A draft's one version is edited in place. Once the study opens, a change is a new version."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(default=1)
    data = models.JSONField()
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_version_a_number")]

    @property
    def protocol(self) -> Protocol:
        return Protocol.model_validate(self.data)


class Membership(models.Model):
    """One role. A person with two roles in a study has two of these."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user", "role"], name="each_role_once")]


class Participant(models.Model):
    """What outlives erasure: that someone took part, under which pseudonym, and what they are owed."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    pseudonym = models.CharField(max_length=40)
    language = models.CharField(max_length=8, default="en")
    is_preview = models.BooleanField(default=False)
    # In the preview of an amendment, the protocol as it would be, in JSON.
    previewed = models.TextField(blank=True, default="")
    joined_at = models.DateTimeField(default=clock.now)
    # The protocol's version when they first agreed to take part. They keep its pay and retention.
    terms_version = models.PositiveIntegerField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    erased_at = models.DateTimeField(null=True, blank=True)
    receipt = models.CharField(max_length=20, blank=True)
    # A sign-in or a follow-up link holds only while its series is the present one.
    sign_in_series = models.PositiveIntegerField(default=0)
    link_series = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.pseudonym

    def save(self, **options: Any) -> None:
        if not self._state.adding and not options.get("update_fields"):
            raise TypeError("Name update_fields: a stale copy of a participant could undo their withdrawal.")
        super().save(**options)

    @property
    def protocol(self) -> Protocol:
        return marked_protocol(0, self.previewed) if self.previewed else self.study.protocol

    def key(self, which: Literal["research", "contact"]) -> bytes:
        wrapped = getattr(getattr(self, "keys", None), which, None)
        if wrapped is None:
            raise vault.Erased
        # Kept with the row that holds the wrapped key, so it lasts no longer than that does.
        opened: dict[tuple[bytes, bytes], bytes] = vars(self.keys).setdefault("opened", {})
        if (both := (settings.MASTER_KEY, bytes(wrapped))) not in opened:
            opened[both] = vault.unwrap(wrapped)
        return opened[both]


def present(column: str, *, lock: bool) -> str:
    """The end of a query for the participant `p`, unless they are erased."""
    locking = "FOR NO KEY UPDATE OF p" if lock and connection.vendor == "postgresql" else ""
    return f"WHERE p.{column} = %s AND p.erased_at IS NULL {locking}"


def find_participant(
    column: Literal["id", "public_id"], value: int | str, *, lock: bool = False
) -> Participant | None:
    """With their study and keys. None once they are erased."""
    rest = f"""
        FROM studies_participant p JOIN studies_study s ON s.id = p.study_id
        LEFT JOIN studies_keys k ON k.participant_id = p.id {present(column, lock=lock)}
    """
    for participant, study, keys in sql.select({"p": Participant, "s": Study, "k": Keys}, rest, [value]):
        participant.study, participant.keys = study, keys
        return cast(Participant, participant)
    return None


def _today() -> date:
    return clock.now().date()


class PayEntry(models.Model):
    """Money earned or paid. It outlives erasure, so it has no time of day that could be matched to others."""

    class Kind(models.TextChoices):
        TAKING_PART = "taking_part", _("For taking part")
        FOLLOW_UP = "follow_up", _("For a follow-up")
        RATING = "rating", _("For a day of rating")
        # The one sum that 0.1.0 kept.
        CARRIED_OVER = "carried_over", _("Earned before entries were kept")
        PAID = "paid", _("Payment")

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="pay_entries")
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.DecimalField(max_digits=12, decimal_places=2)
    currency = models.CharField(max_length=10, blank=True)
    # The one in force when it was earned.
    protocol_version = models.PositiveIntegerField(null=True)
    day = models.DateField(default=_today, null=True)
    # Who recorded a payment.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class Keys(models.Model):
    """A participant's two keys, wrapped by the master key."""

    is_scrubbed = True

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True, related_name="keys")
    research = models.BinaryField(default=vault.new_wrapped_key)
    contact = models.BinaryField(default=vault.new_wrapped_key, null=True)


class Content(models.Model):
    """The base of every row that erasure deletes. In other rows, erasure empties the sealed fields."""

    participant = models.ForeignKey(Participant, models.CASCADE)

    class Meta:
        abstract = True


class Words(Content):
    """Private words, as a hash. What is private says by `number` which words it was written under."""

    number = models.PositiveIntegerField()
    hash = models.CharField(max_length=200)
    chosen_at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "words"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["participant", "number"], name="words_once_a_number")]


class Contact(models.Model):
    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True, related_name="contact")
    email = SealedContact()
    phone = SealedContact()


class Purpose(models.TextChoices):
    TAKING_PART = "taking_part", _("Taking part")
    SENSITIVE_DATA = "sensitive_data", _("Sensitive data")
    MODEL_PROVIDER = "model_provider", _("Sending text to the model's provider")
    QUOTING = "quoting", _("Quoting")
    REUSE_IN_PACKS = "reuse_in_packs", _("Reuse in tests")
    PUBLICATION = "publication", _("Publication")
    FOLLOW_UP = "follow_up", _("Follow-up")


class ConsentChoice(Content):
    """One answer to one question. Rows are only added; the newest for a purpose holds."""

    purpose = models.CharField(max_length=24, choices=Purpose)
    allowed = models.BooleanField()
    protocol_version = models.PositiveIntegerField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "consent_choices"
        ordering = ["pk"]


class JoinCode(models.Model):
    """One place in a study. The code that takes it also brings its holder back."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="join_codes")
    pseudonym = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    # Kept for printing until it is first used. After that, staff cannot look it up.
    code = Secret()
    participant = models.OneToOneField(Participant, models.CASCADE, null=True, related_name="join_code")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    @property
    def url(self) -> str:
        return f"{settings.PUBLIC_URL}{reverse('accounts:join_by_link', args=[self.code])}"


class JournalLine(models.Model):
    """An entry of the journal that this database has applied. Use it through `journal`."""

    # A digest of the line, so that a backup does not show the order of the entries.
    id = models.CharField(max_length=32, primary_key=True)
    # Encrypted. Empty for a line that could not be read.
    line = models.TextField()
    is_done = models.BooleanField(default=True)


class ModelKey(models.Model):
    """An API key, good for one destination: whoever changes a model's address must know the key again."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    model_id = models.CharField(max_length=40)
    destination = models.CharField(max_length=64)
    key = Secret()

    class Meta:
        db_table = "organiser_modelkey"
        constraints = [
            models.UniqueConstraint(fields=["study", "model_id", "destination"], name="one_key_a_destination")
        ]


class PendingScrub(models.Model):
    """A key was deleted, and the database's files may still hold a copy. See `scrubbing`."""


class SentMail(models.Model):
    """A mail that must not go again, by a digest of its name and address. See `mail.send`."""

    id = models.CharField(max_length=64, primary_key=True)
