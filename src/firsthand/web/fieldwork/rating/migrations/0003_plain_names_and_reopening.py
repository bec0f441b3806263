from typing import Any

from django.db import migrations, models

from firsthand.web.core.operations import rename_model


def reopen_withheld(apps: Any, schema_editor: Any) -> None:
    """A sample's reply, or a dispute, that was kept from a rater as a near-duplicate is offered again."""
    places = apps.get_model("rating", "Place").objects.filter(state="duplicate")
    places.filter(models.Q(item__sample__isnull=False) | models.Q(is_arbitration=True)).update(
        is_reopened=True
    )


class Migration(migrations.Migration):
    dependencies = [("rating", "0002_sample_reported")]

    operations = [
        rename_model("Item", "RatingItem", "rating_item"),
        migrations.AddField("place", "is_reopened", models.BooleanField(default=False)),
        migrations.RunPython(reopen_withheld, migrations.RunPython.noop),
    ]
