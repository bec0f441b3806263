from django.db import models

from firsthand.web.core import clock
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs.models import File
from firsthand.web.studies.models import Content, Study, new_public_id


class Upload(models.Model):
    """A file while its columns are matched. It may name people, so it is kept for an hour at most."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    file = models.OneToOneField(File, models.CASCADE, related_name="+")
    phase = models.CharField(max_length=120)
    created_at = models.DateTimeField(default=clock.now)


class Batch(models.Model):
    """One import, which can be taken back as a whole."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="answer_imports")
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    # "Google Forms", "Qualtrics", or empty for any other table.
    tool = models.CharField(max_length=20, blank=True)
    phase = models.CharField(max_length=120)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=clock.now)


class Imported(Content):
    """Marks answers that were not given on our own pages."""

    step = models.OneToOneField(Step, models.CASCADE, related_name="imported")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="marks")
    # They had skipped the page, and taking the import back leaves it skipped.
    was_skipped = models.BooleanField(default=False)
