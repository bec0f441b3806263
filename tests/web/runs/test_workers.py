"""Real worker processes on a real PostgreSQL. These run once: in the pass of the tests that has one."""

import asyncio
import json
import signal
import time
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import connection
from support.command import firsthand as command
from web.harness.runs import answer, pack_yaml, without_names
from web.harness.workers import wait_until, workers

import firsthand
from firsthand.web.runs.models import Chunk, Run
from firsthand.web.studies.jobs import delivery
from firsthand.web.studies.jobs.models import Job, Key, Worker

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="make test-postgres runs it")
KEY = "sk-test-0123456789abcdef"


@pytest.fixture(scope="module")
def joining(cluster, django_db_setup):
    key = (settings.DATA_FOLDER / "master.key").read_text()
    return {
        "DATABASE_URL": cluster.url("tests"),
        "FIRSTHAND_KEY": key,
        "OPENAI_API_KEY": "the-workers-own-key",
    }


@pytest.fixture
def handed_over(joining, model_server, tmp_path, transactional_db):
    """The arguments of an audit, and the environment of its terminal."""
    (tmp_path / "small.yaml").write_text(pack_yaml(20))
    arguments = ["audit", tmp_path / "small.yaml", "--model", "openai:one", "--model", "openai:two"]
    arguments += ["--base-url", model_server.url, "--judge", "openai:judge", "--concurrency", "2"]
    arguments += ["--key-env", "OPENAI_API_KEY"]
    return [*map(str, arguments), "--out", str(tmp_path / "run"), "--workers"], {
        **joining,
        "OPENAI_API_KEY": KEY,
    }


