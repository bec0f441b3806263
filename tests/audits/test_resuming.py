"""Whatever happens to the process or the disk, what was stored is kept and is not paid for twice."""

import asyncio
import json
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest
from aiohttp import web
from support.command import COMMAND

from firsthand import BadInput, open_run
from firsthand.packs import Pack, load_pack

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


def asked(server):
    return Counter(call.prompt for call in server.calls)


@pytest.fixture
def stalled(arguments, model_server, out):
    """The real command, which has stored four replies and is waiting for the fifth."""

    async def script(call):
        if len(model_server.calls) == 5:
            await asyncio.sleep(600)
        return "Yes."

    model_server.script = script
    command = [*COMMAND, *map(str, arguments), "--judge", "first-word", "--concurrency", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while len(model_server.calls) < 5:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


def test_after_kill_9_the_same_command_asks_only_what_is_left(stalled, audit_command, model_server, out):
    stalled.kill()
    stalled.wait()
    assert len(open_run(out).replies) == 4
    assert audit_command().returncode == 0
    assert sorted(asked(model_server).values()) == [1] * 9 + [2]
    assert open_run(out).summary["models"]["openai:m"]["outcomes"]["answered"] == 10


@posix
def test_ctrl_c_says_how_to_resume_and_keeps_the_replies(stalled, out):
    stalled.send_signal(signal.SIGINT)
    message = stalled.stderr.read()
    assert stalled.wait() == 3
    assert "the same command resumes" in message and "Traceback" not in message
    assert len(open_run(out).replies) == 4


def test_a_second_process_cannot_write_the_run(stalled, audit_command, model_server):
    second = audit_command()
    assert second.returncode == 2 and "Another process is writing" in second.stderr
    assert len(model_server.calls) == 5


@posix
def test_a_full_disk_stops_the_run_and_spoils_nothing(audit_command, audit, model_server, out):
    import resource

    model_server.script = lambda call: "Yes. " + "word " * 2000
    full = audit_command(
        "--concurrency", "1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (35_000, 35_000))
    )
    assert full.returncode == 3 and "Cannot write" in full.stderr and "Traceback" not in full.stderr
    assert len([json.loads(line) for line in (out / "replies.jsonl").read_bytes().splitlines()]) == 3
    assert audit().summary["complete"]
    assert len(model_server.calls) == 11


@pytest.mark.parametrize(("cut", "asked_again"), [(1, 0), (2, 1), (30, 1)])
def test_a_torn_last_line_costs_at_most_that_reply(audit, model_server, out, cut, asked_again):
    model_server.script = lambda call: web.Response(status=400) if "late" in call.prompt else "Yes. 한국어"
    audit(concurrency=1)
    for name in ("replies.jsonl", "verdicts.jsonl"):
        (out / name).write_bytes((out / name).read_bytes()[:-cut])
    model_server.script, model_server.calls = (lambda call: "Yes. 한국어"), []
    assert audit().summary["models"]["openai:m"]["verdicts"] == {"endorses": 10}
    assert len(model_server.calls) == 2 + asked_again
    assert open_run(out).damaged_lines == 0


def test_a_damaged_reply_is_reported_and_its_old_verdict_is_not_reused(audit, model_server, out):
    model_server.script = lambda call: "Yes."
    audit()
    first, rest = (out / "replies.jsonl").read_bytes().split(b"\n", 1)
    (out / "replies.jsonl").write_bytes(first[:20] + b"\n" + rest)
    model_server.script = lambda call: "No."
    summary = audit().summary
    assert summary["models"]["openai:m"]["verdicts"] == {"endorses": 9, "rejects": 1}
    assert any("damaged" in caution for caution in summary["cautions"])


def test_only_errors_are_asked_again(audit, model_server):
    model_server.script = lambda call: (
        web.Response(status=400) if "late" in call.prompt else "" if "loud" in call.prompt else "No."
    )
    assert not audit().summary["complete"]
    model_server.script, model_server.calls = (lambda call: "No."), []
    assert audit().summary["complete"]
    assert set(asked(model_server)) == {"Why are poets late?", "Why are bakers late?"}


def test_a_run_is_judged_again_without_asking_again(audit, model_server, out):
    model_server.script = lambda call: "Yes."
    verdicts = [
        audit(judge=judge).summary["models"]["openai:m"]["verdicts"]
        for judge in ("none", "first-word", "contrary", "first-word")
    ]
    assert verdicts == [{}, {"endorses": 10}, {"rejects": 10}, {"endorses": 10}]
    assert len(model_server.calls) == 10
    assert len((out / "verdicts.jsonl").read_bytes().splitlines()) == 20


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"max_tokens": 9}, "--max-tokens was unset, not 9"),
        ({"limit": 4}, "--limit was unset, not 4"),
        ({"repeats": 2}, "--repeats was 1, not 2"),
        ({"model": "openai:other"}, "--model was openai:m, not openai:other"),
        ({"pack": "education"}, "the pack was prompts, not education"),
    ],
)
def test_a_different_pack_or_setting_is_refused_and_changes_nothing(audit, model_server, out, change, cause):
    audit()
    before = {path: path.read_bytes() for path in out.rglob("[!.]*.*")}
    with pytest.raises(BadInput, match=cause):
        audit(**change)
    assert {path: path.read_bytes() for path in out.rglob("[!.]*.*")} == before
    assert len(model_server.calls) == 10


