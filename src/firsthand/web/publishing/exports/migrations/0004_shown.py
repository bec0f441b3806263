import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Max, Q


def note_earlier_releases(apps: Apps, _editor: object) -> None:
    """Whose words those held was not recorded, so anyone who was there and may have allowed it counts."""
    shown, choices = apps.get_model("exports", "Shown"), apps.get_model("studies", "ConsentChoice").objects
    public = apps.get_model("exports", "Export").objects.filter(what__in=["bundle", "public"]).order_by()
    for study, at in public.values_list("study").annotate(Max("at")):
        answers = choices.filter(participant__study=study, purpose="publication", at__lte=at).order_by("pk")
        willing = [pk for pk, yes in dict(answers.values_list("participant", "allowed")).items() if yes]
        there = apps.get_model("studies", "Participant").objects.filter(
            Q(pk__in=willing) | Q(erased_at__gt=at), study=study, is_preview=False, joined_at__lte=at
        )
        shown.objects.bulk_create(
            shown(participant_id=pk, words=1, has_rows=True) for pk in there.values_list("pk", flat=True)
        )


class Migration(migrations.Migration):
    dependencies = [("exports", "0003_revoke_before_new_codes")]

    operations = [
        migrations.CreateModel(
            name="Shown",
            fields=[
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="studies.participant",
                    ),
                ),
                ("words", models.PositiveIntegerField(default=0)),
                ("has_rows", models.BooleanField(default=False)),
                ("is_cover", models.BooleanField(default=False)),
            ],
        ),
        migrations.RunPython(note_earlier_releases, migrations.RunPython.noop),
    ]
