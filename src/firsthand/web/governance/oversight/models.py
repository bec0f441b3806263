from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.charters import Charter
from firsthand.web.core import clock
from firsthand.web.core.fields import Sealed, SealedText, Secret
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Content, Participant, Role, Study, new_public_id


class CharterDraft(models.Model):
    """The charter as it is being written. It may be incomplete, and is not in force."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    data = models.JSONField()


class CharterVersion(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="charters")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    approved_by = models.JSONField(default=list)
    after_data = models.BooleanField(default=False)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_charter_a_number")]

    @property
    def charter(self) -> Charter:
        return Charter.model_validate(self.data)


class Appointment(models.Model):
    """One overseer's time in office. The row outlives their membership."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="appointments")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    # None for one who came in while no overseer served.
    admitted_by = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # Whether they were serving when the present pause began.
    served_at_pause = models.BooleanField(default=False)
    # When an organiser gave notice, still unanswered, that they cannot be reached.
    missed_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]


class Candidate(models.Model):
    """Someone who accepted an invitation to oversee. They have no rights until an overseer admits them."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="candidates")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The overseers who have had mail about it.
    told = models.ManyToManyField(User, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_candidacy_each")]


class Act(models.Model):
    """A line of the oversight record, as it was committed to the ledger. Rows are only added."""

    class Kind(models.TextChoices):
        APPOINTED = "appointed", _("Became an overseer")
        REMOVED = "removed", _("Was removed by an organiser")
        RESIGNED = "resigned", _("Stepped down")
        APPROVED = "approved", _("Gave approval")
        PAUSED = "paused", _("Paused the study")
        RESUMED = "resumed", _("Lifted the pause")
        STATEMENT = "statement", _("Made a statement")
        OBJECTED = "objected", _("Withheld approval")
        MISSED = "missed", _("Cannot be reached, says an organiser")
        PRESENT = "present", _("Answered that they still serve")
        RESET = "reset", _("Had their password reset on the server, which ends an overseer's office")
        CLOSED = "closed", _("The study was closed")
        RESTORED = "restored", _("An organiser opened the study after it was restored without its journal")
        WITHDREW = "withdrew", _("An organiser withdrew a participant, saying that they had asked")
        WITHDREW_BY_CARD = "withdrew_by_card", _("A participant was withdrawn with only a card or link")

    study = models.ForeignKey(Study, models.CASCADE, related_name="acts")
    kind = models.CharField(max_length=16, choices=Kind)
    overseer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # Whoever did this, where that was not the overseer.
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    text = models.TextField(blank=True)
    # Of a withdrawal: whose, which is never published, and the minority statements that it erased.
    participant = models.ForeignKey(Participant, models.CASCADE, null=True, related_name="withdrawals")
    statements = models.PositiveIntegerField(default=0)
    # The overseers who have had mail about it.
    told = models.ManyToManyField(User, related_name="+")
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]
        # `text` is not sealed, so it stays empty on a line about a participant.
        constraints = [
            models.CheckConstraint(
                condition=models.Q(participant=None) | models.Q(text=""), name="no_text_beside_a_participant"
            )
        ]


class Submission(models.Model):
    """A request for approval. It is good for one exact text, which `fingerprint` stands for."""

    class Subject(models.TextChoices):
        CHARTER = "charter", _("Charter")
        PROTOCOL = "protocol", _("Amendment to the protocol")

    study = models.ForeignKey(Study, models.CASCADE, related_name="submissions")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    subject = models.CharField(max_length=16, choices=Subject)
    fingerprint = models.CharField(max_length=64)
    reason = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The overseers who have had mail about it.
    told = models.ManyToManyField(User, related_name="+")
    # Each overseer's last word on it, where that was a refusal.
    refusals = models.ManyToManyField(Act, related_name="refused")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "subject"], name="one_submission_a_subject")]

    @property
    def awaited(self) -> list[User]:
        """The serving overseers who have not approved it."""
        serving = User.objects.filter(memberships__study=self.study_id, memberships__role=Role.OVERSEER)
        return list(serving.exclude(pk__in=self.approvals.values("overseer")).order_by("pk"))


class Approval(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="approvals")
    overseer = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "overseer"], name="one_approval_each")]


class Complaint(models.Model):
    """All but its study is under the master key, so that a backup shows neither who wrote it nor when.

    An erasure of its writer changes nothing in the row, since that too would point to them.
    """

    is_scrubbed = True

    study = models.ForeignKey(Study, models.CASCADE, related_name="complaints")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    # A participant's public id, which is always of one length.
    writer = Secret()
    # Which of the writer's private words it was written under. No others open it.
    words = Secret()
    sent = Secret()
    # The appointments of the overseers whom the form named. Anyone appointed later is not among them.
    readers = Secret()
    # The users who have had mail about it.
    told = Secret()
    text = Secret()
    # Whether the overseers may see the writer's pseudonym.
    is_signed = Secret()
    answer = Secret()
    is_closed = Secret()

    class Meta:
        ordering = ["pk"]

    @property
    def at(self) -> datetime:
        return datetime.fromisoformat(self.sent)


class Belonging(Content):
    """The groups of the charter's affected population that a participant says they belong to."""

    groups = Sealed()

    class Meta:
        default_related_name = "belongings"


