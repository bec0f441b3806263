from django.db import migrations, models

import firsthand.web.core.fields
import firsthand.web.fieldwork.care.models


class Migration(migrations.Migration):
    dependencies = [
        ("care", "0004_seal_who_was_in_crisis"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="alert",
            name="acknowledged_at",
        ),
        migrations.RemoveField(
            model_name="alert",
            name="decided_at",
        ),
        migrations.RemoveField(
            model_name="alert",
            name="plain_cause",
        ),
        migrations.RemoveField(
            model_name="alert",
            name="raised_at",
        ),
        migrations.RemoveField(
            model_name="incident",
            name="at",
        ),
        migrations.RemoveField(
            model_name="incident",
            name="plain_cause",
        ),
        migrations.RemoveField(
            model_name="note",
            name="at",
        ),
        migrations.RemoveField(
            model_name="standing",
            name="day",
        ),
        migrations.RemoveField(
            model_name="standing",
            name="day_replies",
        ),
        migrations.RemoveField(
            model_name="standing",
            name="day_seconds",
        ),
        migrations.AlterField(
            model_name="alert",
            name="cause",
            field=firsthand.web.core.fields.Secret(
                choices=[
                    ("crisis", "Wrote something that suggests a crisis"),
                    ("severe", "Very high distress"),
                    ("distress", "High distress"),
                    ("request", "Asked to talk to a person"),
                    ("facilitator", "Paused by a facilitator"),
                ]
            ),
        ),
        migrations.AlterField(
            model_name="alert",
            name="raised",
            field=firsthand.web.core.fields.Secret(default=firsthand.web.fieldwork.care.models.sealed_now),
        ),
        migrations.AlterField(
            model_name="incident",
            name="cause",
            field=firsthand.web.core.fields.Secret(
                choices=[
                    ("crisis", "Wrote something that suggests a crisis"),
                    ("severe", "Very high distress"),
                    ("distress", "High distress"),
                    ("request", "Asked to talk to a person"),
                    ("facilitator", "Paused by a facilitator"),
                ]
            ),
        ),
        migrations.AlterField(
            model_name="incident",
            name="happened",
            field=firsthand.web.core.fields.Secret(default=firsthand.web.fieldwork.care.models.sealed_now),
        ),
        migrations.AlterField(
            model_name="incident",
            name="kind",
            field=models.CharField(
                choices=[
                    ("raised", "Alert raised"),
                    ("escalated", "Alert escalated"),
                    ("acknowledge", "Alert acknowledged"),
                    ("refer", "Referral offered"),
                    ("accepted", "Referral accepted"),
                    ("declined", "Referral declined"),
                    ("resume", "Cleared to go on"),
                    ("end", "Ended by a facilitator"),
                    ("follow_up", "Followed up"),
                    ("break_offered", "Break offered"),
                    ("stopped", "Chose to stop"),
                    ("came_back", "Took back their stop"),
                    ("vanished", "Left without finishing"),
                    ("withdrew", "Withdrew while an alert was open"),
                    ("opened", "Transcript opened"),
                    ("note", "Note"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="note",
            name="written",
            field=firsthand.web.core.fields.Secret(default=firsthand.web.fieldwork.care.models.sealed_now),
        ),
    ]
