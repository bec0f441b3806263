"""Reads a database whole. As a program: `python -m released.reading DATA OUT` upgrades one, and reads it."""

import json
import os
import sys
import zipfile
from hashlib import sha256
from pathlib import Path

from support.judging import read_rows

FIXTURES = Path(__file__).with_name("fixtures")
VERSIONS = sorted(path.name for path in FIXTURES.glob("*/"))
STAGED_LIMIT = 300


def unpacked(version, name, folder):
    with zipfile.ZipFile(FIXTURES / version / f"{name}.zip") as archive:
        archive.extractall(folder / name)
    return folder / name


def decrypted():
    """A short digest of each encrypted value. Where it is kept may change from one version to the next."""
    from django.apps import apps

    from firsthand.web.core.fields import Sealed

    found = set()
    for model in apps.get_models():
        names = [field.name for field in model._meta.fields if isinstance(field, Sealed)]
        for row in model.objects.all():
            values = filter(None, (getattr(row, name) for name in names))
            found |= {sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8] for value in values}
    return sorted(found)


def describe(out):
    """Also leaves each study's exports in `out`."""
    from firsthand.runs.run import open_run
    from firsthand.web.fieldwork.rating.results import rated
    from firsthand.web.findings.frames.packs import packs_of
    from firsthand.web.findings.results import findings_of
    from firsthand.web.governance.oversight import complaints
    from firsthand.web.publishing.exports.writing import write_all
    from firsthand.web.runs import engine, folders
    from firsthand.web.runs.models import Run
    from firsthand.web.studies.jobs.models import Job
    from firsthand.web.studies.models import Study

    held = {"decrypted": " ".join(decrypted()), "studies": {}, "runs": {}, "complaints": []}
    held["waiting"] = sorted(Job.objects.values_list("task", flat=True))
    for study in Study.objects.all():
        for case in complaints.cases(study):
            held["complaints"].append([case.complaint.text, case.writer.pk, *map(str, case.holders)])
        write_all(study, out / study.public_id)
        held["studies"][study.public_id] = {
            "title": study.protocol.title.en,
            "withdrawn": study.participants.exclude(withdrawn_at=None).count(),
            "ratings": sum(len(each.ratings) for each in rated(study)),
            "findings": len(findings_of(study)),
            "packs": len(packs_of(study)),
            **{
                f"rows of {name}": len(read_rows(out / study.public_id / f"{name}.csv"))
                for name in ("participants", "attempts", "messages")
            },
        }
    for run in Run.objects.all():
        assert engine.page(run, "report.html", "en")
        with folders.folder(run) as folder:
            results = list(open_run(folder).results())
        held["runs"][run.public_id] = [len(results), sum(each.verdict is not None for each in results)]
    return held


def has_todays_columns():
    """A new database is made from the models, so only here are the migrations' tables compared with them."""
    from django.apps import apps
    from django.db import connection

    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.managed:
                found = connection.introspection.get_table_description(cursor, model._meta.db_table)
                wanted = {(field.column, field.null) for field in model._meta.local_concrete_fields}
                assert {(column.name, column.null_ok) for column in found} == wanted, model


def main(data, out):
    from firsthand.web.server.setup import setup

    setup(data, database_url=os.environ["DATABASE_URL"])
    from firsthand.web.server import database

    database.prepare()
    has_todays_columns()
    from web.harness.jobs import drain

    from firsthand.web.publishing.bundles import publishing
    from firsthand.web.studies.models import Study

    (out / "held.json").write_text(json.dumps(describe(out)), "utf-8")
    drain()
    rehearsed = Study.objects.earliest("pk")
    (out / "bundle.zip").write_bytes(publishing.publish(rehearsed, language="en", by=None))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
