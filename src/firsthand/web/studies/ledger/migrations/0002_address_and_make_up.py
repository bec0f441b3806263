from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]

    operations = [
        migrations.AddField("publication", "address", models.URLField(blank=True, max_length=500)),
        migrations.AddField("publication", "make_up", models.JSONField(null=True)),
    ]
