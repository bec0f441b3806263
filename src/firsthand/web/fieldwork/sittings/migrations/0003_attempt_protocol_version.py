from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sittings", "0002_private_words")]
    operations = [migrations.AddField("attempt", "protocol_version", models.PositiveIntegerField(null=True))]
