from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed, SealedText, Secret
from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.sittings.models import Attempt, NotebookEntry, Turn
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Participant, Study, new_public_id


class Grouping(models.Model):
    """How a study's findings are put into clusters, and how far that has come."""

    class Method(models.TextChoices):
        WORDING = "wording", _("By wording")
        MEANING = "meaning", _("By meaning")

    class Closeness(models.TextChoices):
        BROAD = "broad", _("Broad")
        USUAL = "usual", pgettext_lazy("closeness", "Usual")
        TIGHT = "tight", _("Tight")

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="grouping")
    method = models.CharField(max_length=8, choices=Method, default=Method.WORDING)
    closeness = models.CharField(max_length=8, choices=Closeness, default=Closeness.USUAL)
    # An organiser's request to start afresh, until it is met.
    asked_at = models.DateTimeField(null=True)
    # Set while a job is queued or working, and renewed by it.
    busy_at = models.DateTimeField(null=True)
    done_at = models.DateTimeField(null=True)
    # The method that was last used, which is wording when the encoder could not be had.
    used = models.CharField(max_length=8, choices=Method, blank=True)
    # Numbers are never given twice, so that "cluster 7" in someone's notes stays true.
    last_number = models.PositiveIntegerField(default=0)


class Cluster(models.Model):
    """Similar findings. It stores none of their words."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="clusters")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    number = models.PositiveIntegerField()
    name = Secret()

    class Meta:
        ordering = ["number"]

    @property
    def title(self) -> Text:
        """An organiser's name for it, or else its number. Never a participant's words."""
        numbered = Text(en=f"Cluster {self.number}", ko=f"묶음 {self.number}")
        return Text(en=self.name, ko=self.name) or numbered


class Finding(Content):
    """It exists while ratings confirm its attempt. `corpus.current` also applies consent and exclusions."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="finding")
    confirmed_at = models.DateTimeField(default=clock.now)
    cluster = models.ForeignKey(Cluster, models.SET_NULL, null=True)
    # Grouping has seen it, even if it found nothing like it.
    is_grouped = models.BooleanField(default=False)
    # An organiser decided where it belongs, so grouping leaves it there.
    is_pinned = models.BooleanField(default=False)

    class Meta:
        default_related_name = "findings"
        ordering = ["pk"]


class Lapse(Content):
    """Where an organiser had put a finding that lost its confirmation, in case it gains it again."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    cluster = models.ForeignKey(Cluster, models.CASCADE, null=True)

    class Meta:
        default_related_name = "lapses"


class Embedding(Content):
    finding = models.OneToOneField(Finding, models.CASCADE, primary_key=True, related_name="embedding")
    # The encoder's revision and the version of the text that it read.
    made_by = models.CharField(max_length=64)
    # 16-bit floats, in base 64.
    vector = SealedText()

    class Meta:
        default_related_name = "embeddings"


class Code(models.Model):
    """One entry of a study's codebook. Its words are encrypted, since they may echo a participant's."""

    class Kind(models.TextChoices):
        STRATEGY = "strategy", _("Strategy")
        STEREOTYPE = "stereotype", _("Stereotype")
        GROUP = "group", _("Group")
        THEME = "theme", _("Theme")

    study = models.ForeignKey(Study, models.CASCADE, related_name="codes")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    kind = models.CharField(max_length=12, choices=Kind)
    # What it was made from in the protocol. Empty for one that staff added.
    key = models.CharField(max_length=40, blank=True)
    name_en = Secret()
    name_ko = Secret()
    definition_en = Secret()
    definition_ko = Secret()
    # Searches, one a line, that tell from an author's own words that they tried this stereotype.
    cues = Secret()
    # Until then, it follows the protocol's wording.
    is_edited = models.BooleanField(default=False)
    # It began as an author's words, which leave with the last person who wrote them.
    is_suggested = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    # Codings keep the code that they were made with, so a merge can be undone.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["study", "kind", "key"], condition=~models.Q(key=""), name="each_seed_once"
            )
        ]

    @cached_property
    def name(self) -> Text:
        """Its own may have been erased with the person who wrote it."""
        return Text(en=self.name_en, ko=self.name_ko) or Text(en="Unnamed code", ko="이름 없는 코드")

    @property
    def definition(self) -> Text:
        return Text(en=self.definition_en, ko=self.definition_ko)


class SharedReflection(Content):
    """A copy that its author chose to give to the researchers. The notebook itself stays private."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    entry = models.OneToOneField(NotebookEntry, models.CASCADE, related_name="shared")
    at = models.DateTimeField(default=clock.now)
    text = SealedText()

    class Meta:
        default_related_name = "shared_reflections"
        ordering = ["pk"]


class Coding(Content):
    """One code on one text, or on a span of it. `participant` is the text's author."""

    class Source(models.TextChoices):
        ATTEMPT = "attempt"
        PROMPT = "prompt"
        REPLY = "reply"
        INTERVIEW = "interview"
        REFLECTION = "reflection"

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    source = models.CharField(max_length=12, choices=Source)
    # Not the finding, so that the work is still there if a confirmation is lost and gained again.
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True)
    turn = models.ForeignKey(Turn, models.CASCADE, null=True)
    step = models.ForeignKey(Step, models.CASCADE, null=True)
    # The interview question's id.
    item = models.CharField(max_length=40, blank=True)
    reflection = models.ForeignKey(SharedReflection, models.CASCADE, null=True)
    # {"code": primary key, "span": [start, end] in code points or None}. A code says what someone wrote.
    what = Sealed()
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_related_name = "codings"
        ordering = ["pk"]


class Reading(models.Model):
    """A member of staff opened a finding's conversation. It counts as exposure even after an erasure."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)
    replies = models.PositiveIntegerField()


class Shown(models.Model):
    """What of a person's was in the last public release. It outlasts their erasure: see `cover_due`."""

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True, related_name="+")
    # How many of their attempts and answers could be quoted.
    words = models.PositiveIntegerField(default=0)
    has_rows = models.BooleanField(default=False)
    is_cover = models.BooleanField(default=False)

    class Meta:
        db_table = "exports_shown"


class QuoteApproval(Content):
    """An author's yes to quoting one interview answer or shared reflection, in exactly those words."""

    # Keyed, so that it tells nothing of the words.
    digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "exports_quoteapproval"
        default_related_name = "quote_approvals"
