"""With no worker, a real server does the work."""

import asyncio
import json
import zipfile

from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from support.command import firsthand
from web.harness.runs import answer, pack_yaml
from web.harness.workers import wait_until

from firsthand.web.runs import engine
from firsthand.web.runs.models import Run
from firsthand.web.server.process import ServerProcess
from firsthand.web.studies.jobs.models import Job


def test_a_run_outlasts_its_server_and_goes_on_from_a_backup(server, study, model_server, cluster, tmp_path):
    gate = asyncio.Event()

    async def script(call):
        if len(model_server.calls) > 8:
            await gate.wait()
        return answer(call)

    model_server.script = script
    model = engine.Model(name="openai:one", base_url=model_server.url, key="sk-test-0123456789")
    run = engine.start(
        study, pack=pack_yaml(), models=[model], options={"judge": "none", "concurrency": 2}, by=None
    )
    wait_until(lambda: len(model_server.calls) == 10)
    server.kill()
    assert engine.progress(run).answered == 8
    model_server._loop.call_soon_threadsafe(gate.set)

    data, backup = settings.DATA_FOLDER, tmp_path / "backup.zip"
    made = firsthand(
        "backup",
        "--data",
        data,
        "--out",
        backup,
        env={"DATABASE_URL": cluster.url("tests") if cluster else ""},
    )
    assert made.returncode == 0, made.stderr
    with zipfile.ZipFile(backup) as archive:
        assert not any(
            b"harbour" in archive.read(name) or b"sk-test" in archive.read(name)
            for name in archive.namelist()
        )
        assert json.loads(archive.read("manifest.json"))["tables"]["runs_chunk"]["rows"] == 6

    if connection.vendor == "postgresql":
        # Other servers may share this database, so a job is taken over only when its hold lapses.
        Job.objects.filter(state="running").update(held_until=Now())
    server.start()
    wait_until(lambda: not Run.objects.get().is_going)
    assert engine.summary(run)["complete"] and engine.progress(run).answered == 24
    assert len(model_server.calls) == 24 + 2

    if not cluster:
        return
    # Once is enough, and from PostgreSQL into SQLite is the harder way.
    model_server.calls.clear()
    restore = ("restore", backup, "--data", tmp_path / "again", "--key", data / "master.key")
    restored = firsthand(*restore, env={"DATABASE_URL": ""})
    assert restored.returncode == 0, restored.stderr
    with ServerProcess(tmp_path / "again"):
        wait_until(lambda: len(model_server.calls) == 16)
    assert model_server.calls[-1].headers["Authorization"] == "Bearer sk-test-0123456789"
