from django.apps.registry import Apps
from django.db import migrations


def rename(apps: Apps, editor: object) -> None:
    """Version 0.1.0 stored a task's import path: firsthand.web.runs.tasks.begin becomes runs.begin."""
    jobs = apps.get_model("jobs", "Job").objects
    for path in set(jobs.filter(task__startswith="firsthand.web.").values_list("task", flat=True)):
        app, _module, function = path.split(".")[-3:]
        jobs.filter(task=path).update(task=f"{app}.{function}")


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]
    operations = [migrations.RunPython(rename)]
