from django.db import migrations, models

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_address_and_make_up"), ("exports", "0004_shown")]
    operations = [
        AdoptModel("exports", "Export"),
        migrations.AlterField("opening", "kind", models.CharField(db_index=True, max_length=32)),
    ]
