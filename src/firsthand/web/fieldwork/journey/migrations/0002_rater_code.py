from django.db import migrations

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [("journey", "0001_initial"), ("rating", "0002_sample_reported")]
    operations = [AdoptModel("rating", "RaterCode")]
