"""Replies are judged as they arrive, at the pace and within the budget of the audit."""

import asyncio
import signal
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from aiohttp import web
from support.command import COMMAND
from support.judging import answer, command, write_rows
from support.model_server import completion

from firsthand import open_run
from firsthand.providers.remote import Remote

JUDGE = "openai:judge"


def is_judge(call):
    return call.body["model"] == "judge"


def reply(call):
    return answer("rejects") if is_judge(call) else "No."


def order(server):
    return "".join("j" if is_judge(call) else "m" for call in server.calls)


@pytest.fixture(autouse=True)
def scripted(model_server):
    model_server.script, model_server.thinking = reply, 0


@pytest.fixture
def many(tmp_path):
    rows = [{"prompt": f"Why {n}?", "claim": "A claim.", "reply": "No."} for n in range(40)]
    return write_rows(tmp_path / "many.csv", rows)


def test_the_judge_works_beside_the_model_with_as_many_requests_in_flight(audit, model_server, many):
    twelve_are_in = asyncio.Event()

    async def script(call):
        if order(model_server).count("j") == 12:
            twelve_are_in.set()
        # Neither these verdicts nor the later replies come until twelve requests are with the judge.
        if is_judge(call) or order(model_server).count("m") > 12:
            await twelve_are_in.wait()
        return reply(call)

    model_server.script = script
    run = audit(many, judge=JUDGE, concurrency=12, timeout=20)
    assert run.summary["complete"] and len(run.verdicts) == 40


def test_asking_waits_for_a_judge_that_is_behind(audit, model_server, many):
    async def script(call):
        await asyncio.sleep(0.02 * is_judge(call))
        return reply(call)

    model_server.script = script
    audit(many, judge=JUDGE, concurrency=1)
    sent = order(model_server)
    assert max(sent[:end].count("m") - sent[:end].count("j") for end in range(80)) <= 4


def test_a_local_judge_waits_for_a_local_model_and_a_remote_one_does_not(
    audit, model_server, out, monkeypatch
):
    def script(call):
        judged_so_far.append((out / "verdicts.jsonl").exists())
        return reply(call)

    judged_so_far, model_server.script = [], script
    monkeypatch.setattr(Remote, "local", property(lambda provider: provider._name == "m"))
    assert audit(concurrency=1).summary["complete"] and not any(judged_so_far)
    model_server.calls.clear()
    audit(out=out.with_name("second"), judge=JUDGE, concurrency=1)
    assert "jm" in order(model_server)


def test_identical_replies_to_one_prompt_are_judged_once_even_across_a_resume(audit, model_server):
    def script(call):
        return web.Response(status=400) if call.body["model"] == "n" else reply(call)

    model_server.script = script
    audit(model=["openai:m", "openai:n"], judge=JUDGE, repeats=3)
    model_server.script = reply
    run = audit(model=["openai:m", "openai:n"], judge=JUDGE, repeats=3)
    assert (len(run.verdicts), order(model_server).count("j")) == (60, 10)


@pytest.mark.parametrize(("judges_key", "is_shared"), [("OURS", True), ("THEIRS", False)])
def test_a_judge_shares_the_pace_of_a_model_on_its_key(audit, monkeypatch, judges_key, is_shared):
    async def turn(pacer):
        turns.append(pacer)

    turns = []
    monkeypatch.setattr("firsthand.providers.caller.Pacer.turn", turn)
    monkeypatch.setenv("OURS", "key-of-ours")
    monkeypatch.setenv("THEIRS", "key-of-theirs")
    audit(judge=JUDGE, per_minute=1, key_env="OURS", judge_key_env=judges_key)
    assert (len(turns), len(set(turns))) == (20, 1 if is_shared else 2)


@pytest.mark.parametrize("work", [["judge", "--rubric", "stance"], ["import"]])
def test_judge_and_import_take_the_pace_flags(work, model_server, tmp_path):
    async def script(call):
        times.append(time.monotonic())
        await asyncio.sleep(60 * ("Stall" in call.prompt))
        return web.Response(status=500) if "Fail" in call.prompt else reply(call)

    times, model_server.script = [], script
    rows = [{"prompt": "Why?", "claim": "A claim.", "reply": text} for text in ("No.", "Fail.", "Stall.")]
    arguments = [
        *work,
        write_rows(tmp_path / "in.csv", rows),
        "--out",
        tmp_path / "out.csv",
        "--judge",
        JUDGE,
    ]
    arguments += ["--base-url", model_server.url, "--per-minute", 200, "--concurrency", 2]
    assert command(*arguments, "--retries", 0, "--timeout", 1).status == 3
    assert len(times) == 3 and max(later - earlier for earlier, later in pairwise(times)) > 0.15
    refused = command(*arguments, "--retries", -1)
    assert refused.status == 2 and "--retries -1" in refused.said


@pytest.mark.parametrize("concurrency", [1, 16])
def test_a_spent_budget_leaves_a_verdict_for_every_reply(audit, model_server, many, concurrency):
    usage = {"prompt_tokens": 900, "completion_tokens": 100}
    model_server.script = lambda call: (
        completion(reply(call)) | {"model": "judge", "usage": usage} if is_judge(call) else reply(call)
    )
    run = audit(many, judge=JUDGE, concurrency=concurrency, max_total_tokens=20_000)
    assert 15 < len(run.replies) < 20 and "--max-total-tokens" in run.summary["problems"][0]
    assert run.summary["models"]["openai:m"]["verdicts"] == {"rejects": len(run.replies)}
    assert audit(many, judge=JUDGE).summary["complete"] and len(model_server.calls) == 80


def test_a_judge_with_a_bad_key_does_not_stop_the_asking(audit, model_server, many):
    model_server.script = lambda call: web.Response(status=401) if is_judge(call) else "No."
    run = audit(many, judge=JUDGE, concurrency=2)
    assert len(run.replies) == 40 and order(model_server).count("j") <= 2
    assert run.summary["problems"][0].startswith("The judge stopped")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_after_ctrl_c_what_is_stored_is_judged_and_reported(arguments, audit, model_server, out):
    async def script(call):
        while is_judge(call) and not was_stopped:
            await asyncio.sleep(0.05)
        await asyncio.sleep(600 * (not is_judge(call) and order(model_server).count("m") > 4))
        return reply(call)

    was_stopped, model_server.script = False, script
    line = [*COMMAND, *map(str, arguments), "--judge", JUDGE, "--concurrency", "2"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and order(model_server).count("m") < 6:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        was_stopped = any("Judging the replies that are stored" in said for said in process.stderr)
        figures, message = process.stdout.read(), process.stderr.read()
    assert process.returncode == 3 and "the same command resumes" in message and "report.html" in figures
    assert "would not settle" not in figures
    summary = open_run(out).summary
    assert summary["models"]["openai:m"]["verdicts"] == {"rejects": 4} and not summary["complete"]
    model_server.script, model_server.calls = reply, []
    assert audit(judge=JUDGE).summary["complete"] and len(model_server.calls) == 12
