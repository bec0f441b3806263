import django.db.models.deletion
from django.db import migrations, models

import firsthand.web.fieldwork.care.fields
import firsthand.web.studies.models
from firsthand.web.core.fields import Sealed, Secret

CASCADE = django.db.models.deletion.CASCADE


def _id() -> tuple[str, "models.BigAutoField[int, int]"]:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    """PostgreSQL cannot alter a table in the transaction that changes its rows, so there are three steps."""

    dependencies = [("care", "0002_rating_sittings"), ("studies", "0003_study_is_paused")]

    operations = [
        migrations.RenameField("alert", "cause", "plain_cause"),
        migrations.RenameField("incident", "cause", "plain_cause"),
        *(
            migrations.AddField("alert", name, Secret())
            for name in ("cause", "raised", "acknowledged", "decided")
        ),
        *(migrations.AddField("incident", name, Secret()) for name in ("cause", "happened")),
        migrations.AddField("note", "written", Secret()),
        migrations.AddField("standing", "spent", Sealed()),
        migrations.CreateModel(
            "Flag",
            [
                _id(),
                ("study", models.ForeignKey("studies.study", CASCADE, related_name="flags")),
                (
                    "public_id",
                    models.CharField(
                        default=firsthand.web.studies.models.new_public_id, max_length=16, unique=True
                    ),
                ),
                ("writer_mark", models.CharField(db_index=True, max_length=64)),
                ("state_mark", models.CharField(db_index=True, max_length=64)),
                ("facts", firsthand.web.fieldwork.care.fields.Facts()),
                ("words", firsthand.web.fieldwork.care.fields.Words()),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.CreateModel(
            "Unscreened",
            [
                _id(),
                ("study", models.ForeignKey("studies.study", CASCADE, related_name="+")),
                (
                    "participant",
                    models.ForeignKey("studies.participant", CASCADE, null=True, related_name="+"),
                ),
            ],
        ),
    ]