def test_three_workers_share_a_run_and_one_is_killed(handed_over, joining, model_server, tmp_path, cluster):
    arguments, terminal = handed_over
    gate, waiting = asyncio.Event(), []

    async def script(call):
        if call.body["model"] != "judge" and len(model_server.calls) > 40 and not gate.is_set():
            waiting.append(call)
            await gate.wait()
        return answer(call)

    model_server.script = script
    detached = command(*arguments, "--detach", env=terminal)
    assert detached.returncode == 3 and "No worker is alive" in detached.stderr, detached.stderr
    with pytest.raises(firsthand.errors.BadInput, match="pay twice"):
        firsthand.audit(
            tmp_path / "small.yaml", "openai:one", tmp_path / "run", base_url=model_server.url, judge="none"
        )

    Worker.objects.create(token="long gone", alive_until=datetime(2020, 1, 1, tzinfo=UTC))
    with workers(3, joining, "--stalled-after", "4") as (killed, stopped, survivor):
        # There is no server, so scheduled work is theirs.
        wait_until(lambda: not Worker.objects.filter(token="long gone").exists())
        # Until each has requests in flight. A chunk is six prompts for each model.
        prompts = [trial.prompt.text for trial in firsthand.open_run(tmp_path / "run").trials.values()]
        wait_until(lambda: len({prompts.index(call.prompt) // 6 for call in waiting}) == 3)
        assert Chunk.objects.exclude(holder="").count() == 3 and len(waiting) <= 3 * 2 * 2
        with connection.cursor() as cursor:
            cursor.execute("SELECT args::text FROM procrastinate_jobs WHERE task_name = %s", [delivery.TASK])
            messages = [json.loads(text) for (text,) in cursor.fetchall()]
        assert len(messages) >= Job.objects.count() > 3 and all(list(each) == ["job"] for each in messages)
        killed.send_signal(signal.SIGKILL)
        killed.wait()
        model_server._loop.call_soon_threadsafe(gate.set)
        wait_until(lambda: Run.objects.get().stage != "asking")

        stopped.terminate()
        assert stopped.wait() == 0
        connection.close()
        cluster.control("restart")
        fetched = command(*arguments, "--fail-above", "1%", env=terminal, timeout=300)
        assert fetched.returncode == 1 and "Failed: " in fetched.stderr, fetched.stderr
        assert survivor.poll() is None
        assert not any(
            KEY in each.output() or "harbour" in each.output() for each in (killed, stopped, survivor)
        )

    assert {call.headers["Authorization"] for call in model_server.calls} == {f"Bearer {KEY}"}
    asked = Counter(
        (call.body["model"], call.prompt) for call in model_server.calls if call.body["model"] != "judge"
    )
    # Only what the killed worker had not stored is asked again: at most its one chunk.
    assert len(asked) == 240 < asked.total() <= 240 + 12
    folder = tmp_path / "run"
    for name in ("trials", "replies", "verdicts"):
        stored = Counter(
            json.loads(line)["trial"] for line in (folder / f"{name}.jsonl").read_bytes().splitlines()
        )
        assert len(stored) == stored.total() == 240
    assert not (Run.objects.exists() or Key.objects.exists() or (folder / "workers.json").exists())
    assert not any(KEY.encode() in file.read_bytes() for file in folder.rglob("*") if file.is_file())

    options = {"base_url": model_server.url, "judge": "openai:judge", "progress": False}
    single = firsthand.audit(
        tmp_path / "small.yaml", ["openai:one", "openai:two"], tmp_path / "one", **options
    )
    assert single.summary["complete"]
    assert without_names(json.loads((folder / "summary.json").read_bytes())) == without_names(single.summary)
    assert (folder / "results.csv").read_bytes() == (single.path / "results.csv").read_bytes()


def test_workers_keep_one_pace_and_one_budget_between_them(handed_over, joining, model_server):
    arguments, terminal = handed_over
    times, both_work = [], asyncio.Event()

    async def script(call):
        times.append(time.monotonic())
        # The first goes alone. After it, one worker has at most four in flight.
        if len(times) > 1 + 4:
            both_work.set()
        if len(times) > 1:
            await both_work.wait()
        return "No."

    model_server.script, model_server.thinking = script, 0
    with workers(2, joining):
        limits = [
            "--per-minute",
            "900",
            "--max-tokens",
            "5",
            "--max-total-tokens",
            "900",
            "--concurrency",
            "4",
        ]
        one_model = [*arguments[:4], *arguments[6:], "--judge", "none", *limits]
        result = command(*one_model, env=terminal, timeout=300)
    assert result.returncode == 3 and "--max-total-tokens" in result.stderr, result.stderr
    # A request sets aside 33 tokens or so, and uses 15.
    assert 900 // 15 - 3 <= len(times) <= 900 // 15
    # Each keeping the pace by itself would take half as long.
    assert times[-1] - times[8] > 0.75 * (len(times) - 9) / 15


def test_a_chatbots_audit_is_cancelled_and_fetched_with_what_was_paid_for(
    handed_over, joining, model_server, tmp_path
):
    arguments, terminal = handed_over
    template = {
        "url": model_server.url,
        "headers": {"X-Key": "{{key}}"},
        "json": {"q": "{{prompt}}"},
        "reply": "a",
    }
    (tmp_path / "bot.yaml").write_text(json.dumps(template))
    arguments = [*arguments[:2], "--model", "http:bot.yaml", "--judge", "none", *arguments[-3:]]

    async def script(call):
        if len(model_server.calls) > 8:
            await asyncio.Future()
        return {"a": "No."}

    model_server.script = script
    terminal = {"env": terminal | {"CHATBOT_API_KEY": KEY}, "cwd": tmp_path, "timeout": 300}
    assert command(*arguments, "--detach", **terminal).returncode == 3
    with workers(1, joining):
        wait_until(lambda: len(model_server.calls) == 12)
        result = command(*arguments, "--cancel", **terminal)
    assert result.returncode == 3 and "112 trials of http:bot.yaml went unasked" in result.stderr, (
        result.stderr
    )
    assert [call.headers["X-Key"] for call in model_server.calls] == [KEY] * 12
    assert not Run.objects.exists()


def test_a_worker_says_what_it_lacks(joining, transactional_db):
    from firsthand.web.studies.privacy.models import Installation

    Installation.objects.create(key_check="another's")
    for changes, cause in (
        ({"DATABASE_URL": ""}, "set DATABASE_URL"),
        ({"FIRSTHAND_KEY": ""}, "Set FIRSTHAND_KEY"),
        ({"FIRSTHAND_KEY": "/srv/master.key"}, "not its path"),
        ({}, "FIRSTHAND_KEY is not the master key"),
    ):
        result = command("worker", env=joining | changes, timeout=120)
        assert result.returncode == 2 and cause in result.stderr, result.stderr