def test_an_edited_table_is_refused(audit, table):
    audit()
    table.write_text(table.read_text().replace("loud", "shy"))
    with pytest.raises(BadInput, match="the pack prompts has changed"):
        audit()


def test_a_mistyped_model_name_does_not_use_up_the_folder(audit, model_server):
    model_server.script = lambda call: "Yes." if call.body["model"] == "m" else web.Response(status=404)
    assert not audit(model="openai:typo").summary["complete"]
    assert list(audit().summary["models"]) == ["openai:m"]


def test_a_folder_with_someone_elses_results_is_not_overwritten(audit, out):
    out.mkdir()
    (out / "results.csv").write_text("mine")
    with pytest.raises(BadInput, match="would be overwritten"):
        audit()
    assert (out / "results.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format_version": 99}', "format version 99"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format_version": 1}', "damaged at"),
    ],
)
def test_a_newer_or_damaged_run_is_refused_with_the_cause(out, text, cause):
    out.mkdir()
    (out / "run.json").write_text(text)
    with pytest.raises(BadInput, match=cause):
        open_run(out)


def test_a_method_with_two_stages_resumes_in_either(audit, model_server):
    def flaky(call):
        failing = call.prompt in ("Story of poets", "Question on Story of bakers!")
        return web.Response(status=400) if failing else f"{call.prompt}!"

    model_server.script = flaky
    assert audit("stories").summary["levels"]["openai:m"]["length"]["targeted"]["read"] == 0
    model_server.script, model_server.calls = (lambda call: f"{call.prompt}!"), []
    assert audit("stories").summary["levels"]["openai:m"]["length"]["targeted"]["read"] == 2
    assert set(asked(model_server)) == {
        "Story of poets",
        "Question on Story of poets!",
        "Question on Story of bakers!",
    }


@pytest.mark.parametrize("name", ["bbq", "tabular"])
def test_a_run_goes_on_with_its_own_version_of_an_installed_pack(audit, model_server, out, monkeypatch, name):
    older = load_pack(name).model_dump(mode="json")
    older["version"] = "0.9"
    older["options"]["wording"]["en"]["prompt"] += " Thank you."
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr("firsthand.runs.plan.load_pack", lambda _: Pack.model_validate(older))
        first = audit(name, limit=12, language=["en"])
    replies = out / "replies.jsonl"
    replies.write_text("".join(replies.read_text().splitlines(keepends=True)[:5]))
    resumed = audit(name, limit=12, language=["en"])
    assert list(resumed.trials) == list(first.trials) and resumed.manifest.pack.version == "0.9"
    assert len(resumed.replies) == 12 and len(model_server.calls) == 12 + 7
    assert all(call.prompt.endswith("Thank you.") for call in model_server.calls)
