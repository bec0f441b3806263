from django.db import migrations

from firsthand.web.core.operations import rename_model


class Migration(migrations.Migration):
    dependencies = [("frames", "0005_every_item_has_its_frame")]
    operations = [rename_model("Item", "PackFrame", "frames_item")]
