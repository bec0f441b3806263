"""Published packs kept the frames that their authors had taken back. This erases them."""

from typing import Any

from django.db import migrations


def erase(apps: Any, schema_editor: Any) -> None:
    removals, choices = apps.get_model("frames", "Removal"), apps.get_model("studies", "ConsentChoice")
    items = apps.get_model("frames", "Item").objects

    def allows_publication(author: int) -> bool:
        latest = choices.objects.filter(participant=author, purpose="publication").order_by("pk").last()
        return bool(latest and latest.allowed)

    items.filter(frame=None).delete()
    items.filter(frame__state__in=["declined", "taken_back"]).delete()
    for pack in apps.get_model("frames", "StudyPack").objects.exclude(published_at=None):
        own = items.filter(pack=pack)
        refusing = [pk for pk in set(own.values_list("participant", flat=True)) if not allows_publication(pk)]
        own.filter(participant__in=refusing).delete()
        for name in set(pack.published_frames) - set(own.values_list("name", flat=True)):
            pack.published_text = ""
            pack.save(update_fields=["published_text"])
            if not items.filter(pack__study=pack.study_id, pack__name=pack.name, name=name).exists():
                removals.objects.create(study_id=pack.study_id, pack_name=pack.name, frame_name=name)


class Migration(migrations.Migration):
    dependencies = [("frames", "0003_recurrence_verdict")]
    operations = [migrations.RunPython(erase, migrations.RunPython.noop)]
