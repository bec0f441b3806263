"""Made the files in `fixtures`: the data folder of 0.1.0, left with jobs waiting and an organiser signed in.

It runs on the source of commit 2896f22 only: `PYTHONPATH=THAT_SOURCE python make.py`.
"""

import subprocess
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def released(name):
    return import_module(f"firsthand.web.{name}")


def leave_waiting(data):
    released("server.setup").setup(data)
    from django.contrib.sessions.models import Session
    from django.db import connection
    from django.test import Client

    study = released("studies.models").Study.objects.latest("pk")
    enqueue = released("jobs.tasks").enqueue
    released("exports.tasks").prepare(study, "attempts", ".csv")
    released("findings.tasks").ask(study, method="wording", closeness="usual")
    released("runs.engine").refresh(study.runs.earliest("pk"))
    enqueue(released("audits.tasks").compare_runs, retest=released("audits.models").Retest.objects.get().pk)
    enqueue(released("frames.tasks").clear_runs, study=study.pk)
    enqueue(released("frames.tasks").tell_author, frame=released("frames.models").Frame.objects.last().pk)

    Session.objects.all().delete()
    Client().force_login(study.memberships.get(role="organiser").user)
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    connection.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(HERE.parent / "fixtures/0.1.0/data.zip") as source:
            source.extractall(folder)
        leave_waiting(Path(folder))
        backup = ["backup", "--data", folder, "--out", HERE / "fixtures/backup.zip"]
        subprocess.run([sys.executable, "-m", "firsthand", *backup], check=True)
        with zipfile.ZipFile(HERE / "fixtures/data.zip", "w", zipfile.ZIP_DEFLATED) as target:
            for file in sorted(Path(folder).iterdir()):
                target.write(file, file.name)
