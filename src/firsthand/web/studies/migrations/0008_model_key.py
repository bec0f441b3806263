from django.db import migrations

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [("studies", "0007_journal"), ("organiser", "0003_no_paid")]
    operations = [AdoptModel("organiser", "ModelKey")]
