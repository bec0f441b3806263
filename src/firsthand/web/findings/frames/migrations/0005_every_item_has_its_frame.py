from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("frames", "0004_erase_what_authors_took_back")]
    operations = [
        migrations.RemoveField("studypack", "published_frames"),
        migrations.AlterField(
            "item",
            "frame",
            models.ForeignKey(on_delete=models.CASCADE, related_name="items", to="frames.frame"),
        ),
    ]
