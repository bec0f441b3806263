from django.db import migrations, models

import firsthand.web.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("capacity", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="capacity",
            name="queues",
            field=firsthand.web.core.fields.Secret(),
        ),
        migrations.AddField(
            model_name="capacity",
            name="stoppage",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="capacity",
            name="stoppage_until",
            field=models.DateTimeField(null=True),
        ),
    ]
