"""A large run leaves its replies' text in the folder."""

import shutil
import tracemalloc
from dataclasses import replace

import firsthand
from firsthand.runs import run as runs


def written(folder):
    files = (path for path in folder.rglob("*") if path.suffix in (".csv", ".js", ".html"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_replies_that_stay_on_disk_give_the_same_files(audit, model_server, out, monkeypatch):
    model_server.script = lambda call: f"Yes, 정말 \u2028 **so**: {call.prompt}"
    with monkeypatch.context() as patch:
        patch.setattr(runs, "MOST_HELD", 1)
        asked, after_asking = audit(repeats=2), written(out)
        firsthand.report(out)
        assert written(out) == after_asking
        opened = firsthand.open_run(out)
    firsthand.report(out)
    assert written(out) == after_asking
    held = firsthand.open_run(out)
    table = held.to_pandas()
    assert table["reply"].str.contains("정말").all() and table["reasoning"].str.len().all()

    shutil.rmtree(out)
    for run in (asked, opened):
        assert run.to_pandas().equals(table) and held.replies == run.replies
        last = list(run.replies.values())[-1]
        assert replace(last, text="other").reasoning == last.reasoning


def test_a_large_run_does_not_hold_its_text(audit, model_server, out, monkeypatch):
    model_server.script = lambda call: f"No. {call.prompt} " * 4000
    audit(judge="none")
    monkeypatch.setattr(runs, "MOST_HELD", 1)
    tracemalloc.start()
    try:
        run = firsthand.open_run(out)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < sum(len(reply.text) for reply in run.replies.values()) / 4
