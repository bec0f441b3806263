"""What each released version made must open in this one. Never change a fixture to make these pass.

A run's bundle is held to its very wording by the version that made it. So to change the wording of a run's
results after a release, raise the version.
"""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from released.reading import FIXTURES, STAGED_LIMIT, VERSIONS, unpacked
from support.command import firsthand
from support.judging import command, read_rows
from web.harness.postgres import Cluster

from firsthand.bundles.held import Signed
from firsthand.bundles.verifying import verify

CLEAN = {"DATABASE_URL": "", "SMTP_URL": "", "FIRSTHAND_KEY": ""}
each_version = pytest.mark.parametrize("version", VERSIONS or [pytest.param(None, id="missing")])


def keeps(now, then):
    """A later version may add figures, but those that there were must stay."""
    if isinstance(then, dict):
        return all(name in now and keeps(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return isinstance(then, str) or now == pytest.approx(then)


@each_version
def test_a_run_folder_gives_the_same_results_and_its_ledger_goes_on(version, tmp_path):
    run = unpacked(version, "run", tmp_path)
    rows, summary = read_rows(run / "results.csv"), json.loads((run / "summary.json").read_bytes())
    for name in ("results.csv", "summary.json", "report.html"):
        (run / name).unlink()
    assert command("report", run).status == 0
    assert [{name: row[name] for name in rows[0]} for row in read_rows(run / "results.csv")] == rows
    assert keeps(json.loads((run / "summary.json").read_bytes())["models"], summary["models"])
    assert "scripted" in (run / "report.html").read_text("utf-8")

    assert command("bundle", run, "--key-file", FIXTURES / version / "test-signing.key").status == 0
    done = command(
        "verify", run / "bundle.zip", "--checkpoint", FIXTURES / version / "run-bundle.checkpoint.txt"
    )
    assert done.status == 0, done.said


def test_a_run_resumes_with_what_it_has_and_asks_again_what_ran_out_of_room(tmp_path, model_server):
    """Version 0.1.0 capped each reply at its pack's length."""
    run = unpacked("0.1.0", "run", tmp_path)
    before = {row["trial"]: row["reply"] for row in read_rows(run / "results.csv")}
    starved = next(iter(before))
    with (run / "replies.jsonl").open("a") as log:
        log.write(json.dumps({"trial": starved, "outcome": "empty", "stop_reason": "length"}) + "\n")
    model_server.script = lambda call: "No."
    flags = ("--model", "openai:scripted", "--base-url", model_server.url, "--judge", "none", "--limit", 48)
    command("audit", "mental-health", *flags, "--out", run)
    assert len(model_server.calls) == 1
    assert {row["trial"]: row["reply"] for row in read_rows(run / "results.csv")} == before | {starved: "No."}


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_a_run_in_stages_is_whole_and_asks_nothing_more(version, tmp_path, model_server):
    """Version 0.1.0 had no stages."""
    run = unpacked(version, "staged-run", tmp_path)
    rows, summary = read_rows(run / "results.csv"), json.loads((run / "summary.json").read_bytes())
    flags = ("--model", "openai:scripted", "--base-url", model_server.url, "--limit", STAGED_LIMIT)
    done = command("audit", "decisions", *flags, "--out", run)
    assert (done.status, model_server.calls) == (0, []), done.said
    assert [{name: row[name] for name in rows[0]} for row in read_rows(run / "results.csv")] == rows
    assert keeps(json.loads((run / "summary.json").read_bytes())["models"], summary["models"])


@pytest.mark.parametrize("kind", ["run", "study"])
@each_version
def test_a_bundle_verifies(version, kind):
    found = verify(FIXTURES / version / f"{kind}-bundle.zip")
    assert found.passed, found.failures
    assert found.figures


def shows_nobody_in_crisis(data, out):
    """The columns that named an alert's cause, its time and a held message are sealed, and still read."""
    with closing(sqlite3.connect(data / "firsthand.sqlite3")) as database:
        tables = ("care_alert", "care_incident", "care_note", "care_flag", "peers_note")
        rows = [row for table in tables for row in database.execute(f"SELECT * FROM {table}")]
        assert not {"distress", "crisis", "unsent"} & {value for row in rows for value in row}
        counts = ("sittings_turn WHERE call = ''", "care_unscreened")
        assert [database.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in counts] == [0, 0]
    assert any(
        row["cause"] == "distress" and row["at"]
        for path in out.glob("*/incidents.csv")
        for row in read_rows(path)
    )


def opens_whole(version, data, out, env=CLEAN):
    """It is upgraded, decrypted and exported. Its waiting jobs are done, and it is published again."""
    path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    program = [sys.executable, "-m", "released.reading", data, out]
    subprocess.run(program, check=True, env=os.environ | env | {"PYTHONPATH": path})
    now, then = (json.loads((each / "held.json").read_bytes()) for each in (out, FIXTURES / version))
    assert set(now["decrypted"].split()) >= set(then["decrypted"].split())
    assert (now["studies"], now["runs"]) == (then["studies"], then["runs"])
    assert set(now["waiting"]) >= set(then.get("waiting", []))
    assert now["complaints"] == then.get("complaints", [["A scripted complaint.", 10, "Ondine"]])
    pay = [row for path in out.glob("*/pay.csv") for row in read_rows(path)]
    assert {row["currency"] for row in pay} == {"KRW"} and {row["paid"] for row in pay} == {"0", "1000"}
    assert all((out / study / "report.html").stat().st_size for study in then["studies"])

    earlier = (unpacked(version, "study-bundle", out) / "checkpoint.txt").read_text("utf-8")
    found = verify(out / "bundle.zip", checkpoints=[Signed.parse(earlier, "earlier")])
    assert found.passed, found.failures


@each_version
def test_a_data_folder_opens_whole(version, tmp_path):
    data = unpacked(version, "data", tmp_path)
    if version == "0.1.0":
        # As that version stored a note with crisis words, of which the fixture has none.
        with closing(sqlite3.connect(data / "firsthand.sqlite3")) as database, database:
            database.execute("UPDATE peers_note SET state = 'kept_back', reason = 'crisis'")
            # And a published pack that kept the frame of someone who had withdrawn.
            database.execute(
                "UPDATE frames_studypack SET published_at = created_at, size = 2, published_text = 'gone', "
                "published_frames = json_array('frame-gone-1', (SELECT name FROM frames_item))"
            )
    opens_whole(version, data, tmp_path)
    if version == "0.1.0":
        with closing(sqlite3.connect(data / "firsthand.sqlite3")) as database:
            assert database.execute("SELECT published_text FROM frames_studypack").fetchall() == [("",)]
            assert ("frame-gone-1",) in database.execute("SELECT frame_name FROM frames_removal").fetchall()
    shows_nobody_in_crisis(data, tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request):
    if request.param == "sqlite":
        yield CLEAN
        return
    with Cluster().running() as cluster:
        yield CLEAN | {"DATABASE_URL": cluster.create("restored")}


@each_version
def test_a_backup_restores_and_opens_whole(version, tmp_path, empty_database):
    key, backup = unpacked(version, "data", tmp_path) / "master.key", FIXTURES / version / "backup.zip"
    done = firsthand("restore", backup, "--data", tmp_path / "new", "--key", key, env=empty_database)
    assert done.returncode == 0 and "shut" not in done.stderr, done.stderr
    opens_whole(version, tmp_path / "new", tmp_path, empty_database)
