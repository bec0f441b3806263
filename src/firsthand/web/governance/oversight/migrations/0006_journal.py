from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("oversight", "0005_sealed_complaints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("appointed", "Became an overseer"),
                    ("removed", "Was removed by an organiser"),
                    ("resigned", "Stepped down"),
                    ("approved", "Gave approval"),
                    ("paused", "Paused the study"),
                    ("resumed", "Lifted the pause"),
                    ("statement", "Made a statement"),
                    ("objected", "Withheld approval"),
                    ("missed", "Cannot be reached, says an organiser"),
                    ("present", "Answered that they still serve"),
                    ("reset", "Had their password reset on the server, which ends an overseer's office"),
                    ("closed", "The study was closed"),
                    ("restored", "An organiser opened the study after it was restored without its journal"),
                    ("withdrew", "An organiser withdrew a participant, saying that they had asked"),
                    ("withdrew_by_card", "A participant was withdrawn with only a card or link"),
                ],
                max_length=16,
            ),
        ),
    ]
