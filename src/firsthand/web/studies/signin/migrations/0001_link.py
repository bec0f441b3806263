from django.db import migrations

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_failure_counts_until")]
    operations = [AdoptModel("accounts", "Link")]
