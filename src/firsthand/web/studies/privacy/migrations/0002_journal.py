import django.db.models.deletion
from django.db import migrations, models

from firsthand.web.core.fields import Secret


class Migration(migrations.Migration):
    dependencies = [
        ("privacy", "0001_initial"),
        ("studies", "0007_journal"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnfinishedErasure",
            fields=[
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="unfinished_erasure",
                        serialize=False,
                        to="studies.participant",
                    ),
                ),
                ("key", models.BinaryField()),
                ("done", Secret()),
            ],
        ),
    ]
