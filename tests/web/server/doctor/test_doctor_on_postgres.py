"""`firsthand doctor` on a worker's machine. tests/shipping has the rest."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone
from support.command import firsthand

from firsthand.web.studies.jobs.models import Worker

pytestmark = pytest.mark.skipif(
    "postgresql" not in settings.DATABASES["default"]["ENGINE"], reason="workers need PostgreSQL"
)


def doctor(url):
    key = (settings.DATA_FOLDER / "master.key").read_text()
    with_password = url.replace("firsthand@", "firsthand:s3cret-word@")
    done = firsthand("doctor", env={"DATABASE_URL": with_password, "FIRSTHAND_KEY": key, "SMTP_URL": ""})
    assert "s3cret" not in done.stdout + done.stderr
    return done.returncode, re.sub(" +", " ", done.stdout)


def test_it_counts_living_workers_and_the_connections_that_they_need(transactional_db, participant, cluster):
    for number in range(10):
        Worker.objects.create(token=number, alive_until=timezone.now() + timedelta(hours=number))
    status, said = doctor(cluster.url("tests"))
    assert status == 1 and "Raise max_connections" in said
    assert "ok Workers 9 alive" in said and "opens all 2 keys" in said
    assert "fsync is off" in said and "pooler" not in said


def test_a_database_that_is_not_there_is_named(cluster):
    status, said = doctor(cluster.url("misspelt"))
    assert status == 1 and "misspelt" in said and "each part of DATABASE_URL" in said
