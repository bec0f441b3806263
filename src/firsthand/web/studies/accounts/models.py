from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from firsthand.web.core import clock


class User(AbstractBaseUser):
    """A member of staff. Participants have no account."""

    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=100)
    can_create_studies = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=clock.now)

    objects: ClassVar["BaseUserManager[Self]"] = BaseUserManager()
    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name or self.username


class Failure(models.Model):
    """A wrong code, password or set of private words, counted against a digest of what it was tried on."""

    target = models.CharField(max_length=64, db_index=True)
    counts_until = models.DateTimeField(default=clock.now, db_index=True)