class Member(models.Model):
    """Someone of the community who is no participant. Their code is all that is known of them."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="community")
    digest = models.CharField(max_length=64, unique=True)

    class Meta:
        ordering = ["pk"]


class Post(models.Model):
    """A proposal, comment or minority statement. A participant's text is in `PostWords`."""

    class Kind(models.TextChoices):
        TARGET = "target", _("Proposed target")
        CRITERION = "criterion", _("Proposed criterion")
        COMMENT = "comment", _("Comment")
        MINORITY = "minority", _("Minority statement")

    study = models.ForeignKey(Study, models.CASCADE, related_name="posts")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    kind = models.CharField(max_length=16, choices=Kind)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    text = models.TextField(blank=True)
    # An organiser's published reason. Empty unless it is hidden.
    hidden_because = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["pk"]

    @property
    def said(self) -> str:
        """Empty once its writer has been erased."""
        return str(self.words.text) if hasattr(self, "words") else self.text


class PostWords(Content):
    post = models.OneToOneField(Post, models.CASCADE, related_name="words")
    text = SealedText()

    class Meta:
        default_related_name = "post_words"


class Vote(models.Model):
    """Nothing above `counts` changes once it is made."""

    class Rule(models.TextChoices):
        MAJORITY = "majority", _("More agree than disagree")
        TWO_THIRDS = "two_thirds", _("At least two thirds of those who do not pass agree")
        APPROVAL = "approval", _("The options that most people approve of come first")

    class Voters(models.TextChoices):
        COMMUNITY = "community", _("Holders of a community code")
        PARTICIPANTS = "participants", _("Participants who have consented")
        BOTH = "both", _("Holders of a community code, and participants")

    study = models.ForeignKey(Study, models.CASCADE, related_name="votes")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    question = models.TextField()
    rule = models.CharField(max_length=16, choices=Rule)
    options = models.JSONField(default=list)
    quorum = models.PositiveIntegerField()
    voters = models.CharField(max_length=16, choices=Voters)
    # Codes made after this one cannot vote, so that nobody adds voters to a vote under way.
    last_member = models.BigIntegerField()
    closes_at = models.DateTimeField()
    # Running totals, emptied at the close. No single ballot is ever stored.
    counts = Secret()
    ballots = models.PositiveIntegerField(default=0)
    # What `votes.count` allows to be shown. None while the vote is open.
    outcome = models.JSONField(null=True)
    overruled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    overruling = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    @property
    def is_open(self) -> bool:
        return self.outcome is None and clock.now() < self.closes_at


class MemberVoted(models.Model):
    vote = models.ForeignKey(Vote, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["vote", "member"], name="one_ballot_a_member")]


class ParticipantVoted(Content):
    vote = models.ForeignKey(Vote, models.CASCADE, related_name="+")

    class Meta:
        default_related_name = "voted"
        constraints = [models.UniqueConstraint(fields=["vote", "participant"], name="one_ballot_each")]
