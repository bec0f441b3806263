from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("care", "0004_seal_who_was_in_crisis"),
        ("peers", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="note",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("personal", "It held details that could identify someone."),
                    ("hurtful", "It might have been hard for someone to read."),
                    ("other", "It did not read as a note of support."),
                    ("unreachable", "The person whom it was for is not taking notes."),
                ],
                max_length=12,
            ),
        ),
    ]
