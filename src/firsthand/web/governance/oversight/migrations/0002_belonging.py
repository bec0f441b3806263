import django.db.models.deletion
from django.db import migrations, models

import firsthand.web.core.fields


class Migration(migrations.Migration):
    dependencies = [("oversight", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Belonging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("groups", firsthand.web.core.fields.Sealed()),
                (
                    "participant",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="studies.participant"),
                ),
            ],
            options={"default_related_name": "belongings"},
        ),
    ]
