from django.db import migrations, models

from firsthand.web.core.operations import rename_model


class Migration(migrations.Migration):
    dependencies = [("care", "0005_no_plain_fields"), ("organiser", "0002_pay_as_entries")]
    operations = [
        rename_model("Standing", "CareState", "care_standing"),
        migrations.AlterModelOptions("CareState", {"default_related_name": "care_states"}),
        rename_model("Note", "SupportMessage", "care_note"),
        migrations.AddField("sitting", "cancelled", models.FloatField(default=0)),
        migrations.AddField("sitting", "waited", models.FloatField(default=0)),
    ]
