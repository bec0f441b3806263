from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_who_served_at_the_pause(apps: Any, schema_editor: Any) -> None:
    for study in apps.get_model("studies", "Study").objects.filter(is_paused=True):
        if pause := study.acts.filter(kind="paused").last():
            # Each appointment was made with one such line of the record, so the two are in one order.
            earlier = study.acts.filter(kind="appointed", pk__lt=pause.pk).count()
            for term in study.appointments.all()[:earlier]:
                term.served_at_pause = term.ended_at is None or term.ended_at > pause.at
                term.save(update_fields=["served_at_pause"])
    # PostgreSQL makes no index on a table whose checks are still put off.
    schema_editor.connection.check_constraints()


def _user(**options: Any) -> Any:
    return models.ForeignKey(related_name="+", to=settings.AUTH_USER_MODEL, **options)


def _told() -> Any:
    return models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)


class Migration(migrations.Migration):
    dependencies = [
        ("oversight", "0003_moderation_and_mail"),
        ("studies", "0003_study_is_paused"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("act", "by", _user(null=True, on_delete=django.db.models.deletion.PROTECT)),
        migrations.AlterField(
            "act", "overseer", _user(null=True, on_delete=django.db.models.deletion.PROTECT)
        ),
        migrations.AddField(
            "act",
            "participant",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="withdrawals",
                to="studies.participant",
            ),
        ),
        migrations.AddField("act", "statements", models.PositiveIntegerField(default=0)),
        migrations.AddField("act", "told", _told()),
        migrations.AlterField(
            "act",
            "kind",
            models.CharField(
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
                    ("withdrew", "An organiser withdrew a participant, saying that they had asked"),
                    ("withdrew_by_card", "A participant was withdrawn with only a card or link"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            "appointment",
            "admitted_by",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="oversight.appointment",
            ),
        ),
        migrations.AddField("appointment", "missed_at", models.DateTimeField(null=True)),
        migrations.AddField("appointment", "served_at_pause", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="studies.study",
                    ),
                ),
                ("told", _told()),
                ("user", _user(on_delete=django.db.models.deletion.CASCADE)),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("study", "user"), name="one_candidacy_each")],
            },
        ),
        migrations.RunPython(mark_who_served_at_the_pause),
    ]
