from django.db import migrations

from firsthand.web.core.operations import rename_model


class Migration(migrations.Migration):
    dependencies = [("disclosure", "0002_ratings_and_retests")]
    operations = [rename_model("Item", "DisclosedAttempt", "disclosure_item")]
