from django.db import migrations

from firsthand.web.core.operations import rename_model


class Migration(migrations.Migration):
    dependencies = [("rating", "0002_sample_reported")]
    operations = [rename_model("Item", "RatingItem", "rating_item")]
