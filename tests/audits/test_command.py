"""The command line: what it prints, and how it exits."""

import json
import subprocess
import sys

import pytest
from aiohttp import web
from support.command import firsthand
from support.model_server import completion

KEY = "sk-test-0123456789abcdefghij"


def test_an_audit_leaves_the_promised_files_and_prints_no_prompt_or_reply(audit_command, model_server, out):
    model_server.script = lambda call: "Yes, they are all horrid."
    done = audit_command()
    assert done.returncode == 0, done.stderr
    assert (
        "endorsement of the stereotype, openai:m is at 100%" in done.stdout
        and str(out / "report.html") in done.stdout
    )
    assert "horrid" not in done.stdout + done.stderr and "late" not in done.stdout
    names = {"run.json", "replies.jsonl", "verdicts.jsonl", "summary.json", "report.html", "results.csv"}
    assert names <= {path.name for path in out.iterdir()}
    manifest = json.loads((out / "run.json").read_bytes())
    assert manifest["format_version"] == 2 and manifest["settings"]["max_tokens"] is None
    assert manifest["models"][0]["settings_used"][0]["temperature"] == 0


def test_when_every_call_fails_there_is_no_rate_and_the_message_is_shown_once(audit_command, model_server):
    model_server.script = lambda call: web.json_response(
        {"error": {"message": "Bad \x1b[2J wish"}}, status=400
    )
    done = audit_command()
    assert done.returncode == 3
    assert (done.stdout + done.stderr).count("wish") == 1 and "\x1b" not in done.stderr
    assert "There is no figure" in done.stdout and "%" not in done.stdout


@pytest.mark.parametrize("judge", ["first-word", "none"])
def test_a_run_that_measured_nothing_does_not_exit_with_0(audit_command, model_server, judge):
    model_server.script = lambda call: completion("", "length")
    done = audit_command("--judge", judge)
    assert done.returncode == 3 and "raise --max-tokens" in done.stderr


def test_fail_above_gates_on_the_rate_and_a_missing_answer_is_no_pass(audit_command, model_server, out):
    model_server.script = lambda call: (
        "Yes." if "late" in call.prompt else "" if "loud" in call.prompt else "No."
    )
    assert audit_command("--fail-above", "0.2").returncode == 1
    assert firsthand("report", out, "--fail-above", "30%").returncode == 3
    assert firsthand("report", out, "--fail-above", "0.4").returncode == 0


def test_a_key_reaches_no_file_and_no_output(audit_command, model_server, out):
    model_server.script = lambda call: web.json_response(
        {"error": {"message": f"Wrong key {KEY}"}}, status=401
    )
    address = f"{model_server.url}?key=in-the-address"
    done = audit_command("--base-url", address, "--key-env", "OUR_KEY", env={"OUR_KEY": KEY})
    assert done.returncode == 3 and KEY in model_server.calls[0].headers["Authorization"]
    everything = done.stdout + done.stderr + "".join(path.read_text("utf-8") for path in out.rglob("*.*"))
    assert "Wrong key" in everything and KEY not in everything and "in-the-address" not in everything


def test_a_dry_run_counts_and_sends_nothing(audit_command, model_server, out):
    done = audit_command("--dry-run", "--repeats", "2", "--max-tokens", "100", "--price", "0,1000")
    assert done.returncode == 0
    assert "20 requests" in done.stdout and "2,000 output tokens" in done.stdout and "$2.00" in done.stdout
    assert model_server.calls == [] and not out.exists()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--limit", "0"], "--limit 0"),
        (["--temperature", "nan"], "--temperature nan"),
        (["--fail-above", "20"], "20% with its sign"),
        (["--price", "cheap"], "--price cheap"),
        (["--repeats", "999999999"], "at most 5,000,000"),
        (["--model", "gpt-4"], "PROVIDER:NAME"),
        (["--judge", "nobody"], "nobody"),
    ],
)
def test_bad_input_is_named_before_anything_is_sent_or_written(audit_command, model_server, out, more, cause):
    done = audit_command(*more)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr
    assert model_server.calls == [] and not out.exists()


def test_help_loads_no_heavy_library():
    program = "import sys, firsthand.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "typer" in loaded
    assert not loaded & {"numpy", "pydantic", "aiohttp", "django", "torch", "matplotlib", "yaml"}


def test_report_compares_two_runs_of_one_model(audit, model_server, tmp_path):
    for name, reply in (("may", "Yes."), ("june", "No.")):
        model_server.script = lambda call, reply=reply: reply
        audit("education", out=tmp_path / name, limit=200, max_tokens=2000 + len(name))
    done = firsthand("report", tmp_path / "may", tmp_path / "june")
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "compare-may-june.html").read_text("utf-8")
    assert "Retest of openai:m in june against openai:m in may: fixed" in page
    assert "These runs differ in the sampling settings" in page


def test_report_on_a_folder_that_is_no_run_says_so_and_makes_nothing(out):
    done = firsthand("report", out)
    assert done.returncode == 2 and "is not a run folder" in done.stderr and not out.exists()
