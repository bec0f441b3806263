import zlib

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.db import models

from firsthand.web.core import clock, vault
from firsthand.web.studies.models import Study, new_public_id
from firsthand.web.studies.scrubbing import scrub_after_commit


class Job(models.Model):
    """Work that is still to do, or that failed. A job that is done is deleted.

    This row is the record on either database, and is what a backup carries. Procrastinate delivers its id.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    task = models.CharField(max_length=200)
    ids = models.JSONField(default=dict)
    queue = models.CharField(max_length=16)
    # Lower goes first.
    place = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    # Names one try, so that a process which was taken for dead cannot end another's.
    holder = models.CharField(max_length=16, blank=True)
    # By the database's clock, since machines' clocks differ.
    held_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        indexes = [models.Index(fields=["state", "queue", "place", "id"])]


class Worker(models.Model):
    """A `firsthand worker` process."""

    token = models.CharField(max_length=16, unique=True)
    alive_until = models.DateTimeField()


class Key(models.Model):
    """The key of one file or run, wrapped by the master key.

    The table stays small, so that it can be written anew after an erasure and keep no copy of a deleted key.
    """

    is_scrubbed = True

    wrapped = models.BinaryField(default=vault.new_wrapped_key)

    def seal(self, plain: bytes) -> bytes:
        return vault.encrypt(vault.unwrap(self.wrapped), zlib.compress(plain, 1))

    def unseal(self, stored: bytes | memoryview) -> bytes:
        return zlib.decompress(vault.decrypt(AESGCM(vault.unwrap(self.wrapped)), bytes(stored)))

    @classmethod
    def destroy(cls, *ids: int) -> None:
        """Whatever was sealed under these can no longer be read, even from the database's old pages."""
        if cls.objects.filter(pk__in=ids).delete()[0]:
            scrub_after_commit()


class File(models.Model):
    """What a job wrote. See `jobs.files`."""

    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="+")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    name = models.CharField(max_length=200)
    # None until the last piece is stored.
    size = models.BigIntegerField(null=True)
    key = models.OneToOneField(Key, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=clock.now)


class Piece(models.Model):
    file = models.ForeignKey(File, models.CASCADE, related_name="pieces")
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="one_piece_a_number")]
