from django.conf import settings
from django.db import migrations, models

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0007_journal"),
        ("organiser", "0003_no_paid"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        AdoptModel("organiser", "ModelKey"),
        migrations.CreateModel(
            "PendingScrub",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                )
            ],
        ),
        migrations.CreateModel(
            "SentMail", [("id", models.CharField(max_length=64, primary_key=True, serialize=False))]
        ),
        migrations.AddField(
            "study",
            "owner",
            models.OneToOneField(
                blank=True, null=True, on_delete=models.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
