"""Version 0.1.0 stored the import paths of a job's task and of a sign-in's backend. Both have since moved."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.command import firsthand
from web.harness.postgres import Cluster

FIXTURES = Path(__file__).with_name("fixtures")
CLEAN = {"DATABASE_URL": "", "SMTP_URL": "", "FIRSTHAND_KEY": ""}
TASKS = {
    "audits.compare_runs",
    "exports.prepare_export",
    "findings.group",
    "frames.clear_runs",
    "frames.tell_author",
    "runs.report",
}


@pytest.fixture
def data(tmp_path):
    with zipfile.ZipFile(FIXTURES / "data.zip") as archive:
        archive.extractall(tmp_path / "data")
    return tmp_path / "data"


def resumed(data, env):
    path = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])
    program = [sys.executable, "-m", "released.waiting.resuming", data]
    found = json.loads(subprocess.check_output(program, env=os.environ | env | {"PYTHONPATH": path}))
    assert set(found["waiting"]) == TASKS
    assert (found["left"], found["export"]) == (0, "ready")
    assert (found["groupings_asked"], found["runs_going"]) == (0, 0)
    return found


def test_an_upgraded_data_folder_does_its_waiting_jobs_and_keeps_its_staff_signed_in(data):
    assert resumed(data, CLEAN)["signed_in"] == [200]


def test_a_backup_restored_on_postgres_does_its_waiting_jobs(data, tmp_path):
    with Cluster().running() as cluster:
        env = CLEAN | {"DATABASE_URL": cluster.create("restored")}
        places = ("--data", tmp_path / "new", "--key", data / "master.key")
        done = firsthand("restore", FIXTURES / "backup.zip", *places, env=env)
        assert done.returncode == 0, done.stderr
        resumed(tmp_path / "new", env)
