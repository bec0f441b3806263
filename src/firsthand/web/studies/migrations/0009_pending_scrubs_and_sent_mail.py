from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0008_model_key"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingScrub",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SentMail",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
    ]
